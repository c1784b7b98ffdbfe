"""All that the server works out about one lexicon."""

import random
from collections.abc import Iterator, Set

from noitu_trio.bots.levels import Level
from noitu_trio.bots.openings import Openings
from noitu_trio.bots.thinking import think
from noitu_trio.lexicon import Lexicon, Word


class Mind:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.openings = Openings(lexicon)

    def prepare(self) -> Iterator[None]:
        """Work out, in short steps, whatever a later call would otherwise stop for."""
        yield from ()

    def opening(self, rng: random.Random, level: Level | None) -> Word:
        """Return a word to start on, against *level* or between people."""
        return self.openings.draw(rng)

    def think(
        self, level: Level, syllable_key: str, used: Set[str], rng: random.Random
    ) -> Iterator[Word | None]:
        return think(level, self.lexicon, syllable_key, used, rng)
