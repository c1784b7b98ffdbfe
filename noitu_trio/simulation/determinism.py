"""One order of tasks for each seed."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import trio
import trio.testing
from trio._core import _run

T = TypeVar("T")


def run_seeded(main: Callable[[], Awaitable[T]], seed: int = 0) -> T:
    """Run *main* on a clock that jumps over every wait, with tasks ordered by *seed*."""
    # The mock clock alone is not enough, since trio shuffles tasks on purpose. Its switch for
    # that is private; pytest-trio uses the same one, and a test fails if it stops working.
    internals = vars(_run)
    before = internals["_ALLOW_DETERMINISTIC_SCHEDULING"]
    internals["_ALLOW_DETERMINISTIC_SCHEDULING"] = True
    internals["_r"].seed(seed)
    try:
        return trio.run(main, clock=trio.testing.MockClock(autojump_threshold=0))
    finally:
        internals["_ALLOW_DETERMINISTIC_SCHEDULING"] = before
