"""Twenty minutes of players coming and going: does all that the server holds level off?

Beside the games, a visitor a second reads the hall, watches a room, chats and leaves a bot waiting.
A figure levels off if its peak in the last quarter is within 5% of its peak in the first half.
"""

import math
import random
from collections import Counter

import trio

from noitu_trio.load import Plan
from noitu_trio.load.crowd import connect_apart
from noitu_trio.wire import game_pb2 as pb
from tests.bench._load import rested, run, seated_crowd, time_moves
from tests.bench._stores import megabytes
from tests.load.probes import scrape, two_addresses

ROWS, SAMPLES_PER_ROW = 20, 12
TOLERANCE = 0.05
_PAUSES = "noitu_gc_pause_seconds"


async def visit(url, crowd):
    async with connect_apart(url) as client:
        await client.hello("Khách", extended=True)
        await client.request(pb.SetListed(listed=True))
        await client.request(pb.WatchHall())
        if party := random.choice(crowd.tables).party:
            await client.request(pb.WatchRoom(room_code=party.room_code))
        await trio.sleep(5)
        await client.create_room()
        await client.send_chat("Có ai chơi không?")
        await client.start_bot_game(pb.DIFFICULTY_HARD)
        await trio.sleep(5)
        await client.drop()


async def send_visitors(url, crowd, nursery):
    while True:
        nursery.start_soon(visit, url, crowd)
        await trio.sleep(1)


def collections(metrics):
    """Return how many there have been, by the seconds that they took at most."""
    return Counter(
        {float(key[1]): count for key, count in metrics.items() if key[0] == f"{_PAUSES}_bucket"}
    )


def figures(folder, metrics, earlier):
    pauses = collections(metrics) - collections(earlier)
    # Buckets are cumulative, so the first that holds them all bounds the longest.
    longest = min((s for s, count in pauses.items() if count == pauses[math.inf]), default=0)
    return {
        "memory MB": metrics["process_resident_memory_bytes"] / 1e6,
        "tasks": metrics["noitu_tasks"],
        "descriptors": metrics["process_open_fds"],
        "rooms": metrics["noitu_rooms"],
        "WAL MB": megabytes(folder, "-wal"),
        "GC pause ≤ ms": longest * 1000,
    }


def peaks(samples):
    return {name: max(sample[name] for sample in samples) for name in samples[0]}


async def sample(folder, address, seconds):
    began, samples = trio.current_time(), []
    first = metrics = await trio.to_thread.run_sync(scrape, address)
    print(f"\n{'peak until':>10}", *(f"{name:>13}" for name in figures(folder, first, first)))
    for row in range(1, ROWS + 1):
        for _ in range(SAMPLES_PER_ROW):
            await trio.sleep_until(began + (len(samples) + 1) * seconds / (ROWS * SAMPLES_PER_ROW))
            earlier, metrics = metrics, await trio.to_thread.run_sync(scrape, address)
            samples.append(figures(folder, metrics, earlier))
        cells = (f"{peak:13,.1f}" for peak in peaks(samples[-SAMPLES_PER_ROW:]).values())
        print(f"{row * seconds / ROWS:8.0f} s", *cells)
    early, late = peaks(samples[: len(samples) // 2]), peaks(samples[-len(samples) // 4 :])
    print(f"\n{'peak in the':14}{'first half':>12}{'last quarter':>14}")
    for name, peak in late.items():
        verdict = "levels off" if peak <= early[name] * (1 + TOLERANCE) else "STILL GROWS"
        print(f"{name:14}{early[name]:12,.1f}{peak:14,.1f}  {verdict}")
    count, total = (metrics[f"{_PAUSES}_{k}"] - first[f"{_PAUSES}_{k}"] for k in ("count", "sum"))
    print(f"{count:,.0f} garbage collections took {total * 1000:,.0f} ms in all")


async def main(folder, players=2_000, churn=20, seconds=1_200):
    addresses = two_addresses()
    with rested(folder, **addresses) as server:
        async with (
            seated_crowd(server, Plan(players=players, churn=churn)) as crowd,
            trio.open_nursery() as visitors,
        ):
            visitors.start_soon(send_visitors, server.url, crowd, visitors)
            async with trio.open_nursery() as nursery:
                nursery.start_soon(time_moves, "Moves meanwhile", crowd, server, seconds, 50, 25)
                await sample(folder, addresses["metrics_addr"], seconds)
            visitors.cancel_scope.cancel()
        print(f"\nThe server's log:\n{server.log.read_text('utf-8')}", end="")


if __name__ == "__main__":
    run(main)
