"""A lexicon with words added and removed, made in steps short enough to share an event loop."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from operator import attrgetter
from typing import NamedTuple, TypeVar

from noitu_trio.lexicon.graph import Lexicon, Word, ranked, version_of
from noitu_trio.lexicon.vulgar import vulgar_among

WORDS_PER_STEP = 1_000

T = TypeVar("T")


class Layer(NamedTuple):
    """Words to lay over a lexicon. Both tables are by word key."""

    senses: Mapping[str, str]
    """Every word, in order, with its senses as the cells of a word file's line, or ""."""
    spellings: Mapping[str, str]
    """Of the words that are not spelled as their keys."""
    source: str = ""
    """Whom its senses credit."""


class Revision(Lexicon):
    """A lexicon under layers of new words, which rank last, and without some removed ones.

    It shares all that it can with its base, so it is small to keep and quick to free. It is ready
    once `build` has run to its end.
    """

    def __init__(self, base: Lexicon, layers: Sequence[Layer], removed: Collection[str]) -> None:
        assert not isinstance(base, Revision)
        vars(self).update(vars(base))
        self._base = base
        self._layers = layers
        self._removed = removed
        self._changed: dict[str, Word | None] = {}
        self._next_rank = len(base.words)
        self._by_first = dict(self._by_first)
        self._glossaries = [(one.senses, one.source) for one in reversed(layers)] + self._glossaries
        self.words: list[Word] = []

    def find(self, key: str) -> Word | None:
        return self._changed[key] if key in self._changed else self._by_key.get(key)

    def build(self) -> Iterator[None]:
        """Yield after each short step."""
        yield from self._take_out(self._removed)
        for layer in self._layers:
            yield from self._take_in(layer, self._removed)

    def _take_out(self, removed: Collection[str]) -> Iterator[None]:
        for step in in_steps(self._base.words):
            self.words += [word for word in step if word.key not in removed] if removed else step
            yield
        for keys in in_steps(removed):
            for word in filter(None, map(self.find, keys)):
                answers = self._own_answers(word.first)
                del answers[bisect_left(answers, word.rank, key=attrgetter("rank"))]
                self._changed[word.key] = None
                self.version = version_of([self.version, "-", word.key])
            yield

    def _take_in(self, layer: Layer, removed: Collection[str]) -> Iterator[None]:
        for keys in in_steps(layer.senses):
            if new := {
                key: layer.spellings.get(key, key)
                for key in keys
                if not (key in self._by_key or key in self._changed or key in removed)
            }:
                for word in ranked(new, self._next_rank):
                    self.words.append(word)
                    self._own_answers(word.first).append(word)
                    self._changed[word.key] = word
                self._next_rank += len(new)
                self.version = version_of([self.version, *new.values()])
                self.vulgar |= vulgar_among(new, self._vulgar_list)
            yield

    def _own_answers(self, syllable_key: str) -> list[Word]:
        if (shared := self._base.answers(syllable_key)) is self.answers(syllable_key):
            self._by_first[syllable_key] = list(shared)
        return self._by_first[syllable_key]


def in_steps(items: Iterable[T], size: int = WORDS_PER_STEP) -> Iterator[list[T]]:
    rest = iter(items)
    while step := list(islice(rest, size)):
        yield step
