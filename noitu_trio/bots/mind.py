"""All that the server works out about one lexicon."""

import random
from collections.abc import Iterator, Sequence, Set

import attrs

from noitu_trio.bots import hints
from noitu_trio.bots.levels import CHARACTERS, Level
from noitu_trio.bots.master import MAX_THINKING_STEPS, think_as_master
from noitu_trio.bots.openings import Openings, fairest_words, master_openings, usual_openings
from noitu_trio.bots.position import UNKNOWN, Position, is_won
from noitu_trio.bots.review import Review, review
from noitu_trio.bots.search import solve
from noitu_trio.bots.steps import Shared, Steps, in_strides
from noitu_trio.bots.thinking import think_in_character
from noitu_trio.lexicon import Lexicon, Word


@attrs.frozen
class Verdict:
    """A proved result for the player to move."""

    won: bool
    words: int
    """The most words that the loser can make the game last."""


class Mind:
    """Openings, moves, hints and reviews. None of them is ever a vulgar word.

    Syllables and words are keys. *used* holds the chain's, and must not change between steps.
    A mind is for one thread.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._start = Shared(Position.of(lexicon))
        fairest = Shared(fairest_words(lexicon))
        self._openings = Shared(usual_openings(lexicon, fairest))
        self._master_openings = Shared(master_openings(fairest, self._start))

    def prepare(self) -> Steps[None]:
        """Work out, in short steps, whatever a later call would otherwise stop for."""
        yield from in_strides(self._openings.steps())
        yield from in_strides(self._master_openings.steps())  # These need the solver too.

    @property
    def openings(self) -> Openings:
        return self._openings.result()

    @property
    def master_openings(self) -> Openings:
        return self._master_openings.result()

    def opening(self, rng: random.Random, level: Level | None) -> Word:
        """Return a word to start on, against *level* or between people."""
        return (self.master_openings if level is Level.MASTER else self.openings).draw(rng)

    def think(
        self, level: Level, syllable_key: str, used: Set[str], rng: random.Random
    ) -> Iterator[Word | None]:
        """Yield the best word so far after each step of work, and at least once.

        The last value is the move; None means that the level knows no answer. A caller that runs
        out of time may play any earlier value.
        """
        if level is Level.MASTER:
            return think_as_master(self._start, self.lexicon, syllable_key, used, rng)
        return think_in_character(CHARACTERS[level], self.lexicon, syllable_key, used, rng)

    def solve(
        self, syllable_key: str, used: Set[str], search_steps: int = MAX_THINKING_STEPS
    ) -> Steps[Verdict | None]:
        """Return the result of best play between two, or None if it is not proved."""
        position = yield from (yield from self._start.steps()).without(used)
        length = yield from solve(position, position.links.number(syllable_key), search_steps)
        return None if length == UNKNOWN else Verdict(is_won(length), length)

    def familiar_answers(self, syllable_key: str, used: Set[str]) -> list[Word]:
        """Return the few commonest answers that are left."""
        return hints.familiar_answers(self.lexicon, syllable_key, used)

    def hint(self, syllable_key: str, used: Set[str]) -> Word | None:
        """Return one familiar answer, if any is left; where it can, one that is not fatal."""
        return hints.choose_hint(self.lexicon, syllable_key, used)

    def review(self, chain: Sequence[str], unanswered: bool) -> Steps[Review]:
        """Analyse a game of two, in short steps.

        *chain* holds its words, the opening first; the lexicon need not have them. *unanswered*
        says that the player to act at the end failed to answer.
        """
        return in_strides(review(self._start, self.lexicon, chain, unanswered))
