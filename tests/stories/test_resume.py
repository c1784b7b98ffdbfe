"""Dropping, and coming back."""

import pytest
import trio

from noitu_trio.simulation import Weather
from noitu_trio.wire import game_pb2 as pb
from tests.stories.acts import GRACE_MS, arriving_at, closed, cut_at, error, hears_nothing, play


async def resume_at(rig, token, at_ms):
    await rig.sleep_until(at_ms - 1000)
    client = await rig.connect()
    await arriving_at(rig, client, at_ms)
    await client.hello(token=token)
    return client


async def test_a_resume_in_the_last_millisecond_of_grace_keeps_the_seat(rig, autojump_clock):
    an, binh = await rig.lobby()
    await cut_at(rig, binh, dropped := rig.now() + 10)
    await an.expect(pb.RoomState)

    back = await resume_at(rig, binh.token, dropped + GRACE_MS - 1)

    await back.expect(pb.ChatHistory)
    assert [row.connected for row in (await an.expect(pb.RoomState)).players] == [True, True]
    await hears_nothing(an, 2 * GRACE_MS / 1000)


async def test_a_resume_as_grace_ends_is_too_late(rig, autojump_clock):
    for _ in range(10):
        _, binh = await rig.lobby()
        await cut_at(rig, binh, dropped := rig.now() + 10)

        back = await resume_at(rig, binh.token, dropped + GRACE_MS)

        assert await error(back) == "session_not_resumable"


async def test_a_token_with_no_seat_lapses_with_grace_too(rig, autojump_clock):
    an = await rig.player()
    await cut_at(rig, an, dropped := rig.now() + 10)

    in_time = await resume_at(rig, an.token, dropped + GRACE_MS - 2000)
    too_late = await resume_at(rig, an.token, dropped + GRACE_MS)

    assert await error(in_time) == "game_already_over"
    assert await error(too_late) == "session_not_resumable"


async def test_a_player_is_never_matched_with_their_own_dead_socket(rig, autojump_clock):
    an = await rig.player()
    await an.quick_match()
    await an.expect(pb.QuickMatchStatus)

    back = await rig.player(token=an.token)
    await back.quick_match()

    assert await closed(an) == 1000
    assert (await back.skip_to(pb.QuickMatchStatus)).queued


async def test_a_silent_socket_is_closed_after_two_unanswered_pings(rig, autojump_clock):
    began = rig.now()
    an, binh = await rig.lobby()
    rig.wire(binh).silent = True

    state = await an.expect(pb.RoomState)

    assert not state.players[1].connected
    assert rig.now() - began == 60_000


@pytest.mark.unrefereed
async def test_a_reader_that_falls_far_behind_is_dropped_and_delays_nobody(
    rig, autojump_clock, monkeypatch
):
    # So that only its backlog can be what ends it.
    monkeypatch.setattr("noitu_trio.transport.websocket.PING_EVERY_S", 1000)
    an, binh, chi = await rig.lobby(3)
    rig.wire(chi).outbound.free_at_ms = rig.now() + 10**6
    heard = []

    while not any(isinstance(message, pb.RoomState) for message in heard):
        await trio.sleep(0.5)
        sent = rig.now()
        for speaker in (an, binh):
            await speaker.send_chat("𝒜" * 200)
        heard += [await an.receive(), await an.receive()]
        await binh.receive(), await binh.receive()
        assert rig.now() == sent

    assert not an.room.players[2].connected
    assert 64 + 256 <= len(heard) * 830 / 1024 <= 64 + 256 + 10


async def test_a_replay_fits_however_long_the_game(rig, autojump_clock, monkeypatch):
    players = await rig.table()
    for _ in range(60):
        await trio.sleep(0.2)
        await play(rig, players)
    monkeypatch.setattr("noitu_trio.transport.pipe.MAX_BACKLOG_BYTES", 1000)

    back = await rig.player(token=players[0].token, weather=Weather(delay_ms=50, window_bytes=500))

    await back.skip_to(pb.RoomState)
    assert rig.chain(back) == rig.chain(players[1])
    assert len(rig.chain(back)) == 61
