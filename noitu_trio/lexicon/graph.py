"""The words of a game as a graph: syllables are its nodes, and each word is an edge."""

import hashlib
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from sys import intern
from typing import NamedTuple

from noitu_trio.lexicon.senses import Sense, parse_senses
from noitu_trio.lexicon.spelling import without_diacritics

COMMON_WORDS = 8_000
"""A word is common if its rank is below this."""


class Word(NamedTuple):
    """A playable word."""

    spelling: str
    """As shown to players: lower case, with one space between syllables."""
    key: str
    first: str
    """The key of its first syllable."""
    last: str
    """The key of its last syllable."""
    rank: int
    """Its place in the order of commonness, from 0."""


class Lexicon:
    """An unchanging set of words, in order of commonness, with their senses.

    Every word and syllable that a method takes is a key: see `word_key`.
    """

    def __init__(self, spellings: Mapping[str, str], senses: Mapping[str, Sequence[str]]) -> None:
        """Both are by word key: *spellings* commonest first, *senses* as cells of a word file."""
        self.words: Sequence[Word] = [
            Word(spelling, key, intern(key.partition(" ")[0]), intern(key.rpartition(" ")[2]), rank)
            for rank, (key, spelling) in enumerate(spellings.items())
        ]
        self.version = hashlib.sha256("\n".join(spellings.values()).encode()).hexdigest()[:12]
        self._by_key = dict(zip(spellings, self.words, strict=True))
        self._by_first: dict[str, list[Word]] = defaultdict(list)
        for word in self.words:
            self._by_first[word.first].append(word)
        self._sense_cells = senses
        self.vulgar: frozenset[str] = frozenset()

    def find(self, key: str) -> Word | None:
        """Return the word with *key*, if there is one."""
        return self._by_key.get(key)

    def answers(self, syllable_key: str) -> Sequence[Word]:
        """Return all words that start on the syllable, commonest first."""
        return self._by_first.get(syllable_key, ())

    def unused(self, syllable_key: str, used: Container[str]) -> Iterator[Word]:
        """Yield the answers to the syllable whose keys are not in *used*, commonest first."""
        return (word for word in self.answers(syllable_key) if word.key not in used)

    def offers(self, syllable_key: str, used: Container[str]) -> Iterator[Word]:
        """Yield those of `unused` that the server itself may say: all but the vulgar ones."""
        return (word for word in self.unused(syllable_key, used) if word.key not in self.vulgar)

    def has_answer(self, word: Word) -> bool:
        """Return whether another word can follow *word*."""
        return any(self.unused(word.last, (word.key,)))

    def senses(self, key: str) -> Sequence[Sense]:
        """Return up to five senses of the word with *key*; none if there is no such word."""
        cells = self._sense_cells.get(key)
        return parse_senses(cells) if cells else ()

    def suggestion(self, typed_key: str, syllable_key: str, used: Container[str]) -> Word | None:
        """Return the answer that differs from *typed_key* by diacritics alone.

        There is none if it is used, or if a second answer, used or not, fits as well.
        """
        bare = without_diacritics(typed_key)
        bare_last = bare.rpartition(" ")[2]
        fitting = [
            word
            for word in self.answers(syllable_key)
            # The first test only saves time: syllables are few enough to stay in the cache.
            if without_diacritics(word.last) == bare_last and without_diacritics(word.key) == bare
        ]
        return fitting[0] if len(fitting) == 1 and fitting[0].key not in used else None
