"""The words of a game as a graph: syllables are its nodes, and each word is an edge."""

import hashlib
from collections import defaultdict
from collections.abc import (
    Container,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
    Set,
)
from itertools import count
from sys import intern

import msgspec

from noitu_trio.lexicon.keystrokes import spells, spells_syllable
from noitu_trio.lexicon.senses import Glosses, Sense, merged_senses
from noitu_trio.lexicon.spelling import without_diacritics
from noitu_trio.lexicon.vulgar import vulgar_among

COMMON_WORDS = 8_000
"""A word is common if its rank is below this."""


# Hidden from the garbage collector, which would stop every game to walk them all.
class Word(msgspec.Struct, frozen=True, order=True, gc=False):
    """A playable word."""

    spelling: str
    """As shown to players: lower case, with one space between syllables."""
    key: str
    first: str
    """The key of its first syllable."""
    last: str
    """The key of its last syllable."""
    rank: int
    """Its place in the order of commonness, from 0. Not an index: a removed word leaves a gap."""


class Lexicon:
    """An unchanging set of words, in order of commonness, with their senses.

    Every word and syllable that a method takes is a key: see `word_key`.
    """

    def __init__(
        self,
        spellings: Mapping[str, str],
        senses: Mapping[str, str],
        source: str = "",
        vulgar_list: Set[str] = frozenset(),
    ) -> None:
        """Take *spellings*, commonest first, and *senses*, which credit *source*, by word key.

        *vulgar_list* holds words, and lone syllables that mark each word that has them.
        """
        self.words: Sequence[Word] = ranked(spellings, 0)
        self.version = version_of(spellings.values())
        self.vulgar = frozenset(vulgar_among(spellings, vulgar_list))
        self._vulgar_list = vulgar_list
        self._glossaries = [(senses, source)]
        self._by_key = dict(zip(spellings, self.words, strict=True))
        self._by_first: dict[str, list[Word]] = defaultdict(list)
        for word in self.words:
            self._by_first[word.first].append(word)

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

    def is_playable(self) -> bool:
        """Return whether a game has a word to open on."""
        return any(word.key not in self.vulgar and self.has_answer(word) for word in self.words)

    def senses(self, key: str) -> Sequence[Sense]:
        """Return up to five senses of the word with *key*, those of the latest layer first."""
        return merged_senses(self.glosses(key))

    def glosses(self, key: str) -> Glosses:
        """Return what `senses` reads, which a cache can keep without keeping the lexicon."""
        found: Glosses = ()
        for glossary, source in self._glossaries:
            if cells := glossary.get(key):
                found += ((cells, source),)
        return found

    def suggestion(self, typed_key: str, syllable_key: str, used: Container[str]) -> Word | None:
        """Return the unused answer that *typed_key* must have meant, unless it is vulgar.

        That is the only answer, used or not, that differs by diacritics alone, or else the only
        unused one that it spells in Telex or VNI.
        """
        bare = without_diacritics(typed_key)
        bare_last, typed_last = bare.rpartition(" ")[2], typed_key.rpartition(" ")[2]
        # Each first test only saves time: syllables are few enough to stay in the caches.
        fitting = [
            word
            for word in self.answers(syllable_key)
            if without_diacritics(word.last) == bare_last and without_diacritics(word.key) == bare
        ] or [
            word
            for word in self.unused(syllable_key, used)
            if spells_syllable(typed_last, word.last) and spells(typed_key, word.key)
        ]
        if len(fitting) != 1 or fitting[0].key in used or fitting[0].key in self.vulgar:
            return None
        return fitting[0]


def ranked(spellings: Mapping[str, str], first_rank: int) -> list[Word]:
    firsts = [intern(key.partition(" ")[0]) for key in spellings]
    lasts = [intern(key.rpartition(" ")[2]) for key in spellings]
    return list(map(Word, spellings.values(), spellings, firsts, lasts, count(first_rank)))


def version_of(lines: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:12]
