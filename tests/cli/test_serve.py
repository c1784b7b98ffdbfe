"""The server as a process: its start, its pages and its stop."""

import contextlib
import gzip
import re
import signal
import socket
import sqlite3

import pytest

from noitu_trio import settings
from noitu_trio.client import connect
from noitu_trio.storage.sqlite.database import FILE_NAME, FORMAT_VERSION
from noitu_trio.storage.sqlite.writer import take_folder
from noitu_trio.wire import game_pb2 as pb
from tests.launch import command, launch, only_error
from tests.stories.acts import closed, error


@pytest.mark.parametrize(
    ("parse", "text", "value"),
    [
        (settings.parse_duration, "1m30s", 90_000),
        (settings.parse_duration, "1.5", 1500),
        (settings.parse_duration, "500MS", 500),
        (settings.parse_duration, "30 d", 30 * 86_400_000),
        (settings.parse_size, "10 GB", 10**10),
        (settings.parse_size, "1.5MiB", 3 * 2**19),
        (settings.parse_address, ":80", ("", 80)),
        (settings.parse_address, "[::1]:80", ("::1", 80)),
    ],
)
def test_how_values_may_be_written(parse, text, value):
    assert parse(text) == value


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("addr", "8080"),
        ("addr", "a..b:8080"),
        ("turn_limit", "0"),
        ("grace", "25h"),
        ("max_rooms", "10,000"),
        ("max_store", "lots"),
        ("web_dir", "."),
        ("dictionary", "missing.txt"),
        ("data_dir", __file__),
    ],
)
def test_a_bad_setting_is_named_in_one_line(tmp_path, name, value):
    result = command(cwd=tmp_path, **{"addr": "127.0.0.1:0", name: value})

    assert f"NOITU_{name.upper()}" in only_error(result)


def test_a_flag_wins_over_its_variable_before_or_after_a_subcommand(tmp_path):
    (tmp_path / "words").write_text("an ba\nba an\n")
    for args in (
        ["dictionary", "export", "--dictionary", "words"],
        ["--dictionary", "words", "dictionary", "export"],
    ):
        result = command(*args, cwd=tmp_path, dictionary="missing")

        assert sorted(result.stdout.splitlines()[1:]) == ["an ba", "ba an"]


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = command(cwd=tmp_path, addr=f"127.0.0.1:{taken.getsockname()[1]}")

    assert "address already in use" in only_error(result)


def test_a_second_server_on_one_folder_is_refused(tmp_path):
    with launch(tmp_path):
        assert "in use by another server" in only_error(command(cwd=tmp_path, addr="127.0.0.1:0"))


def newer(path):
    with contextlib.closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}")


def with_a_bad_event(path):
    with contextlib.closing(sqlite3.connect(path)) as db, db:
        db.execute("INSERT INTO journal VALUES (1, 0, ?)", (b'{"type": "room_op',))


def with_events_out_of_order(path):
    with contextlib.closing(sqlite3.connect(path)) as db, db:
        event = b'{"type": "seat_vacated", "at": 1, "seat": "p1"}'
        db.execute("INSERT INTO journal VALUES (1, 0, ?)", (event,))


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (newer, "upgrade noitu_trio"),
        (with_a_bad_event, "is damaged"),
        (with_events_out_of_order, "is damaged"),
        (lambda path: path.write_bytes(b"not a database" * 99), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-5000] + b"x" * 5000), "is damaged"),
    ],
)
def test_an_unfit_store_stops_the_start_and_is_left_as_it_is(tmp_path, spoil, said):
    with take_folder(tmp_path / "data", max_bytes=1):
        pass
    spoil(path := tmp_path / "data" / FILE_NAME)
    before = path.read_bytes()

    assert said in only_error(command(cwd=tmp_path, addr="127.0.0.1:0"))
    assert path.read_bytes() == before


async def test_ctrl_c_waits_for_games_and_a_second_one_does_not(tmp_path):
    with launch(tmp_path, drain_timeout="1h") as server:
        async with connect(server.url) as an:
            await an.hello()
            await an.start_bot_game()
            await an.expect(pb.GameStarted)
            server.process.send_signal(signal.SIGINT)
            while server.get("/readyz").status != 503:
                pass
            server.process.send_signal(signal.SIGINT)

            assert (await error(an), await closed(an)) == ("server_restarting", 1001)
        assert server.process.wait(60) == 0
        assert f"serving on http://{server.address}" in server.log.read_text()
        assert "Traceback" not in server.log.read_text()


def test_the_client_is_served_compressed_cacheable_and_under_a_strict_policy(tmp_path):
    with launch(tmp_path) as server:
        page = server.get("/online?code=ABC234")
        path = re.search(r'src="(/assets/[^"]+)"', page.body.decode())[1]
        plain, packed = server.get(path), server.get(path, accept_encoding="gzip, br")

        assert "default-src 'none'" in page.headers["content-security-policy"]
        assert server.get("/", if_none_match=page.headers["etag"]).status == 304
        assert gzip.decompress(packed.body) == plain.body
        assert "immutable" in packed.headers["cache-control"]
        assert server.get("/assets/gone.js").status == 404


def test_another_client_is_served_with_no_policy_of_ours(tmp_path):
    (tmp_path / "web").mkdir()
    (tmp_path / "web/index.html").write_text("theirs")
    (tmp_path / "web/big.bin").write_bytes(bytes(5_000_000))
    with launch(tmp_path, web_dir="web") as server:
        for path in ("/", "/a/b", "/%00", "/" + "a" * 5000, "/../server.log"):
            page = server.get(path)
            assert (page.body, page.headers["content-security-policy"]) == (b"theirs", None)
        assert len(server.get("/big.bin").body) == 5_000_000
        assert "Traceback" not in server.log.read_text()


def test_an_unfit_file_beside_the_store_is_named(tmp_path):
    (tmp_path / "data/server.address").mkdir(parents=True)
    (tmp_path / "data/server.lock").write_text("junk" * 100)
    for name in ("server.lock", "server.address"):
        assert name in only_error(command(cwd=tmp_path, addr="127.0.0.1:0"))
        (tmp_path / "data/server.lock").unlink()
