"""A room's nursery and the cancel scopes in it.

A scope decides nothing. It only wakes the room, which then runs whatever its state says is due,
so that timers which fall on one instant have one order however trio schedules their tasks.
"""

from collections.abc import Awaitable, Callable, Hashable, Mapping

import trio

from noitu_trio.rooms.outside import Outside

# When a wait ends, and what to do meanwhile.
Wait = tuple[int, Callable[[], Awaitable[None]] | None]


class Alarms:
    __slots__ = ("_clock", "_nursery", "_outside", "_scopes", "_wake")

    def __init__(self, outside: Outside, wake: Callable[[], object]) -> None:
        self._outside = outside
        self._wake = wake
        self._nursery: trio.Nursery | None = None
        self._clock = trio.CancelScope()
        self._scopes: dict[Hashable, trio.CancelScope] = {}

    async def run(self) -> None:
        """Wake the room once now, and then at the end of each wait, until stopped."""
        async with trio.open_nursery() as nursery:
            self._nursery = nursery
            try:
                while True:
                    with trio.CancelScope() as self._clock:
                        self._wake()
                        await trio.sleep_forever()
            finally:
                self._nursery = None

    def set(self, clock: int | None, waits: Mapping[Hashable, Wait]) -> None:
        """Set the clock of the turn or the idle lobby, and have a scope for just these *waits*."""
        if self._nursery is None:
            return
        # A word only puts the deadline off, so it leaves the scope alone: one that fires early
        # finds nothing due, and its task makes a fresh one and asks again.
        deadline = float("inf") if clock is None else self._outside.instant(clock)
        if deadline < self._clock.deadline:
            self._clock.deadline = deadline
        if not waits and not self._scopes:
            return
        for name in [name for name in self._scopes if name not in waits]:
            self._scopes.pop(name).cancel()
        for name, (until, work) in waits.items():
            if name not in self._scopes:
                scope = self._scopes[name] = trio.CancelScope(deadline=self._outside.instant(until))
                self._nursery.start_soon(self._wait, name, scope, work)

    def stop(self) -> None:
        self._wake = lambda: None  # Or the room and its alarms would keep each other in memory.
        if self._nursery:
            self._nursery.cancel_scope.cancel()

    async def _wait(
        self, name: Hashable, scope: trio.CancelScope, work: Callable[[], Awaitable[None]] | None
    ) -> None:
        with scope:
            if work:
                await work()
            await trio.sleep_forever()
        await trio.lowlevel.checkpoint_if_cancelled()
        if self._scopes.get(name) is scope:
            del self._scopes[name]  # So that it is set again, should the clock have been put back.
        self._wake()
