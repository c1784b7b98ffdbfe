"""Words: how they are cleaned, spelled, linked and explained. Knows nothing of games."""

from noitu_trio.lexicon.graph import COMMON_WORDS, Lexicon, Word
from noitu_trio.lexicon.loading import load_lexicon, parse_lexicon
from noitu_trio.lexicon.senses import Sense
from noitu_trio.lexicon.wordfile import WordFileError, export_lines

__all__ = [
    "COMMON_WORDS",
    "Lexicon",
    "Sense",
    "Word",
    "WordFileError",
    "export_lines",
    "load_lexicon",
    "parse_lexicon",
]
