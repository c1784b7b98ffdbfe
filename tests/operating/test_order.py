"""`rooms list`, `rooms close` and `profiles remove`, with the server stopped."""

import pytest
import trio

from noitu_trio.client import connect
from noitu_trio.rules.events import RoomOpened, SeatTaken
from noitu_trio.storage import codec, orders
from noitu_trio.storage.backend import Append
from noitu_trio.wire import game_pb2 as pb
from tests.launch import launch, only_error
from tests.operating.stores import commit
from tests.storage.fixture import TOLD

PLAYING, LOBBY, *_ = TOLD["rooms"]
PROFILE = TOLD["profile"]


def test_rooms_are_listed_with_their_seats(stocked, printed):
    assert [line.split() for line in printed("rooms", "list").splitlines()] == [
        ["code", "state", "kind", "seat", "profile", "name"],
        [PLAYING["code"], "playing", "public", "p1", PROFILE["id"], "An"],
        [PLAYING["code"], "playing", "public", "p2", "-", "Bình"],
        [LOBBY["code"], "lobby", "private", "p1", "-", "Dũng"],
        ["-", "playing", "bot:easy", "p1", "-", "Khoa"],
        ["-", "playing", "device", "p1", "-", "Chi"],
    ]


def test_a_name_reaches_the_terminal_with_no_escape(tmp_path, printed):
    log = [RoomOpened(1, "ABCDEF", None), SeatTaken(1, "p1", "A\x9b2J\x07\nn", ())]
    commit(tmp_path, *(Append(1, seq, codec.encode(event)) for seq, event in enumerate(log)))

    assert printed("rooms", "list").endswith("  A2J n\n")


def test_a_room_closed_with_no_server_is_gone_when_one_starts(stocked, tmp_path, printed):
    code = PLAYING["code"]

    printed("rooms", "close", f"{code[:3]}-{code[3:]}".lower())

    assert f"{code}  closing" in printed("rooms", "list")
    with launch(tmp_path):
        listed = printed("rooms", "list")
    assert (code in listed, LOBBY["code"] in listed) == (False, True)


def test_a_profile_goes_at_once_and_leaves_its_seat_when_a_server_starts(
    stocked, tmp_path, printed
):
    async def use_profile(url):
        async with connect(url) as client:
            await client.hello(extended=True)
            await client.request(pb.UseProfile(key=PROFILE["key"]))
            return (await client.expect(pb.ServerError)).code

    assert "(An)" in printed("profiles", "remove", PROFILE["id"])

    assert '"An"' not in printed("games", "export")
    assert printed("games", "list").count("(deleted profile)") == 3
    with launch(tmp_path) as server:
        assert trio.run(use_profile, server.url) == "unknown_profile"
        assert PROFILE["id"] not in printed("rooms", "list")


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["rooms", "close", "OOOOOO"], "no open room has the code 'OOOOOO'"),
        (["rooms", "close", "-"], "no open room"),  # Which is how a bot's room is listed.
        (["profiles", "remove", "0" * 16], "no profile has the id"),
        (["profiles", "remove", "\x1b[2J"], r"'\x1b[2J'"),
    ],
)
def test_an_unknown_code_or_id_gets_one_line(stocked, run, args, said):
    assert said in only_error(run(*args))


def test_no_more_orders_wait_than_a_server_reads(stocked, tmp_path, run):
    waiting = (orders.giving(orders.CLOSE_ROOM, str(n)) for n in range(orders.MAX_ORDERS))
    commit(tmp_path, *waiting)

    assert "start the server" in only_error(run("rooms", "close", LOBBY["code"]))
