"""The bytes a second that a reader of the hall receives, with 5,000 players in it and with a tenth.

All read a page, and have the longest names allowed. One in ten owns a public room and the rest are
listed. Each second 2% of those go to the end of the list, the longest listed first, which changes
every page. The two compare only from --players 1000, where the tenth has a full first page too.
"""

import itertools
import statistics
from collections import Counter

import trio

from noitu_trio.load.crowd import connect_apart
from noitu_trio.rooms.hall.board import PLAYERS_PER_PAGE
from noitu_trio.transport.frames import frame
from noitu_trio.wire import game_pb2 as pb
from tests.bench._load import against, cpu_seconds, each_of, rested, run

NAME = "ễ" * 20
MOVING_SHARE = 0.02
MAX_GROWTH = 1.1


async def measure(server, players, seconds):
    received, listed = Counter(), []

    async def read(number, task_status):
        async with connect_apart(server.url) as client:
            await client.hello(NAME, extended=True)
            if number % 10:
                await client.request(pb.SetListed(listed=True))
                listed.append(client)
            else:
                await client.create_room()
                await client.request(pb.SetRoomOptions(public=True))
            await client.request(pb.WatchHall(page=number // PLAYERS_PER_PAGE))
            await client.skip_to(pb.Hall)
            task_status.started()
            while True:
                envelope = pb.ServerMessage(hall=await client.skip_to(pb.Hall))
                received[number] += len(frame(envelope.SerializeToString()))

    async def stir():
        began, gap_s = trio.current_time(), 1 / (MOVING_SHARE * len(listed))
        for step, client in enumerate(itertools.cycle(listed)):
            await trio.sleep_until(began + step * gap_s)
            await client.request(pb.SetListed(listed=False))
            await client.request(pb.SetListed(listed=True))

    async with trio.open_nursery() as nursery:
        await each_of(range(players), lambda number: nursery.start(read, number))
        nursery.start_soon(stir)
        await trio.sleep(2)
        received.clear()
        cpu_before = cpu_seconds(server)
        await trio.sleep(seconds)
        share = (cpu_seconds(server) - cpu_before) / seconds
        rates = [received[number] / seconds for number in range(players)]
        nursery.cancel_scope.cancel()
    cells = "".join(f"{pick(rates):8,.0f}" for pick in (min, statistics.median, max))
    print(f"{players:8,}{cells}{share:15.0%}")
    return max(rates)


async def main(folder, players=5_000, seconds=20):
    print(f"Bytes a second for each reader, over {seconds} s")
    print(" players   least  median    most  server's core")
    most = []
    for size in (players // 10, players):
        with rested(folder / str(size)) as server:
            most.append(await measure(server, size, seconds))
    growth = most[1] / most[0]
    verdict = against(growth, "times", MAX_GROWTH)
    print(f"Ten times the players get {growth:.2f} times the bytes each; {verdict}")


if __name__ == "__main__":
    run(main)
