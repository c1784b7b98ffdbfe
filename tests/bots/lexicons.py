"""Small lexicons to think on."""

from hypothesis import strategies as st

from noitu_trio.lexicon import Lexicon


def lexicon_of(words):
    return Lexicon({word: word for word in words}, {})


def filler(count):
    """Return words that link to nothing, to push the ones after them down the order."""
    return [f"x{number} z" for number in range(count)]


_syllables = st.sampled_from("abcde")
_words = st.lists(_syllables, min_size=2, max_size=3).map(" ".join)
small_lexicons = st.lists(_words, min_size=1, max_size=25, unique=True).map(lexicon_of)
