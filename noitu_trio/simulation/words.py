"""Small dictionaries, in which games soon meet used words and dead ends."""

import random
from collections.abc import Container, Iterable
from typing import Self

from noitu_trio.lexicon import parse_lexicon
from noitu_trio.rooms.wordbook import Wordbook

# Some differ by diacritics alone, so that a slip has one reading, or two.
SYLLABLES = ("an", "ăn", "bà", "cá", "cà", "dê", "đê", "em", "gà", "hè", "mơ", "sò", "tủ", "xôi")


def first(word: str) -> str:
    return word.partition(" ")[0]


def last(word: str) -> str:
    return word.rpartition(" ")[2]


class Words:
    """A word list, commonest first, in which each word has one spelling."""

    def __init__(self, words: Iterable[str]) -> None:
        self.all = dict.fromkeys(words)
        self._by_first: dict[str, list[str]] = {}
        for word in self.all:
            self._by_first.setdefault(first(word), []).append(word)

    @classmethod
    def every_pair(cls) -> Self:
        """Return words on which a game can run long."""
        return cls(f"{a} {b}" for a in SYLLABLES for b in SYLLABLES if a != b)

    @classmethod
    def draw(cls, rng: random.Random) -> Self:
        syllables = rng.sample(SYLLABLES, rng.randint(4, 10))
        words = [f"{syllables[0]} {syllables[1]}", f"{syllables[1]} {syllables[0]}"]
        for _ in range(rng.randint(10, 60)):
            middle = ["la"] * rng.choices((0, 1, 17), (20, 3, 1))[0]
            words.append(" ".join([rng.choice(syllables), *middle, rng.choice(syllables)]))
        rng.shuffle(words)
        return cls(words)

    def answers(self, syllable: str, used: Container[str] = ()) -> list[str]:
        return [word for word in self._by_first.get(syllable, ()) if word not in used]

    def gloss(self, word: str) -> str:
        """Return the word's one meaning, or nothing if it is not listed."""
        return f"nghĩa của {word}" if word in self.all else ""

    def wordbook(self) -> Wordbook:
        lines = (f"{word}\t{self.gloss(word)}" for word in self.all)
        return Wordbook.of(parse_lexicon("\n".join(["#@order commonness", *lines])))
