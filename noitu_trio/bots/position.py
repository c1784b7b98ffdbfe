"""What can be proved about every syllable by working back from the dead ends.

A syllable is won if a decent exit leads to a lost one. It is cornered if all its exits lead to won
ones: then it is lost, unless an odd number of loops hands it to the other player. Each proof rests
only on earlier ones, so the winner's way never needs a word twice.

A proof is kept as a *length*: the most words that the game can last from there, against the best
defence. It is odd if the player to move wins. When words are played, only the proofs that rested on
them are made again.
"""

import heapq
from collections.abc import Iterable
from typing import Any, Self

from noitu_trio.bots.links import Links, Move, Table, link
from noitu_trio.bots.steps import Meter, Steps
from noitu_trio.lexicon import Lexicon

UNKNOWN = 1 << 28
"""The length of what is not proved: longer than any game, and no win."""


def is_won(length: int) -> bool:
    return length & 1 == 1


def is_lost(length: int) -> bool:
    return length & 1 == 0 and length != UNKNOWN


def one_word_longer(length: int) -> int:
    return min(length + 1, UNKNOWN)


class Position:
    """The words that are left, and the proof of each syllable, were it the one to answer."""

    def __init__(self, links: Links, lengths: list[int], hopes: list[int]) -> None:
        self.links = links
        self.lengths = lengths
        self.hopes = hopes
        """How many of a syllable's exits lead to no won one; not counted on once it is proved."""
        self.meter = Meter()
        self._trail: list[tuple[list[Any], int, Any]] = []  # Each write, and what it replaced.

    @classmethod
    def of(cls, lexicon: Lexicon) -> Steps[Self]:
        """Return the position in which no word is used."""
        links = yield from link(lexicon)
        count = len(links.numbers)
        position = cls(links, [UNKNOWN] * count, [0] * count)
        yield from position._for_good(position._prove(range(count)))
        return position

    def without(self, used: Iterable[str]) -> Steps[Self]:
        """Return a new position, without the words that have these keys."""
        position = type(self)(self.links.copy(), self.lengths.copy(), self.hopes.copy())
        position.meter.fills_step(len(self.lengths) // 5)
        yield from position.spend(used)
        return position

    def spend(self, used: Iterable[str]) -> Steps[None]:
        """Take out for good the words that have these keys. The lexicon need not have them."""
        words = filter(None, map(self.links.lexicon.find, sorted(used)))
        return self._for_good(self.play(map(self.links.move, words)))

    def play(self, moves: Iterable[Move]) -> Steps[None]:
        """Take words out, until `undo`."""
        doubted: dict[int, None] = {}
        for move in moves:
            yield from self._doubt(self._remove(move), doubted)
            if self.meter.fills_step(80):
                yield
        yield from self._prove(doubted)

    def try_out(self, move: Move) -> Steps[tuple[int, int]]:
        """Return the length of the syllable that *move* would leave, and its hopes and loops."""
        mark, last = self.mark(), move.last
        yield from self.play([move])
        outcome = self.lengths[last], self.hopes[last] + self.links.loops[last]
        self.undo(mark)
        return outcome

    def mark(self) -> int:
        return len(self._trail)

    def undo(self, mark: int) -> None:
        """Go back to how things stood at *mark*, even from the middle of a `play`."""
        for table, syllable, value in reversed(self._trail[mark:]):
            table[syllable] = value
        del self._trail[mark:]

    def hopeful_exits(self, syllable: int) -> list[int]:
        lengths = self.lengths
        return [last for last in self.links.exits[syllable] if not lengths[last] & 1]

    def is_won_outright(self, syllable: int) -> bool:
        """Return whether it is won by an exit, and so stays won whichever word leads to it."""
        return is_won(self.lengths[syllable]) and self.hopes[syllable] > 0

    def resistance(self, syllable: int, searched: int = 0) -> int:
        """Return how long a loser lasts on *syllable*, if its loops and hopes last *searched*."""
        lengths = self.lengths
        exits = [lengths[last] + 1 for last in self.links.exits[syllable] if lengths[last] & 1]
        longest = max([searched, *exits])
        if not (pairs := self.links.pairs[syllable]):
            return longest
        # The winner answers half of a pair with the other half, or wins from where it leads.
        ways_on = [lengths[last] + 1 if self.is_won_outright(last) else UNKNOWN for last in pairs]
        return min(
            2 * answered + max(longest, way_on)
            for answered, way_on in enumerate([*sorted(ways_on, reverse=True), 0])
        )

    def _remove(self, move: Move) -> list[int]:
        """Take a word out of the links, and return the syllables whose proofs it may spoil."""
        links, (first, last, vulgar) = self.links, move
        changed = [first] if self._rests_on(first, self.lengths[last]) else []
        if vulgar:
            self._drop(links.vulgar, first, last)
        if vulgar or links.has_decent_exit(first, last):
            self._drop(links.exits, first, last)
            self._drop(links.entries, last, first)
        elif first == last:
            self._write(links.loops, first, links.loops[first] - 1)
        else:  # The other half of its pair becomes an exit.
            self._drop(links.pairs, first, last)
            self._drop(links.pairs, last, first)
            self._write(links.exits, last, (*links.exits[last], first))
            self._write(links.entries, first, (*links.entries[first], last))
            if not self.is_won_outright(last):
                changed.append(last)
        return changed

    def _rests_on(self, syllable: int, neighbour_length: int) -> bool:
        return self.lengths[syllable] == neighbour_length + 1 or not self.is_won_outright(syllable)

    def _doubt(self, syllables: list[int], doubted: dict[int, None]) -> Steps[None]:
        """Forget the proofs of *syllables* and all that rest on them, adding each to *doubted*."""
        while syllables:
            syllable = syllables.pop()
            doubted[syllable] = None
            if (length := self.lengths[syllable]) != UNKNOWN:
                self._write(self.lengths, syllable, UNKNOWN)
                neighbours = self.links.entries[syllable] + self.links.pairs[syllable]
                syllables += [first for first in neighbours if self._rests_on(first, length)]
                if self.meter.fills_step(15 + 4 * len(neighbours)):
                    yield

    def _prove(self, doubted: Iterable[int]) -> Steps[None]:
        """Prove what can be proved of *doubted* and what follows from it, shortest first."""
        proofs: list[tuple[int, int]] = []
        for syllable in doubted:
            if (length := self._examine(syllable)) != UNKNOWN:
                heapq.heappush(proofs, (length, syllable))
            pairs = 0 if self.hopes[syllable] else len(self.links.pairs[syllable])
            if self.meter.fills_step(25 + len(self.links.exits[syllable]) // 2 + 2 * pairs):
                yield
        while proofs:
            length, syllable = heapq.heappop(proofs)
            if self.lengths[syllable] == UNKNOWN:
                self._write(self.lengths, syllable, length)
                for proof in self._consequences(syllable):
                    heapq.heappush(proofs, proof)
                    if self.meter.fills_step(30 + 2 * len(self.links.pairs[proof[1]])):
                        yield
                if self.meter.fills_step(25 + len(self.links.entries[syllable])):
                    yield

    def _examine(self, syllable: int) -> int:
        """Count the syllable's hopes afresh, and return the length that its exits prove."""
        hopeful = self.hopeful_exits(syllable)
        self._write(self.hopes, syllable, len(hopeful))
        if not hopeful:
            return self._cornered(syllable)
        best = UNKNOWN
        for last in hopeful:
            if self.lengths[last] < best and self.links.is_decent(syllable, last):
                best = self.lengths[last] + 1
        return best

    def _consequences(self, proved: int) -> Iterable[tuple[int, int]]:
        """Return the lengths and syllables that follow at once from a new proof."""
        links, lengths, hopes = self.links, self.lengths, self.hopes
        waiting = [first for first in links.entries[proved] if lengths[first] == UNKNOWN]
        if not lengths[proved] & 1:
            won = lengths[proved] + 1
            return [(won, first) for first in waiting if links.is_decent(first, proved)]
        for first in waiting:
            self._trail.append((hopes, first, hopes[first]))
            hopes[first] -= 1
        return (
            (self._cornered(first), first)
            for first in (*waiting, *links.pairs[proved])
            if not hopes[first] and lengths[first] == UNKNOWN
        )

    def _cornered(self, syllable: int) -> int:
        return self.resistance(syllable) + self.links.loops[syllable]

    def _for_good(self, steps: Steps[None]) -> Steps[None]:
        for _ in steps:
            self._trail.clear()
            yield
        self._trail.clear()

    def _drop(self, table: Table, syllable: int, other: int) -> None:
        row = table[syllable]
        place = row.index(other)
        self._write(table, syllable, row[:place] + row[place + 1 :])

    def _write(self, table: list[Any], syllable: int, value: object) -> None:
        self._trail.append((table, syllable, table[syllable]))
        table[syllable] = value
