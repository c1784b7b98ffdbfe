"""What is counted while the load runs."""

import math
from collections import Counter

import attrs
import trio

_STEPS_PER_S = 100_000


@attrs.frozen
class Percentiles:
    """In milliseconds."""

    count: int
    p50: float
    p90: float
    p99: float
    max: float


class Timings:
    """Durations, each rounded up to 10 µs so that a long run needs little memory."""

    def __init__(self) -> None:
        self._counts: Counter[int] = Counter()

    def add(self, seconds: float) -> None:
        self._counts[math.ceil(round(seconds * _STEPS_PER_S, 3))] += 1

    def percentiles(self) -> Percentiles | None:
        """Return None if nothing was timed."""
        total, seen, found = self._counts.total(), 0, []
        ranks = [math.ceil(total * percent / 100) for percent in (100, 99, 90, 50)]
        for steps, count in sorted(self._counts.items()):
            seen += count
            while ranks and ranks[-1] <= seen:
                ranks.pop()
                found.append(steps * 1000 / _STEPS_PER_S)
        return Percentiles(total, *found) if total else None


@attrs.define
class Tally:
    """What happens from *start* to *end*. A word belongs to the time at which it was due."""

    start: float
    end: float
    errors: Counter[str] = attrs.Factory(Counter)
    moves: int = 0
    games: int = 0
    players_come: int = 0
    from_due: Timings = attrs.Factory(Timings)
    from_sent: Timings = attrs.Factory(Timings)
    own_delay: Timings = attrs.Factory(Timings)
    seating: Timings = attrs.Factory(Timings)

    def note_word(self, due: float, free: float, sent: float) -> None:
        """Note that all seats have just been told of a word that could have gone at *free*."""
        now = trio.current_time()
        self.moves += now < self.end
        if self.start <= due < self.end:
            self.from_due.add(now - due)
            self.from_sent.add(now - sent)
            self.own_delay.add(sent - max(due, free))

    def note_unanswered(self, due: float, pace_s: float) -> None:
        """Count each word that a room has owed since *due*, with its wait so far."""
        now = trio.current_time()
        while due < min(now, self.end):
            if due >= self.start:
                self.from_due.add(now - due)
                self.errors["word unanswered"] += 1
            due += pace_s

    def note_seating(self, began: float, players: int) -> None:
        if (now := trio.current_time()) < self.end:
            self.seating.add(now - began)
            self.players_come += players

    def note_game(self) -> None:
        self.games += trio.current_time() < self.end
