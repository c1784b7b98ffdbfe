"""Stops, crashes and a store that is busy, failing or full."""

import contextlib
import sqlite3

import pytest
import trio

from noitu_trio.simulation import open_rig
from noitu_trio.simulation.words import Words, last
from noitu_trio.storage import games, reports
from noitu_trio.storage.sqlite.database import FILE_NAME
from noitu_trio.wire import game_pb2 as pb
from tests.stories.acts import (
    GRACE_MS,
    TURN_MS,
    closed,
    error,
    hears_nothing,
    play,
    restart,
    resume,
)


def stored_bytes(rig):
    return b"".join(path.read_bytes() for path in rig.host.settings.data_dir.iterdir())


@pytest.mark.parametrize("how", ["stop", "crash"])
async def test_a_game_outlives_a_downtime_longer_than_its_turn_and_grace(rig, autojump_clock, how):
    players = await rig.table(3)
    await play(rig, players)
    await restart(rig, how, down_s=3600)
    await trio.sleep(GRACE_MS / 1000 - 1)

    back = [await resume(rig, player) for player in players]

    assert rig.chain(back[2]) == rig.chain(players[2])
    assert back[1].turn.my_turn
    assert back[1].turn.deadline_unix_ms == rig.now() + TURN_MS
    await play(rig, back)


async def test_only_the_turn_with_a_new_clock_says_so(rig, autojump_clock):
    players = await rig.table()
    await restart(rig)
    players = [await resume(rig, player) for player in players]
    assert players[0].turn.clock_restarted
    await play(rig, players)

    again = await rig.player(token=players[0].token)

    assert not (await again.skip_to(pb.GameStarted)).clock_restarted


async def test_seats_wins_readiness_and_chat_come_back(rig, autojump_clock):
    an, binh = await rig.table()
    await an.resign()
    await binh.send_chat("ván nữa nhé")
    for player in (an, binh):
        await player.set_ready()
    await trio.sleep(1)
    before = await resume(rig, binh)
    await restart(rig)
    await resume(rig, an)

    back = await rig.player(token=before.token)

    assert [line.text for line in (await back.expect(pb.ChatHistory)).messages] == ["ván nữa nhé"]
    assert await back.expect(pb.RoomState) == before.room
    assert (await back.expect(pb.GameOver)).i_won


async def test_a_bot_that_was_thinking_waits_for_its_player_and_then_moves(rig, autojump_clock):
    an = await rig.player()
    await an.start_bot_game()
    await an.expect(pb.GameStarted)
    await an.submit_word(rig.answers(an)[0])
    await an.expect(pb.TurnUpdate)
    await restart(rig)
    await trio.sleep(10)

    back = await rig.player(token=an.token)

    assert (await back.expect(pb.GameStarted)).turn_player_id == "bot"
    await back.expect(pb.TurnUpdate)
    assert (await back.expect(pb.TurnUpdate)).played.player_id == "bot"


async def test_a_game_that_nobody_returns_to_is_kept_with_no_result(rig, autojump_clock):
    await play(rig, await rig.table())
    await restart(rig)

    await trio.sleep(GRACE_MS / 1000)

    await trio.sleep(1)
    await rig.host.check_empty()
    events = await games.find(rig.host.server.hub.backend, rig.host.draws.games[0].game_id)
    assert [type(each).__name__ for each in events] == ["GameBegan", "WordPlayed", "GameAbandoned"]


async def test_under_another_dictionary_the_words_played_stand(rig, autojump_clock):
    players = await rig.table()
    await play(rig, players)
    fresh = f"{last(rig.chain(players[0])[-1])} khác"
    await restart(rig, words=Words([fresh, "khác lạ", "lạ khác"]))

    back = [await resume(rig, player) for player in players]
    await play(rig, back)

    assert rig.chain(back[0]) == [*rig.chain(players[0]), fresh]


async def test_a_talkative_rooms_log_stays_short_and_still_restores(rig, autojump_clock):
    players = await rig.table()
    await play(rig, players)
    for number in range(450):
        await trio.sleep(0.5)
        await players[0].send_chat(f"dòng {number}")
    await restart(rig)

    back = await rig.player(token=players[1].token)

    [log] = await rig.host.server.hub.backend.logs([1])
    assert len(log) < 220
    assert (await back.expect(pb.ChatHistory)).messages[-1].text == "dòng 449"


async def test_the_store_has_no_token_and_loses_chat_with_its_room(rig, autojump_clock):
    an, binh = await rig.lobby()
    await an.send_chat("chuyện riêng")
    await binh.expect(pb.ChatMessage)
    assert "chuyện riêng".encode() in stored_bytes(rig)
    assert an.token.encode() not in stored_bytes(rig)

    for player in (an, binh):
        await player.leave_room()
    await trio.sleep(1)
    await restart(rig, "stop")

    assert "chuyện riêng".encode() not in stored_bytes(rig)


async def test_a_game_with_no_word_is_not_kept(rig, autojump_clock):
    an, binh = await rig.table()
    await an.resign()

    assert not (await binh.skip_to(pb.GameOver)).replay_id
    assert await games.find(rig.host.server.hub.backend, rig.host.draws.games[0].game_id) is None


async def test_while_the_store_is_busy_messages_wait_in_order(rig, autojump_clock):
    an, binh = await rig.table()
    async with rig.host.store_busy():
        await an.submit_word(rig.answers(an)[0])
        await an.ping()
        await hears_nothing(an, 5)

    await an.expect(pb.TurnUpdate)
    await an.expect(pb.Pong)
    await binh.expect(pb.TurnUpdate)


async def test_nobody_hears_of_a_word_that_a_crash_kept_from_the_store(rig, autojump_clock):
    an, _ = await rig.table()
    async with rig.host.store_busy():
        await an.submit_word(rig.answers(an)[0])
        await trio.sleep(1)
        await rig.host.crash()
    await rig.host.start()

    assert await closed(an) == 1006
    assert len(rig.chain(await resume(rig, an))) == 1


async def test_nobody_hears_of_a_failed_write_and_the_game_goes_on_after_it(
    rig, autojump_clock, logs
):
    players = await rig.table()
    writer = rig.host.server.hub.writer
    async with rig.host.store_failing():
        await players[0].submit_word(rig.answers(players[0])[0])
        assert [await closed(player) for player in players] == [1011, 1011]
        assert writer.failure == "disk I/O error"

    back = [await resume(rig, player) for player in players]

    assert len(rig.chain(back[0])) == 1
    await play(rig, back)
    assert writer.failure is None
    assert logs[0] == {
        "log_level": "error",
        "event": "a write to the store failed",
        "reason": "disk I/O error",
    }


@pytest.mark.unrefereed
async def test_a_full_store_starts_no_game_and_lets_a_running_one_finish(
    rig, autojump_clock, monkeypatch
):
    players, (owner, guest), alone = await rig.table(), await rig.lobby(), await rig.player()
    await guest.set_ready()
    await owner.expect(pb.RoomState)
    usage = type("Usage", (), {"free": 10**6, "total": 10**11})
    monkeypatch.setattr("shutil.disk_usage", lambda _: usage)

    await owner.start_game()
    await alone.start_bot_game()

    assert (await error(owner), await error(alone)) == ("server_full", "server_full")
    await play(rig, players)
    await players[1].resign()
    assert (await players[0].skip_to(pb.GameOver)).replay_id


@pytest.mark.unrefereed
@pytest.mark.rig(max_store_bytes=1000)
async def test_a_store_past_its_limit_opens_no_room(rig, autojump_clock):
    an = await rig.player()
    await an.create_room()

    assert await error(an) == "server_full"


async def test_the_write_ahead_log_restarts_under_steady_writes(autojump_clock, monkeypatch):
    monkeypatch.setattr("noitu_trio.storage.sqlite.writer.CHECKPOINT_EVERY_WRITES", 20)
    async with open_rig() as rig:
        an, _ = await rig.lobby()
        for _ in range(400):
            await trio.sleep(0.5)
            await an.send_chat("a")

        assert (rig.host.settings.data_dir / f"{FILE_NAME}-wal").stat().st_size < 100 * 4096
        await rig.check()


async def test_cancelling_a_server_leaves_its_rooms_in_the_store(autojump_clock, tmp_path, logs):
    for seed in range(10):
        async with open_rig(seed=seed, data_dir=tmp_path) as rig:
            await rig.table()

    with contextlib.closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        assert db.execute("SELECT count(DISTINCT room) FROM journal").fetchone() == (10,)
    assert logs == []


async def test_reports_of_one_word_are_counted_together_and_once_a_connection(rig, autojump_clock):
    for typed in (["Hoà Bình", "hòa bình"], ["hòa bình"]):
        player = await rig.player()
        for word in typed:
            await player.report_word(word)
            await player.expect(pb.WordReported)

    [row] = await rig.host.server.hub.backend.page(reports.REPORTS, 10)
    assert (row.value.decode(), row.rank) == ("hoà bình", 2)


async def test_deleted_chat_leaves_the_files_of_a_quiet_server_within_a_minute(rig, autojump_clock):
    players = await rig.lobby()
    await players[0].send_chat("một điều bí mật")
    await players[1].expect(pb.ChatMessage)
    for player in players:
        await player.leave_room()

    await trio.sleep(61)

    for path in rig.host.settings.data_dir.glob("*.sqlite3*"):
        assert "bí mật".encode() not in path.read_bytes()
