"""Which words come to a person's mind first."""

import random

from noitu_trio.lexicon import Word

# A word of this rank is chosen half as often as the commonest.
HALF_FAMILIAR_RANK = 3_000


def whim(word: Word, rng: random.Random) -> float:
    """Draw a number. The highest falls on each word in proportion to its familiarity."""
    return -rng.expovariate(1 / (HALF_FAMILIAR_RANK + word.rank))
