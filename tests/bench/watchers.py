"""What 500 watchers of one room, half of whom never read, add to its players' moves.

The readers catch up between moves, so that they take no time from the players' own reading.
"""

import contextlib

import trio

from noitu_trio.load.crowd import connect_apart
from noitu_trio.load.tally import Timings
from noitu_trio.wire import game_pb2 as pb
from tests.bench._load import against, rested, run, spread
from tests.bench._nuisances import bare_stream, greet, message
from tests.load.parties import seated

PACE_S = 0.125  # Each player then stays within five actions a second.


async def time_moves(party, readers, moves):
    times = Timings()
    for _ in range(moves):
        while not (word := party.choose()):
            await party.rematch()
        await trio.sleep(PACE_S / 2)
        sent = trio.current_time()
        await party.play(word)
        times.add(trio.current_time() - sent)
        await trio.sleep(PACE_S / 2)
        for reader in readers:
            while (await reader.skip_to(pb.TurnUpdate)).played.word != word.spelling:
                pass
    return times.percentiles()


async def main(folder, watchers=500, moves=300):
    with rested(folder) as server:
        async with contextlib.AsyncExitStack() as sockets:
            enter = sockets.enter_async_context

            def dial():
                return enter(connect_apart(server.url))

            party = await seated(dial)
            alone = await time_moves(party, [], moves)
            print(f"From a word sent to both seats told\n  with no watchers   {spread(alone)}")
            await party.rematch()  # Or each watcher would begin with a long replay.
            watch, readers = pb.WatchRoom(room_code=party.room_code), []
            for _ in range(watchers // 2):
                await greet(stream := await enter(bare_stream(server.address, narrow=True)))
                await stream.send_all(message(watch_room=watch))
            for _ in range(watchers - watchers // 2):
                readers.append(reader := await dial())
                await reader.hello(extended=True)
                await reader.request(watch)
                await reader.expect(pb.RoomState)
            assert readers[-1].room.watchers == watchers
            watched = await time_moves(party, readers, moves)
            print(f"  with {watchers:,} watchers  {spread(watched)}")
            await readers[-1].request(pb.StopWatching())
            await readers[-1].request(watch)
            remaining = (await readers[-1].skip_to(pb.RoomState)).watchers
    for name in ("p50", "p99"):
        added = getattr(watched, name) - getattr(alone, name)
        print(f"They add {added:.1f} ms at {name}; {against(added, 'ms', 5)}")
    print(f"All {len(readers):,} readers heard every word, and {remaining:,} watched to the end")


if __name__ == "__main__":
    run(main)
