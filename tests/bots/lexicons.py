"""Small lexicons to think on, and the truth about them by brute force."""

import functools
import itertools
import math

from hypothesis import strategies as st

from noitu_trio.bots import Mind
from noitu_trio.lexicon import Lexicon


def mind_of(words, vulgar=()):
    return Mind(Lexicon({word: word for word in words}, {}, vulgar_list=set(vulgar)))


def filler(count):
    """Return words that link to nothing, to push the ones after them down the order."""
    return [f"x{number} z" for number in range(count)]


def path(*syllables):
    return [f"{first} {last}" for first, last in itertools.pairwise(syllables)]


def random_mind(rng, vulgar_share=0.0):
    """Draw up to 16 words on a few syllables, so that loops, pairs and parallels abound."""
    syllables = "abcdefgh"[: rng.randint(2, 8)]
    words = [
        f"{rng.choice(syllables)} m{number} {rng.choice(syllables)}"
        for number in range(rng.randint(1, 8 + len(syllables)))
    ]
    return mind_of(words, [word for word in words if rng.random() < vulgar_share])


def brute_force(lexicon):
    """Return how many words a win and a loss take at best; infinity if it cannot be forced.

    Only the loser may play vulgar words.
    """

    @functools.cache
    def win(syllable, used):
        words = lexicon.offers(syllable, used)
        return min((1 + loss(word.last, used | {word.key}) for word in words), default=math.inf)

    @functools.cache
    def loss(syllable, used):
        words = lexicon.unused(syllable, used)
        return max((1 + win(word.last, used | {word.key}) for word in words), default=0)

    return win, loss


_syllables = st.sampled_from("abcde")
_words = st.lists(_syllables, min_size=2, max_size=3).map(" ".join)
small_minds = st.builds(
    mind_of, st.lists(_words, min_size=1, max_size=25, unique=True), st.sets(_words, max_size=8)
)
