"""Choosing words that keep a game going."""

import itertools
import random

from noitu_trio.lexicon import Lexicon, Word
from noitu_trio.lexicon.spelling import word_key


class Chain:
    """The words of one game."""

    def __init__(self, lexicon: Lexicon, opening: str) -> None:
        self._lexicon = lexicon
        self._used: set[str] = set()
        self._syllable = ""
        self.add(word_key(opening))

    def __len__(self) -> int:
        return len(self._used)

    def add(self, key: str) -> None:
        self._used.add(key)
        self._syllable = key.rpartition(" ")[2]

    def choose(self, rng: random.Random) -> Word | None:
        """Return some answer, if possible one that has an answer too, or None at a dead end."""
        answers = self._lexicon.answers(self._syllable)
        start, killing = int(rng.random() * len(answers)), None
        for word in itertools.chain(answers[start:], answers[:start]):
            if word.key not in self._used:
                if self._lexicon.answers(word.last):
                    return word
                killing = word
        return killing
