"""Two nodes and a Redis: a move on its room's own node and through the other, and a takeover.

Needs redis-server on PATH. The nodes share one core, and Redis shares the rest with the load.
"""

import contextlib

import attrs
import trio

from noitu_trio.load import Plan
from noitu_trio.wire import game_pb2 as pb
from tests.bench._load import against, cpu_seconds, print_errors, rested, run, seated_crowd, spread
from tests.redis.process import running_redis


async def time_moves(title, crowd, processes, seconds):
    before = {name: cpu_seconds(process) for name, process in processes.items()}
    began = trio.current_time()
    report = await crowd.measure(seconds)
    moves = report.moves_per_second * (trio.current_time() - began)
    costs = (
        f"{name} {(cpu_seconds(process) - before[name]) / moves * 1e6:.0f}"
        for name, process in processes.items()
    )
    print(f"\n{title}: {report.moves_per_second:,.0f} moves a second")
    print(f"  µs of CPU a move: {', '.join(costs)}")
    print(f"  word due to all told  {spread(report.due_to_told_ms)}")
    print_errors(report.errors)


async def move_sockets(crowd, node):
    """Have everyone resume through *node*, which leaves their rooms where they are."""
    crowd.url, players = node.url, crowd.playing
    for table in crowd.tables:
        for client in table.party.clients:
            await client.drop()
    with trio.fail_after(120):
        while crowd.resumed < players:  # noqa: ASYNC110 (cheapest)
            await trio.sleep(0.1)
    await trio.sleep(crowd.plan.pace_s)
    crowd.tally.errors.clear()


async def time_takeover(crowd, doomed):
    pace_s, crowd.plan = crowd.plan.pace_s, attrs.evolve(crowd.plan, pace_s=3600)
    await trio.sleep(2 * pace_s)  # After its next word each table leaves its sockets alone.
    doomed.process.kill()
    began, first = trio.current_time(), 0
    with trio.fail_after(60):
        for table in crowd.tables:
            for client in table.party.clients:
                await client.skip_to(pb.GameStarted)
                first = first or trio.current_time() - began
    took = trio.current_time() - began
    print(f"\nAfter kill -9, the players of {len(crowd.tables):,} rooms were told their positions")
    print(f"  from {first:.1f} s to {took:.1f} s; {against(took, 's', 5)}")


async def main(folder, players=2_000, pace=1.0, seconds=15):
    with running_redis(folder) as redis, contextlib.ExitStack() as stack:
        own, other = (
            stack.enter_context(rested(folder / name, cluster_url=redis.url)) for name in "ab"
        )
        processes = {"the room's node": own, "the other": other, "Redis": redis.process}
        async with seated_crowd(own, Plan(players=players, pace_s=pace)) as crowd:
            await time_moves("On the room's own node", crowd, processes, seconds)
            await move_sockets(crowd, other)
            await time_moves("Through another node", crowd, processes, seconds)
            await time_takeover(crowd, own)


if __name__ == "__main__":
    run(main)
