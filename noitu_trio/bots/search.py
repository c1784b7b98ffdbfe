"""Proofs that working back cannot find, because they turn on which words get used on the way.

The search plays only between syllables that are not proved, and the position proves what follows
from each word. It looks for narrow proofs first: *room* is shared among a defender's choices and
shrinks a little with each of the attacker's, so forcing lines are followed far.
"""

import itertools
from collections.abc import Callable

from noitu_trio.bots.links import Move
from noitu_trio.bots.position import UNKNOWN, Position, is_lost, is_won, one_word_longer
from noitu_trio.bots.steps import Steps

ROOMS = tuple(3**power for power in range(1, 9))
"""The room of each round of a search. The last also limits its depth, to under 170 words."""
ROOM_KEPT = 0.9

Prover = Callable[[Position, int, float], Steps[int]]


def solve(position: Position, syllable: int, max_steps: int) -> Steps[int]:
    """Return the length of a proof for either side, or UNKNOWN if none is found in time."""
    if (length := position.lengths[syllable]) != UNKNOWN:
        return length

    def rounds() -> Steps[None]:
        nonlocal length
        for room, prover in itertools.product(ROOMS, (prove_win, prove_loss)):
            if (length := (yield from prover(position, syllable, room))) != UNKNOWN:
                return

    yield from within(max_steps, position, rounds())
    return length


def within(max_steps: int, position: Position, search: Steps[None]) -> Steps[None]:
    """Run a *search* for so many steps at most, and leave *position* as it was."""
    mark = position.mark()
    yield from itertools.islice(search, max_steps)
    position.undo(mark)


def prove_win(position: Position, syllable: int, room: float) -> Steps[int]:
    """Return the length of a win for the player to move, or UNKNOWN."""
    if (length := position.lengths[syllable]) != UNKNOWN:
        return length if is_won(length) else UNKNOWN
    room *= ROOM_KEPT
    for move in _moves(position, syllable):
        if position.hopes[move.last] > room:
            break
        if not move.vulgar:
            length = yield from after(position, move, prove_loss, room)
            if length != UNKNOWN:
                return length
    return UNKNOWN


def prove_loss(position: Position, syllable: int, room: float) -> Steps[int]:
    """Return the length of a loss for the player to move, or UNKNOWN."""
    if (length := position.lengths[syllable]) != UNKNOWN:
        return length if is_lost(length) else UNKNOWN
    moves = _moves(position, syllable)
    if len(moves) > room:
        return UNKNOWN
    longest = 0
    for move in moves:
        length = yield from after(position, move, prove_win, room / len(moves))
        if length == UNKNOWN:
            return UNKNOWN
        longest = max(longest, length)
    return position.resistance(syllable, longest)


def after(position: Position, move: Move, prover: Prover, room: float) -> Steps[int]:
    """Return the length that *prover* finds once *move* is played, counting the move itself."""
    mark = position.mark()
    yield from position.play([move])
    length = yield from prover(position, move.last, room)
    position.undo(mark)
    return one_word_longer(length)


def _moves(position: Position, syllable: int) -> list[Move]:
    """Return the moves that are not known to lose, those that leave the fewest hopes first."""
    links = position.links
    # Of parallel words a decent one is taken, which leaves less for the winner to count on.
    moves = [
        Move(syllable, last, vulgar=not links.is_decent(syllable, last))
        for last in dict.fromkeys(position.hopeful_exits(syllable))
    ]
    if links.loops[syllable]:
        moves.append(Move(syllable, syllable))
    return sorted(moves, key=lambda move: position.hopes[move.last])
