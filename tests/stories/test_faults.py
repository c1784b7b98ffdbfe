"""A bug ends its own room or connection, and nothing else."""

import pytest
import trio

from noitu_trio import bots
from noitu_trio.rooms import play as room_play
from noitu_trio.wire import game_pb2 as pb
from noitu_trio.wire.herald import ProtobufHerald
from tests.stories.acts import TURN_MS, closed, error, play

pytestmark = pytest.mark.unrefereed


def raising(*_args, **_kwargs):
    raise RuntimeError("a planted bug")


async def test_a_room_that_raises_on_a_request_ends_alone(rig, autojump_clock, monkeypatch, logs):
    doomed, other = await rig.table(), await rig.table()
    with monkeypatch.context() as patch:
        patch.setattr(room_play, "put_out", raising)
        await doomed[0].resign()
        for player in doomed:
            assert (await error(player), await closed(player)) == ("busy", 1011)

    await play(rig, other)
    assert await error(await rig.player(token=doomed[1].token)) == "game_already_over"
    assert [entry["event"] for entry in logs] == ["a room failed and was closed"]


async def test_a_room_that_raises_on_a_timer_ends_alone(rig, autojump_clock, monkeypatch):
    doomed = await rig.table()
    await trio.sleep(TURN_MS / 2000)
    other = await rig.table()
    monkeypatch.setattr(room_play, "put_out", raising)

    assert await error(doomed[0]) == "busy"

    await play(rig, other)
    assert len(rig.host.server.hub.rooms) == 1


async def test_a_bot_that_raises_ends_its_own_game(rig, autojump_clock, monkeypatch):
    monkeypatch.setattr(bots.Mind, "think", lambda *_: map(raising, [None]))
    an, other = await rig.player(), await rig.table()
    await an.start_bot_game()
    await an.expect(pb.GameStarted)
    await an.submit_word(rig.answers(an)[0])

    assert (await an.skip_to(pb.ServerError)).code == "busy"
    await play(rig, other)


async def test_a_start_that_raises_says_so(rig, autojump_clock, monkeypatch):
    an, binh = await rig.lobby()
    chi = await rig.player()
    monkeypatch.setattr(room_play, "begin_game", raising)
    await binh.set_ready()
    await an.expect(pb.RoomState)

    await an.start_game()
    await chi.start_bot_game()

    assert (await error(an), await error(chi)) == ("game_start_failed", "room_start_failed")


async def test_a_request_that_raises_ends_its_connection_and_keeps_the_seat(
    rig, autojump_clock, monkeypatch
):
    an, _ = await rig.table()
    monkeypatch.setattr(ProtobufHerald, "pong", raising)
    await an.ping()

    assert (await error(an), await closed(an)) == ("busy", 1011)
    assert (await (await rig.player(token=an.token)).skip_to(pb.GameStarted)).my_turn
