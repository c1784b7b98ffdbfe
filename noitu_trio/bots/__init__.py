"""Choose words: a bot's move and a game's opening. All chance comes from the caller's `rng`."""

from noitu_trio.bots.levels import Level
from noitu_trio.bots.mind import Mind
from noitu_trio.bots.openings import Openings
from noitu_trio.bots.review import Note, Review, Slip
from noitu_trio.bots.thinking import think

__all__ = ["Level", "Mind", "Note", "Openings", "Review", "Slip", "think"]
