"""One seed's run: draw its settings, players and faults, play it out, and check it."""

import json
import random
import traceback
from collections import Counter
from functools import partial

import attrs
import trio
from structlog.testing import capture_logs

from noitu_trio.simulation import mischief
from noitu_trio.simulation.crowd import Crowd
from noitu_trio.simulation.determinism import run_seeded
from noitu_trio.simulation.findings import CheckFailedError
from noitu_trio.simulation.host import Host
from noitu_trio.simulation.network import Weather
from noitu_trio.simulation.players import Player
from noitu_trio.simulation.rig import Rig, open_rig
from noitu_trio.simulation.trace import trace_lines
from noitu_trio.simulation.words import Words
from noitu_trio.storage import orders

LAST_MESSAGES = 12
_DOZE_MS = 660_000  # Longer than a lobby may idle.
_KEEPALIVE_S = 61


@attrs.frozen
class Failure:
    seed: int
    check: str
    detail: str
    last_messages: list[str]
    repeat: str


@attrs.define
class Run:
    seed: int
    simulated_seconds: float = 0
    reached: Counter[str] = attrs.Factory(Counter)
    failure: Failure | None = None
    trace: list[str] = attrs.Factory(list)


def simulate(seed: int, *, trace: bool = False) -> Run:
    """Run one seed. It goes the same way each time, in any process."""
    run, rigs = Run(seed), list[Rig]()
    fault: CheckFailedError | None = None
    with capture_logs():
        try:
            run_seeded(partial(_play_out, run, rigs), seed)
        except CheckFailedError as failed:
            fault = failed
        except Exception as error:  # noqa: BLE001 (it is the finding)
            fault = CheckFailedError("exception", "".join(traceback.format_exception(error)))
    if rigs and (trace or fault):
        run.trace = list(trace_lines(rigs[0].transcript(), seed))
    if fault:
        repeat = f"python -m noitu_trio simulate --seed {seed} --trace trace.jsonl"
        run.failure = Failure(
            seed, fault.check, fault.detail, _leading_to(fault, run.trace), repeat
        )
    return run


def _leading_to(fault: CheckFailedError, trace: list[str]) -> list[str]:
    def bears_on_it(line: str) -> bool:
        fields = json.loads(line)
        theirs = not fault.wires or {fields["sender"], fields["recipient"]} & set(fault.wires)
        return bool(theirs) and fields["timestamp"] <= fault.at

    return list(filter(bears_on_it, trace))[-LAST_MESSAGES:]


async def _play_out(run: Run, rigs: list[Rig]) -> None:
    rng = random.Random(run.seed)
    async with open_rig(
        seed=run.seed,
        words=Words.draw(rng),
        turn_limit_ms=rng.choice((1_000, 10_000, 30_000, 30_000, 60_000)),
        grace_ms=rng.choice((2_000, 10_000, 30_000, 30_000, 120_000)),
        drain_timeout_ms=rng.choice((0, 20_000)),
        max_rooms=rng.choice((2, 100, 100)),
    ) as rig:
        rigs.append(rig)
        settings = rig.host.settings
        length_ms = 12 * settings.turn_limit_ms
        faults = {act: n for act, n in mischief.NETWORK_FAULTS.items() if rng.random() < 0.7}
        crowd = Crowd(rig, rig.now() + length_ms, faults, novelty=rng.choice((0, 0.2, 0.4, 0.4)))
        async with trio.open_nursery() as nursery:
            for name in "abcdef"[: rng.randint(2, 6)]:
                mischievous = rng.choice((0.05, 0.3, 0.5))
                own_rng = random.Random(rng.random())
                nursery.start_soon(Player(crowd, name, own_rng, _weather(rng), mischievous).play)
            for _ in range(rng.choice((0, 0, 1, 3))):
                await trio.sleep(rng.uniform(0, length_ms / 3000))
                await rng.choice(_MISHAPS)(rig.host, rng)
                if rng.random() < 0.3:
                    await _operate(crowd, rng)
            if rng.random() < 0.1:
                await rig.sleep_until(crowd.leaves_at - settings.turn_limit_ms)
                crowd.dozes_until = rig.now() + _DOZE_MS
        # The slowest way out is a stalled line, then a silent one, then its seat's grace.
        await trio.sleep(2 * _KEEPALIVE_S + 2 * settings.grace_ms / 1000)
        run.simulated_seconds = trio.current_time()
        run.reached = (await rig.check()).reached
        await rig.host.check_empty()


def _weather(rng: random.Random) -> Weather:
    return Weather(
        delay_ms=rng.choice((0, 5, 40, 150)),
        jitter_ms=rng.choice((0, 0, 20, 100)),
        split_chance=rng.choice((0, 0, 0.2)),
        window_bytes=rng.choices((300, 64 * 1024), (1, 7))[0],
    )


async def _restart(host: Host, rng: random.Random) -> None:
    await trio.sleep(rng.choice((0, 2, 90)))
    await host.start(Words.draw(rng) if rng.random() < 0.2 else None)


async def _deploy(host: Host, rng: random.Random) -> None:
    await host.stop()
    await _restart(host, rng)


async def _crash(host: Host, rng: random.Random) -> None:
    await host.crash()
    await _restart(host, rng)


async def _upset_store(host: Host, rng: random.Random) -> None:
    """With a crash in the middle, this is also a crash between a change and its commit."""
    crashes = rng.random() < 0.3
    async with rng.choice((host.store_busy, host.store_failing))():
        await trio.sleep(rng.uniform(0, 8))
        if crashes:
            await host.crash()
    if crashes:
        await _restart(host, rng)


async def _operate(crowd: Crowd, rng: random.Random) -> None:
    host = crowd.rig.host
    await trio.sleep(rng.uniform(0, 20))
    await rng.choice((
        partial(host.order, orders.CLOSE_ROOM, crowd.codes[-1]),
        partial(host.order, orders.REMOVE_PROFILE, crowd.profile_ids[-1]),
        partial(host.revise, Words.draw(rng)),
    ))()  # fmt: skip


_MISHAPS = (_deploy, _crash, _upset_store, _upset_store)
