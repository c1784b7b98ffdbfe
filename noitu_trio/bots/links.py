"""A lexicon as the solver sees it: numbered syllables, with opposite words set against each other.

Opposite words (a b, b a) never change who wins. Whoever wins without them answers one with the
other, which brings back the same position. They only make the game longer.
"""

from collections import Counter
from typing import NamedTuple, Self, TypeAlias

import attrs

from noitu_trio.bots.steps import Meter, Steps
from noitu_trio.lexicon import Lexicon, Word

Table: TypeAlias = list[tuple[int, ...]]
"""For each syllable, the other end of each of its words of some kind."""

NOWHERE = 0
"""The number of any syllable that no word starts or ends on."""


class Move(NamedTuple):
    """A word, reduced to what tells it from others in play."""

    first: int
    last: int
    vulgar: bool = False


@attrs.frozen(eq=False)
class Links:
    """The words that are left. Each is an exit, half of a pair, or a loop."""

    lexicon: Lexicon
    numbers: dict[str, int]
    exits: Table
    entries: Table
    """The exits again, by where they lead."""
    vulgar: Table
    """The exits that a winner may not count on. A vulgar word is always an exit."""
    pairs: Table
    loops: list[int]

    def number(self, syllable_key: str) -> int:
        return self.numbers.get(syllable_key, NOWHERE)

    def move(self, word: Word) -> Move:
        vulgar = word.key in self.lexicon.vulgar
        return Move(self.numbers[word.first], self.numbers[word.last], vulgar)

    def has_decent_exit(self, first: int, last: int) -> bool:
        return last in self.exits[first] and self.is_decent(first, last)

    def is_decent(self, first: int, last: int) -> bool:
        """Return whether an exit that is known to be there can be taken without a vulgar word."""
        vulgar = self.vulgar[first]
        return last not in vulgar or self.exits[first].count(last) > vulgar.count(last)

    def copy(self) -> Self:
        return attrs.evolve(
            self,
            exits=self.exits.copy(),
            entries=self.entries.copy(),
            vulgar=self.vulgar.copy(),
            pairs=self.pairs.copy(),
            loops=self.loops.copy(),
        )


def link(lexicon: Lexicon) -> Steps[Links]:
    """Return the links of all the words."""
    meter = Meter()
    numbers = {"": NOWHERE}
    for word in lexicon.words:
        numbers.setdefault(word.first, len(numbers))
        numbers.setdefault(word.last, len(numbers))
        if meter.fills_step(3):
            yield
    empty: Table = [()] * len(numbers)
    links = Links(lexicon, numbers, empty, empty, empty, empty, [0] * len(numbers)).copy()

    arrivals: list[list[int]] = [[] for _ in numbers]
    for syllable_key, first in numbers.items():
        departures = []
        for word in lexicon.answers(syllable_key):
            last = numbers[word.last]
            if word.key in lexicon.vulgar:
                links.vulgar[first] += (last,)
                links.entries[last] += (first,)
            elif last == first:
                links.loops[first] += 1
            else:
                departures.append(last)
                arrivals[last].append(first)
            if meter.fills_step(6):
                yield
        links.exits[first] = tuple(departures)

    for syllable in numbers.values():
        leaving, arriving = Counter(links.exits[syllable]), Counter(arrivals[syllable])
        arrivals[syllable].clear()
        links.pairs[syllable] = tuple((leaving & arriving).elements())
        links.exits[syllable] = (*(leaving - arriving).elements(), *links.vulgar[syllable])
        links.entries[syllable] += tuple((arriving - leaving).elements())
        if meter.fills_step(100 + 6 * (len(leaving) + len(arriving))):
            yield
    return links
