"""What a stretch of load came to."""

from collections.abc import Iterator
from typing import Self

import attrs

from noitu_trio.lexicon.text import clean
from noitu_trio.load.plan import Plan
from noitu_trio.load.table import OUT_OF_SOCKETS
from noitu_trio.load.tally import Percentiles, Tally

MAX_CPU_SHARE = 0.9
# Timers fire up to a millisecond late on any machine, and a few mean nothing to a player.
HARMLESS_DELAY_MS = 5


@attrs.frozen(kw_only=True)
class Report:
    plan: Plan
    seconds: float
    players_playing: int
    """At the end."""
    moves_per_second: float
    games_finished: int
    players_come_per_second: float
    due_to_told_ms: Percentiles | None
    sent_to_told_ms: Percentiles | None
    own_delay_ms: Percentiles | None
    """From when a word could have been sent until this tool got round to it."""
    seating_ms: Percentiles | None
    """From a room's first connection to its first game."""
    errors: dict[str, int]
    own_cpu_share: float
    own_limit: str | None
    """Why the figures say more about this tool than about the server, if they do."""

    @classmethod
    def of(cls, plan: Plan, tally: Tally, playing: int, cpu_share: float) -> Self:
        seconds = tally.end - tally.start
        from_due, own_delay = tally.from_due.percentiles(), tally.own_delay.percentiles()
        limit = None
        if OUT_OF_SOCKETS in tally.errors:
            limit = "it could not open enough sockets"
        elif cpu_share > MAX_CPU_SHARE:
            limit = f"it used {cpu_share:.0%} of a core"
        elif from_due and own_delay and own_delay.p99 > max(HARMLESS_DELAY_MS, from_due.p99 / 3):
            limit = f"its own delay is {own_delay.p99:.0f} ms at p99"
        return cls(
            plan=plan,
            seconds=round(seconds, 3),
            players_playing=playing,
            moves_per_second=round(tally.moves / seconds, 1),
            games_finished=tally.games,
            players_come_per_second=round(tally.players_come / seconds, 1),
            due_to_told_ms=from_due,
            sent_to_told_ms=tally.from_sent.percentiles(),
            own_delay_ms=own_delay,
            seating_ms=tally.seating.percentiles(),
            errors=dict(tally.errors.most_common()),
            own_cpu_share=round(cpu_share, 3),
            own_limit=limit,
        )

    def lines(self) -> Iterator[str]:
        """Yield it as a table for a terminal."""
        plan = self.plan
        yield (
            f"{self.players_playing:,} of {plan.rooms * plan.seats:,} players in rooms of "
            f"{plan.seats}, a word in each every {plan.pace_s:g} s, for {self.seconds:g} s"
        )
        yield (
            f"{self.moves_per_second:,.1f} moves a second of {plan.rooms / plan.pace_s:,.1f} "
            f"planned; {self.games_finished:,} games finished; "
            f"{self.players_come_per_second:,.1f} players came a second"
        )
        yield f"\n{'ms':28}{'count':>10}{'p50':>10}{'p90':>10}{'p99':>10}{'max':>10}"
        for name, row in (
            ("word due to all seats told", self.due_to_told_ms),
            ("word sent to all seats told", self.sent_to_told_ms),
            ("this tool's own delay", self.own_delay_ms),
            ("seating a room", self.seating_ms),
        ):
            if row:
                times = "".join(f"{ms:10,.1f}" for ms in (row.p50, row.p90, row.p99, row.max))
                yield f"{name:28}{row.count:10,}{times}"
        yield "\nErrors:" if self.errors else "\nNo errors."
        for name, count in self.errors.items():
            yield f"{count:10,}  {clean(name)}"
        yield (
            f"This tool was itself the limit: {self.own_limit}."
            if self.own_limit
            else f"This tool kept up, on {self.own_cpu_share:.0%} of a core."
        )
