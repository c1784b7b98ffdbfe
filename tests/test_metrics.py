"""What a host sees of a real process: its metrics and its JSON log."""

import contextlib
import json
import random
import re
import signal
import socket
import sqlite3
import sys
from pathlib import Path

import pytest
import structlog
import trio

from noitu_trio.cli.logs import configure_logging
from noitu_trio.client import ClosedError, connect
from noitu_trio.load.chain import Chain
from noitu_trio.metrics import SAMPLE_EVERY_S
from noitu_trio.storage.sqlite.database import FILE_NAME
from noitu_trio.wire import game_pb2 as pb
from tests.launch import PATIENCE_SECONDS, command, launch, only_error
from tests.load.parties import bundled_words, dialler, play, seated
from tests.load.probes import scrape, two_addresses

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
CHAT = "hush-hush-1234"


@pytest.fixture
def addresses():
    return two_addresses()


@pytest.fixture
def server(tmp_path, addresses):
    with launch(tmp_path, log_format="json", **addresses) as server:
        yield server


@pytest.fixture
def metrics_when(addresses):
    async def metrics_when(condition):
        with trio.fail_after(PATIENCE_SECONDS):
            while not condition(metrics := scrape(addresses["metrics_addr"])):  # noqa: ASYNC110
                await trio.sleep(0.01)
        return metrics

    return metrics_when


async def test_players_rooms_and_moves_are_counted_and_each_move_is_timed(server, metrics_when):
    async with contextlib.AsyncExitStack() as sockets:
        dial = dialler(sockets, server.url)
        party, onlooker, _not_greeted = await seated(dial), await dial(), await dial()
        await onlooker.hello(extended=True)
        await onlooker.request(pb.WatchRoom(room_code=party.room_code))
        await play(party, 3)
        await party.resume(dial)  # Its replay repeats the words, which are no new moves.
        await party.rematch()
        metrics = await metrics_when(bool)

    assert [metrics[f"noitu_{name}"] for name in ("players", "rooms", "moves_total")] == [3, 1, 3]
    move, journal = "noitu_move_latency_seconds", "noitu_journal_latency_seconds"
    assert metrics[f"{move}_count"] == metrics[f"{journal}_count"] == 3
    assert metrics[f"{move}_sum"] > metrics[f"{journal}_sum"] > 0
    await metrics_when(lambda metrics: metrics["noitu_players"] == 0)


async def test_a_room_that_ends_is_counted_no_more_and_a_bots_word_is_a_move(server, metrics_when):
    async with connect(server.url) as an:
        await an.hello()
        await an.start_bot_game()
        chain = Chain(bundled_words(), (await an.expect(pb.GameStarted)).opening_word)
        await an.submit_word(chain.choose(random.Random(0)).spelling)
        await an.expect(pb.TurnUpdate)
        if bot_answered := isinstance(await an.receive(), pb.TurnUpdate):
            await an.resign()
        await an.skip_to(pb.GameOver)
        metrics = await metrics_when(bool)

    assert (metrics["noitu_rooms"], metrics["noitu_moves_total"]) == (0, 1 + bot_answered)


async def test_refusals_are_counted_by_code(server, metrics_when):
    async with connect(server.url) as an:
        await an.hello()
        await an.join_room("222222")
        await an.join_room("333333")
        await an.resign()
        await an.start_bot_game()
        await an.skip_to(pb.GameStarted)
        await an.submit_word("qqq zzz")
        await an.expect(pb.MoveRejected)
        metrics = await metrics_when(bool)

    assert {key[1]: n for key, n in metrics.items() if key[0] == "noitu_refusals_total"} == {
        "room_not_found": 2,
        "not_in_a_game": 1,
        "rejected_not_in_dictionary": 1,
    }


@linux_only
async def test_a_stall_shows_as_loop_lag(server, metrics_when):
    def late(metrics):
        lag = "noitu_loop_lag_seconds"
        return metrics[f"{lag}_count"] - metrics[f"{lag}_bucket", "0.25"]

    before = await metrics_when(lambda metrics: metrics["noitu_loop_lag_seconds_count"])
    server.process.send_signal(signal.SIGSTOP)
    await trio.sleep(3 * SAMPLE_EVERY_S)  # Another process has no clock but the real one.
    server.process.send_signal(signal.SIGCONT)

    await metrics_when(lambda metrics: late(metrics) > late(before))


@linux_only
async def test_tasks_descriptors_memory_and_collections_follow_a_crowd(server, metrics_when):
    before = await metrics_when(lambda metrics: metrics.get("noitu_tasks"))
    async with contextlib.AsyncExitStack() as sockets:
        for _ in range(200):
            await (await dialler(sockets, server.url)()).hello()
        metrics = await metrics_when(
            lambda metrics: (
                metrics["noitu_tasks"] > 200 > before["noitu_tasks"]
                and metrics["noitu_gc_pause_seconds_sum"] > before["noitu_gc_pause_seconds_sum"]
            )
        )

    assert metrics["process_open_fds"] > 200 > before["process_open_fds"]
    assert metrics["process_resident_memory_bytes"] > before["process_resident_memory_bytes"]


async def test_the_hosting_page_lists_every_metric_of_ours_and_no_other(server, metrics_when):
    async with connect(server.url) as an:
        await an.resign()
        await an.expect(pb.ServerError)
    names = (key if isinstance(key, str) else key[0] for key in await metrics_when(bool))
    ours = {re.sub("_(bucket|count|sum)$", "", name) for name in names if name.startswith("noitu_")}
    page = (Path(__file__).parents[1] / "docs/hosting.md").read_text("utf-8")

    assert set(re.findall(r"^\| `(noitu_\w+)", page, re.MULTILINE)) == ours


def test_the_players_address_has_no_metrics(server):
    assert b"noitu_players" not in server.get("/metrics").body


@linux_only
def test_unless_asked_the_server_listens_on_one_port_only(tmp_path):
    with launch(tmp_path) as server:
        held = set()
        for descriptor in Path(f"/proc/{server.pid}/fd").iterdir():
            with contextlib.suppress(FileNotFoundError):
                held.add(str(descriptor.readlink()))
        tables = Path(f"/proc/{server.pid}/net").glob("tcp*")
        rows = [line.split() for table in tables for line in table.read_text().splitlines()]

    listening = [row[1] for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in held]
    assert [f"127.0.0.1:{int(each[-4:], 16)}" for each in listening] == [server.address]


def test_a_metrics_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        said = only_error(command(cwd=tmp_path, addr="127.0.0.1:0", metrics_addr=address))

    assert "NOITU_METRICS_ADDR" in said
    assert "address already in use" in said


async def test_every_log_line_is_json_and_none_holds_chat_a_token_or_a_key(
    tmp_path, addresses, server
):
    async with connect(server.url) as first, connect(server.url) as an:
        await first.hello("An", extended=True)
        await first.request(pb.SaveProfile(name="An"))
        key = (await first.expect(pb.ProfileState)).key
        await first.create_room()
        await first.send_chat(CHAT)
        await first.skip_to(pb.ChatMessage)
        await an.hello(token=first.token, extended=True)
        await an.skip_to(pb.RoomState)
        # The line that the server logs now is about a write with chat in it.
        with contextlib.closing(sqlite3.connect(tmp_path / "data" / FILE_NAME)) as db:
            db.execute(
                "CREATE TRIGGER full BEFORE INSERT ON journal BEGIN SELECT RAISE(FAIL, 'full'); END"
            )
        await an.send_chat(CHAT)
        with pytest.raises(ClosedError):
            await an.skip_to(pb.Pong)
    scrape(addresses["metrics_addr"])
    server.process.terminate()
    assert server.process.wait(PATIENCE_SECONDS) == 0

    text = server.log.read_text("utf-8")
    lines = [json.loads(line) for line in text.splitlines()]
    assert all(line.keys() >= {"event", "level", "timestamp"} for line in lines)
    assert {(line["level"], line["event"]) for line in lines} >= {
        ("info", f"serving on http://{server.address}"),
        ("error", "a write to the store failed"),
        ("info", "stopping"),
    }
    assert [each for each in (CHAT, key, first.token, an.token) if each in text] == []


@pytest.mark.parametrize("log_format", ["json", "text"])
def test_a_traceback_shows_no_variables(capsys, logs, log_format):
    def fail(chat):
        raise RuntimeError

    configure_logging(log_format)
    try:
        fail(CHAT)
    except RuntimeError:
        structlog.get_logger().exception("a request failed")

    text = capsys.readouterr().err
    traceback = json.loads(text)["exception"] if log_format == "json" else text
    assert ("in fail" in traceback, CHAT in text) == (True, False)
