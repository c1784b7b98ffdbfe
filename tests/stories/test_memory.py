"""The server collects old garbage only as a last resort, so players must leave none."""

import gc

import trio

from noitu_trio.wire import game_pb2 as pb
from tests.stories.acts import GRACE_MS, play, resume

LONG_LIVED = ("noitu_trio.rooms", "noitu_trio.rules", "noitu_trio.cluster", "noitu_trio.transport")


async def come_and_go(rig):
    players = await rig.table(3)
    watcher = await rig.player(extended=True)
    await watcher.request(pb.WatchHall())
    await watcher.request(pb.WatchRoom(room_code=players[0].room.room_code))
    players[0] = await resume(rig, players[0])
    await play(rig, players)
    alone = await rig.player()
    await alone.start_bot_game()
    await alone.expect(pb.GameStarted)
    await play(rig, [alone])
    await players[1].leave_room()
    await trio.sleep(5)
    for wire in rig.network.wires:
        wire.cut()
    await trio.sleep(2 * GRACE_MS / 1000)


async def cycles_left_by(story):
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        await story
        gc.collect()
        return {type(each) for each in gc.garbage if type(each).__module__.startswith(LONG_LIVED)}
    finally:
        gc.set_debug(0)
        gc.garbage.clear()


async def test_on_a_lone_server(rig, autojump_clock):
    assert await cycles_left_by(come_and_go(rig)) == set()


async def test_in_a_cluster(cluster, autojump_clock):
    assert await cycles_left_by(come_and_go(cluster)) == set()
