"""Watchers."""

import pytest
import trio

from noitu_trio.wire import game_pb2 as pb
from tests.stories.acts import closed, error, hears_nothing, play


async def watching(rig, player, *, extended=True):
    watcher = await rig.player(extended=extended)
    await watcher.request(pb.WatchRoom(room_code=player.room.room_code))
    await watcher.expect(pb.RoomState)
    return watcher


async def test_one_who_arrives_midway_hears_the_whole_game_and_no_secret(rig, autojump_clock):
    an, binh = await rig.table()
    await play(rig, [an, binh])
    watcher = await watching(rig, an)
    await an.send_chat("riêng tư")
    await binh.resign()

    heard = [await watcher.receive() for _ in range(5)]

    kinds = [pb.GameStarted, pb.TurnUpdate, pb.PlayerEliminated, pb.GameOver, pb.RoomState]
    assert [type(each) for each in heard] == kinds
    assert not heard[2].suggestions
    assert not any("is_me" in str(each) or "i_won" in str(each) for each in heard)


async def test_a_watcher_can_do_nothing_for_a_seat(rig, autojump_clock):
    an, _ = await rig.lobby()
    watcher = await watching(rig, an)

    for request in (pb.SubmitWord(), pb.Resign(), pb.SetTyping(), pb.CastVote()):
        await watcher.request(request)
        assert await error(watcher) == "not_in_a_game"
    for request in (pb.SendChat(text="a"), pb.SetReady(), pb.SetRoomOptions(), pb.LeaveRoom()):
        await watcher.request(request)
        assert await error(watcher) == "not_in_a_room"


async def test_players_see_how_many_watch_and_the_owner_can_send_them_away(rig, autojump_clock):
    an, _ = await rig.lobby(2, pb.SetRoomOptions())
    watchers = [await watching(rig, an) for _ in range(3)]
    assert (await an.expect(pb.Watchers)).count == 3

    await an.request(pb.SetRoomOptions(allow_watchers=False))

    assert (await an.expect(pb.RoomState)).watchers == 0
    assert [await error(each) for each in watchers] == ["watching_off"] * 3
    await watchers[0].request(pb.WatchRoom(room_code=an.room.room_code))
    assert await error(watchers[0]) == "watching_off"


async def test_guessing_a_code_to_watch_is_charged_like_a_failed_join(rig, autojump_clock):
    guesser = await rig.player()
    for _ in range(10):
        await guesser.request(pb.WatchRoom(room_code="222222"))
        assert await error(guesser) == "room_not_found"

    await guesser.join_room("222222")

    assert await error(guesser) == "too_many_attempts"


async def test_typing_reaches_new_clients_alone_and_is_not_journalled(rig, autojump_clock):
    an, binh = await rig.table(2, pb.SetRoomOptions())
    old = await watching(rig, an, extended=False)
    await old.expect(pb.GameStarted)
    writes = rig.host.server.hub.writer.position

    await an.request(pb.SetTyping(typing=True))

    assert (await binh.expect(pb.Typing)).player_id == an.turn.turn_player_id
    await hears_nothing(old)
    assert rig.host.server.hub.writer.position == writes


@pytest.mark.unrefereed
async def test_a_crowd_hears_every_word_in_order_and_none_that_was_not_stored(rig, autojump_clock):
    players = await rig.table()
    crowd = [await watching(rig, players[0]) for _ in range(40)]
    for _ in range(3):
        await play(rig, players)
    for watcher in crowd:
        for _ in range(4):
            await watcher.receive()
        assert rig.chain(watcher) == rig.chain(players[0])

    async with rig.host.store_failing():
        await players[1].submit_word(rig.answers(players[1])[0])
        await trio.sleep(0.1)

    assert {await closed(watcher) for watcher in crowd} == {1011}
