"""10,000 players' moves while newcomers are refused at a cap, and beside 1,000 nuisances.

Each kind of nuisance has a stretch to itself. They all arrive within --pause seconds as it begins,
each from an address of its own, and one that is cut off is back after the same pause.
"""

import contextlib
from collections import Counter

import trio
from trio_websocket import ConnectionRejected

from noitu_trio.load import Plan
from noitu_trio.load.crowd import connect_apart
from noitu_trio.load.table import CONNECTION_FAILURES, describe
from noitu_trio.load.tally import Timings
from noitu_trio.wire import game_pb2 as pb
from tests.bench._load import each_of, rested, run, seated_crowd, spread, time_moves
from tests.bench._nuisances import KINDS, pestering

SPARE_CONNECTIONS = 50


async def ask_for_a_room(url, answers, times):
    began = trio.current_time()
    try:
        async with connect_apart(url) as client:
            await client.hello()
            await client.create_room()
            reply = await client.receive()
            times.add(trio.current_time() - began)
        answers[reply.code if isinstance(reply, pb.ServerError) else "LET IN"] += 1
    except CONNECTION_FAILURES as failure:
        times.add(trio.current_time() - began)
        name = describe(failure)
        answers[name if isinstance(failure, ConnectionRejected) else f"UNCLEAR: {name}"] += 1


async def at_cap(cap, crowd, server, seconds, newcomers):
    answers, times, began = Counter(), Timings(), trio.current_time()
    async with trio.open_nursery() as nursery:
        title = f"At the cap on {cap}, with {newcomers} newcomers a second"
        nursery.start_soon(time_moves, title, crowd, server, seconds)
        for number in range(seconds * newcomers):
            await trio.sleep_until(began + number / newcomers)
            nursery.start_soon(ask_for_a_room, server.url, answers, times)
    print(f"  connecting to refusal  {spread(times.percentiles())}")
    for answer, count in answers.items():
        print(f"  {count:,} × {answer}")


@contextlib.asynccontextmanager
async def idlers(server, count):
    async def idle(task_status):
        async with connect_apart(server.url) as client:
            await client.hello()
            task_status.started()
            async for _ in client:
                pass

    async with trio.open_nursery() as nursery:
        await each_of(range(count), lambda _: nursery.start(idle))
        yield
        nursery.cancel_scope.cancel()


async def main(folder, players=10_000, nuisances=1_000, newcomers=100, seconds=12, pause=1.0):
    plan, spare = Plan(players=players), nuisances + SPARE_CONNECTIONS
    with rested(folder, max_rooms=plan.rooms, max_connections=2 * plan.rooms + spare) as server:
        async with seated_crowd(server, plan) as crowd:
            await time_moves("Undisturbed", crowd, server, seconds)
            async with idlers(server, spare):
                await at_cap("connections", crowd, server, seconds, newcomers)
            await trio.sleep(plan.pace_s)
            await at_cap("rooms", crowd, server, seconds, newcomers)
            for kind in KINDS:
                await trio.sleep(plan.pace_s)  # For the server to clear the last ones away.
                title = f"Beside {nuisances:,} that {kind.__name__.replace('_', ' ')}"
                async with pestering(server, kind, nuisances, pause) as tally:
                    await time_moves(title, crowd, server, seconds)
                print(f"  {tally['connections']:,} such connections, {tally['cut off']:,} cut off")


if __name__ == "__main__":
    run(main)
