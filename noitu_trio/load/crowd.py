"""All the tables together: seating them, and timing a stretch of their play."""

import contextlib
import gc
import ipaddress
import itertools
import random
import time
from collections.abc import AsyncIterator, Callable, Iterable

import trio

from noitu_trio.client import Client, connect
from noitu_trio.lexicon import Lexicon
from noitu_trio.load.plan import Plan
from noitu_trio.load.report import Report
from noitu_trio.load.table import CONNECTION_FAILURES, Table, describe
from noitu_trio.load.tally import Tally

MAX_ARRIVING_ROOMS = 50
# After this long, measuring starts without those who are still in line.
SEATING_S, SEATING_S_PER_PLAYER = 15, 0.005
LAST_ANSWERS_S = 5
_POLL_S = 0.1
# Set aside for benchmarks (RFC 2544). Each player claims one, to have limits of their own.
_ADDRESSES = ipaddress.ip_network("198.18.0.0/15")
_claimed = itertools.count()
# A collection would stop every player, so one comes only after hours of churn.
_GC_THRESHOLD_OBJECTS = 5_000_000

Track = Callable[[range], Iterable[int]]  # Passes the steps of a wait through a progress bar.


class LoadError(Exception):
    """There is nothing to measure."""


def next_address() -> str:
    return str(_ADDRESSES[next(_claimed) % _ADDRESSES.num_addresses])


def connect_apart(url: str) -> contextlib.AbstractAsyncContextManager[Client]:
    """Connect a client that claims an address of its own, and has no task."""
    return connect(url, headers={"X-Forwarded-For": next_address()}, read_ahead=False)


class Crowd:
    def __init__(self, url: str, plan: Plan, lexicon: Lexicon, rng: random.Random) -> None:
        self.plan = plan  # Its churn may be changed in play.
        self.lexicon = lexicon
        self.rng = rng
        self.door = trio.Semaphore(MAX_ARRIVING_ROOMS)
        self.tally = Tally(0, 0)
        self.resumed = 0  # Players, since the start.
        self.tables = [Table(self) for _ in range(plan.rooms)]
        self.url = url

    @property
    def playing(self) -> int:
        """How many players are in play now."""
        return sum(table.in_play for table in self.tables) * self.plan.seats

    async def dial(self, sockets: contextlib.AsyncExitStack) -> Client:
        """Connect one more player, for as long as *sockets* is open."""
        return await sockets.enter_async_context(connect_apart(self.url))

    async def gather(self, track: Track = iter) -> None:
        """Wait until each room has been seated or refused. Raise `LoadError` if none plays."""
        with trio.move_on_after(SEATING_S + self.plan.players * SEATING_S_PER_PLAYER):
            for number in track(range(len(self.tables))):
                if not self.tables[number].tried.is_set():  # Waiting would take a turn of the loop.
                    await self.tables[number].tried.wait()
        if not self.playing:
            [(reason, _)] = self.tally.errors.most_common(1) or [("no answer", 0)]
            raise LoadError(f"no game could start at {self.url}: {reason}")

    async def measure(self, seconds: float, track: Track = iter) -> Report:
        """Time the words due in the next *seconds*. The errors are all since the last report."""
        start, cpu_before = trio.current_time(), time.process_time()
        tally = self.tally = Tally(start, start + seconds, self.tally.errors)
        for second in track(range(1, int(seconds) + 1)):
            await trio.sleep_until(start + second)
        await trio.sleep_until(tally.end)
        cpu_share = (time.process_time() - cpu_before) / seconds
        await trio.sleep(_POLL_S)  # So that looking over the tables holds up no timed word.
        with trio.move_on_after(LAST_ANSWERS_S):
            while any(table.due < tally.end for table in self.tables):  # noqa: ASYNC110 (cheapest)
                await trio.sleep(_POLL_S)
        for table in self.tables:
            tally.note_unanswered(table.due, self.plan.pace_s)
        self.tally = Tally(0, 0)
        return Report.of(self.plan, tally, self.playing, cpu_share)


@contextlib.asynccontextmanager
async def open_crowd(
    url: str, plan: Plan, lexicon: Lexicon, rng: random.Random
) -> AsyncIterator[Crowd]:
    """Play at *url* until the block ends. Raises `LoadError`, bare, if nobody can connect."""
    crowd = Crowd(url, plan, lexicon, rng)
    try:
        async with contextlib.AsyncExitStack() as probe:
            await crowd.dial(probe)
    except CONNECTION_FAILURES as failure:
        raise LoadError(f"cannot connect to {url}: {describe(failure)}") from None
    thresholds = gc.get_threshold()
    gc.set_threshold(_GC_THRESHOLD_OBJECTS)
    try:
        async with trio.open_nursery() as nursery:
            for table in crowd.tables:
                nursery.start_soon(table.run)
            yield crowd
            nursery.cancel_scope.cancel()
    except BaseExceptionGroup as group:
        raise group.exceptions[0] if len(group.exceptions) == 1 else group from None
    finally:
        gc.set_threshold(*thresholds)
