"""All that the server works out about one lexicon."""

import itertools
import random
from collections.abc import Generator, Iterator, Sequence, Set

from noitu_trio.bots.levels import Level
from noitu_trio.bots.openings import Openings
from noitu_trio.bots.review import Review, find_notes
from noitu_trio.bots.thinking import think
from noitu_trio.lexicon import Lexicon, Word

FAMILIAR_ANSWERS = 5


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

    def familiar_answers(self, syllable_key: str, used: Set[str]) -> list[Word]:
        """Return the few commonest answers that are left."""
        return list(itertools.islice(self.lexicon.offers(syllable_key, used), FAMILIAR_ANSWERS))

    def hint(self, syllable_key: str, used: Set[str]) -> Word | None:
        """Return one familiar answer, if any is left."""
        return next(self.lexicon.offers(syllable_key, used), None)

    def review(self, chain: Sequence[str], unanswered: bool) -> Generator[None, None, Review]:
        """Analyse a game of two, in short steps. *chain* holds its keys, the opening first."""
        notes = yield from find_notes(self.lexicon, chain, unanswered)
        answers = self.familiar_answers(chain[-1].rpartition(" ")[2], set(chain))
        return Review(notes, [word.spelling for word in answers])
