"""Choose and judge words: openings, moves, hints, reviews. All chance is the caller's `rng`."""

from noitu_trio.bots.levels import Level
from noitu_trio.bots.mind import Mind, Verdict
from noitu_trio.bots.review import Note, Review, Slip
from noitu_trio.bots.steps import finish

__all__ = ["Level", "Mind", "Note", "Review", "Slip", "Verdict", "finish"]
