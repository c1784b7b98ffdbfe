"""What a seed draws for a lone server: its settings, players and faults."""

import random
from collections import Counter
from functools import partial

import trio

from noitu_trio.simulation import mischief
from noitu_trio.simulation.crowd import Crowd
from noitu_trio.simulation.host import Host
from noitu_trio.simulation.lone import LoneHost
from noitu_trio.simulation.network import Weather
from noitu_trio.simulation.players import Player
from noitu_trio.simulation.rig import Rig, open_rig
from noitu_trio.simulation.words import Words
from noitu_trio.storage import orders

TURNS = 12  # A run's length.
_DOZE_MS = 660_000  # Longer than a lobby may idle.
_KEEPALIVE_S = 61


async def play_out(seed: int, rigs: list[Rig[Host]]) -> tuple[float, Counter[str]]:
    """Return the seconds simulated and what was reached. The rig is added to *rigs*."""
    rng = random.Random(seed)
    async with open_rig(
        seed=seed,
        words=Words.draw(rng),
        turn_limit_ms=rng.choice((1_000, 10_000, 30_000, 30_000, 60_000)),
        grace_ms=rng.choice((2_000, 10_000, 30_000, 30_000, 120_000)),
        drain_timeout_ms=rng.choice((0, 20_000)),
        max_rooms=rng.choice((2, 100, 100)),
    ) as rig:
        rigs.append(rig)
        settings = rig.host.settings
        async with trio.open_nursery() as nursery:
            crowd = gather_crowd(rig, rng, nursery)
            for _ in range(rng.choice((0, 0, 1, 3))):
                await trio.sleep(rng.uniform(0, TURNS * settings.turn_limit_ms / 3000))
                await rng.choice(_MISHAPS)(rig.host, rng)
                if rng.random() < 0.3:
                    await trio.sleep(rng.uniform(0, 20))
                    await operate(crowd, rng)
            if rng.random() < 0.1:
                await rig.sleep_until(crowd.leaves_at - settings.turn_limit_ms)
                crowd.dozes_until = rig.now() + _DOZE_MS
        # The slowest way out is a stalled line, then a silent one, then its seat's grace.
        await trio.sleep(2 * _KEEPALIVE_S + 2 * settings.grace_ms / 1000)
        verdict = await rig.check()
        await rig.host.check_empty()
        return trio.current_time(), verdict.reached


def gather_crowd(rig: Rig[Host], rng: random.Random, nursery: trio.Nursery) -> Crowd:
    leaves_at = rig.now() + TURNS * rig.host.settings.turn_limit_ms
    faults = {act: n for act, n in mischief.NETWORK_FAULTS.items() if rng.random() < 0.7}
    crowd = Crowd(rig, leaves_at, faults, novelty=rng.choice((0, 0.2, 0.4, 0.4)))
    for name in "abcdef"[: rng.randint(2, 6)]:
        mischievous = rng.choice((0.05, 0.3, 0.5))
        own_rng = random.Random(rng.random())
        nursery.start_soon(Player(crowd, name, own_rng, _weather(rng), mischievous).play)
    return crowd


def _weather(rng: random.Random) -> Weather:
    return Weather(
        delay_ms=rng.choice((0, 5, 40, 150)),
        jitter_ms=rng.choice((0, 0, 20, 100)),
        split_chance=rng.choice((0, 0, 0.2)),
        window_bytes=rng.choices((300, 64 * 1024), (1, 7))[0],
    )


async def _restart(host: LoneHost, rng: random.Random) -> None:
    await trio.sleep(rng.choice((0, 2, 90)))
    await host.start(Words.draw(rng) if rng.random() < 0.2 else None)


async def _deploy(host: LoneHost, rng: random.Random) -> None:
    await host.stop()
    await _restart(host, rng)


async def _crash(host: LoneHost, rng: random.Random) -> None:
    await host.crash()
    await _restart(host, rng)


async def _upset_store(host: LoneHost, rng: random.Random) -> None:
    """With a crash in the middle, this is also a crash between a change and its commit."""
    crashes = rng.random() < 0.3
    async with rng.choice((host.store_busy, host.store_failing))():
        await trio.sleep(rng.uniform(0, 8))
        if crashes:
            await host.crash()
    if crashes:
        await _restart(host, rng)


async def operate(crowd: Crowd, rng: random.Random) -> None:
    host = crowd.rig.host
    await rng.choice((
        partial(host.order, orders.CLOSE_ROOM, crowd.codes[-1]),
        partial(host.order, orders.REMOVE_PROFILE, crowd.profile_ids[-1]),
        partial(host.revise, Words.draw(rng)),
    ))()  # fmt: skip


_MISHAPS = (_deploy, _crash, _upset_store, _upset_store)
