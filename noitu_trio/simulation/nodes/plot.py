"""What a seed draws for a cluster. Every run has faults, at times two at once."""

import random
from collections import Counter

import trio

from noitu_trio.simulation.history import Fault
from noitu_trio.simulation.host import Host
from noitu_trio.simulation.nodes.node import NodeHost
from noitu_trio.simulation.nodes.rig import open_cluster_rig
from noitu_trio.simulation.plot import TURNS, gather_crowd, operate
from noitu_trio.simulation.rig import Rig
from noitu_trio.simulation.words import Words

_SETTLE_S = 5


async def play_out(seed: int, rigs: list[Rig[Host]], nodes: int) -> tuple[float, Counter[str]]:
    """As for a lone server, but shorter, since leases are renewed all the while."""
    rng = random.Random(seed)
    async with open_cluster_rig(
        nodes=nodes,
        seed=seed,
        words=Words.draw(rng),
        turn_limit_ms=rng.choice((4_000, 6_000, 8_000)),
        grace_ms=rng.choice((2_000, 6_000, 10_000)),
        drain_timeout_ms=rng.choice((0, 0, 2_000)),
    ) as rig:
        rigs.append(rig)
        settings = rig.host.settings
        async with trio.open_nursery() as players:
            crowd = gather_crowd(rig, rng, players)
            await trio.sleep(rng.uniform(2, TURNS * settings.turn_limit_ms / 2000))
            if rng.random() < 0.5:
                await rig.store.slow_down(rng.choice((0.001, 0.02)))
            while rig.now() < crowd.leaves_at:
                await _upset(rig.nodes, rng)
                await rig.network.inject(Fault.ALL_WELL)
                await trio.sleep(rng.choice((0.5, _SETTLE_S, 20)))
                if rng.random() < 0.1:
                    await operate(crowd, rng)
            players.cancel_scope.cancel()
        for wire in rig.network.wires:
            wire.reset()
        await trio.sleep(_SETTLE_S + settings.grace_ms / 1000)
        verdict = await rig.check()
        for node in rig.nodes:
            await node.check_empty()
        return trio.current_time(), verdict.reached


async def _upset(nodes: list[NodeHost], rng: random.Random) -> None:
    store, chance = nodes[0].store, rng.random()
    if chance < 0.1:
        await trio.sleep(_SETTLE_S)  # Only a node that remembers its writes can miss them.
        async with store.forgetting():
            await trio.sleep(rng.uniform(0.6, 2))  # About what `appendfsync everysec` risks.
        await trio.sleep(_SETTLE_S)
    elif chance < 0.25:
        async with store.down():
            await _a_while(rng)
            store.unsafe = rng.random() < 0.2
        if store.unsafe:
            await _a_while(rng)
            store.unsafe = False
    else:
        async with trio.open_nursery() as nursery:
            for node in rng.sample(nodes, min(len(nodes), rng.choice((1, 1, 1, 2, 3)))):
                nursery.start_soon(_upset_node, node, random.Random(rng.random()))


async def _upset_node(node: NodeHost, rng: random.Random) -> None:
    await trio.sleep(rng.uniform(0, 3))
    if rng.random() < 0.5:
        async with rng.choice((node.frozen, node.cut_off))():
            await _a_while(rng)
    else:
        await rng.choice((node.crash, node.stop))()
        await _a_while(rng)
        await node.start(Words.draw(rng) if rng.random() < 0.1 else None)


async def _a_while(rng: random.Random) -> None:
    await trio.sleep(rng.uniform(0, rng.choice((1, 4, 12))))
