"""Long work as a generator of short steps, which a caller can pause or drop between any two."""

from collections.abc import Generator
from typing import Generic, TypeAlias, TypeVar, cast

T = TypeVar("T")

Steps: TypeAlias = Generator[None, None, T]

WORK_PER_STEP = 4_000
"""About a quarter of a millisecond. A unit of work is about the time to look at one word."""
STEPS_PER_STRIDE = 4


class Meter:
    """Cuts work into steps by counting it and not by the clock, so that a seed repeats."""

    def __init__(self) -> None:
        self._work = 0

    def fills_step(self, work: int) -> bool:
        """Count *work*, and return whether it is time to yield."""
        self._work += work
        if self._work < WORK_PER_STEP:
            return False
        self._work = 0
        return True


class Shared(Generic[T]):
    """Work that is done once, by whichever callers want its result first."""

    def __init__(self, steps: Steps[T]) -> None:
        self._results: list[T] = []
        self._steps = self._keeping_result(steps)

    def steps(self) -> Steps[T]:
        """Do what is left of the work."""
        for _ in self._steps:  # With `yield from`, a caller that gave up would end it for all.
            yield
        return self._results[0]

    def result(self) -> T:
        return finish(self.steps())

    def _keeping_result(self, steps: Steps[T]) -> Steps[None]:
        self._results.append((yield from steps))


def in_strides(steps: Steps[T]) -> Steps[T]:
    """Take *steps* a few at a time, for work that must queue behind every bot after each."""
    while True:
        try:
            for _ in range(STEPS_PER_STRIDE):
                next(steps)
        except StopIteration as end:
            return cast("T", end.value)
        yield


def finish(steps: Steps[T]) -> T:
    """Take all the steps at once, and return their result."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return cast("T", end.value)
