"""10,000 players in rooms of two: in steady play, coming and going, and through a restart.

A room finds that its server has gone when its next word is due, so a restart's time includes up to
3 s of the load's own.
"""

import contextlib
import time

import attrs
import trio

from noitu_trio.load import Plan
from tests.bench._load import (
    against,
    children_cpu_seconds,
    cpu_seconds,
    pinned,
    print_errors,
    rested,
    run,
    seated_crowd,
    time_moves,
)

PATIENCE_S = 60


async def all_seated(crowd):
    """Wait for the last who came to sit down, since until then they have no seat to resume."""
    await trio.sleep(crowd.plan.pace_s)
    with trio.fail_after(PATIENCE_S):
        while not all(table.party for table in crowd.tables):  # noqa: ASYNC110 (cheapest)
            await trio.sleep(0.05)


async def restart(folder, crowd, server, servers):
    """Stop the server as a deploy would, start another, and time it all from the signal."""
    players, resumed_before, errors = crowd.playing, crowd.resumed, crowd.tally.errors

    def lost():
        rooms = (count for name, count in errors.items() if name.startswith("seats lost"))
        return sum(rooms) * crowd.plan.seats

    began, used_before = trio.current_time(), children_cpu_seconds() + cpu_seconds(server)
    server.process.terminate()
    await trio.to_thread.run_sync(server.process.wait)
    stopped, stopping_cpu = trio.current_time() - began, children_cpu_seconds() - used_before
    server = await trio.to_thread.run_sync(
        servers.enter_context, pinned(folder, addr=server.address)
    )
    ready, own_cpu = trio.current_time() - began, time.process_time()
    starting_cpu = cpu_seconds(server)
    with trio.move_on_after(PATIENCE_S):
        while crowd.resumed - resumed_before + lost() < players:  # noqa: ASYNC110 (cheapest)
            await trio.sleep(0.05)
    took, resumed = trio.current_time() - began, crowd.resumed - resumed_before
    verdict = against(took, "s", 30, 10, sound=resumed == players == crowd.playing)
    print(f"\nA restart: after SIGTERM, stopped at {stopped:.1f} s and ready at {ready:.1f} s")
    print(f"  {resumed:,} of {players:,} resumed at {took:.1f} s, {lost():,} seats lost; {verdict}")
    print(
        f"  processor seconds: {stopping_cpu:.1f} to stop, {starting_cpu:.1f} to start, then "
        f"{cpu_seconds(server) - starting_cpu:.1f} for the server and "
        f"{time.process_time() - own_cpu:.1f} for the load, with the resumed rooms at play"
    )
    del errors["server_restarting"]
    print_errors(errors)
    errors.clear()
    return server


async def main(folder, players=10_000, churn=100, seconds=30):
    steady = Plan(players=players)
    with contextlib.ExitStack() as servers:
        server = servers.enter_context(rested(folder))
        async with seated_crowd(server, steady) as crowd:
            await time_moves("Steady play", crowd, server, seconds)
            crowd.plan = attrs.evolve(steady, churn=churn)
            await time_moves(f"{churn} a second come and go", crowd, server, seconds, 50, 25)
            crowd.plan = steady
            await all_seated(crowd)
            server = await restart(folder, crowd, server, servers)
            await trio.sleep(steady.pace_s)
            await time_moves("Steady play after the restart", crowd, server, max(3, seconds // 5))


if __name__ == "__main__":
    run(main)
