"""Master's turn: the best word that the solver finds within a budget of steps."""

import itertools
import random
from collections.abc import Iterator, Set

from noitu_trio.bots.familiarity import whim
from noitu_trio.bots.options import best, candidates, glance, unproved, weigh
from noitu_trio.bots.position import Position
from noitu_trio.bots.steps import Shared, Steps
from noitu_trio.lexicon import Lexicon, Word

MAX_THINKING_STEPS = 160


def think_as_master(
    start: Shared[Position], lexicon: Lexicon, syllable_key: str, used: Set[str], rng: random.Random
) -> Iterator[Word | None]:
    """Yield the best word so far after each step. *start* is the position with no word used."""
    words = candidates(lexicon, syllable_key, used)
    words.sort(key=lambda word: whim(word, rng), reverse=True)
    if len(words) < 2:
        yield words[0] if words else None
        return
    for _ in start.steps():
        yield words[0]

    # Most proofs outlast a game's words, so a bot with no time for more still plays well.
    options = glance(start.result(), words)
    yield best(options).word

    def deliberate() -> Steps[None]:
        position = yield from start.result().without(used)
        options[:] = glance(position, words)
        # The last word that may not lose will be played, whatever more is learnt of it.
        yield from itertools.takewhile(
            lambda _: len(unproved(options)) > 1, weigh(position, options)
        )

    for _ in itertools.islice(deliberate(), MAX_THINKING_STEPS):
        yield best(options).word
    yield best(options).word
