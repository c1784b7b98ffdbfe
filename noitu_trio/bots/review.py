"""What a finished game of two could have been."""

import enum
import itertools
from collections.abc import Sequence

import attrs

from noitu_trio.bots.hints import familiar_answers
from noitu_trio.bots.options import Option, best, candidates, glance, weigh
from noitu_trio.bots.position import Position, is_lost, is_won
from noitu_trio.bots.search import solve, within
from noitu_trio.bots.steps import Shared, Steps
from noitu_trio.lexicon import Lexicon

MAX_REVIEWED_TURNS = 100
MAX_SEARCH_STEPS = 8
MAX_REVIEW_STEPS = 3_000


class Slip(enum.StrEnum):
    MISSED = enum.auto()
    """The player had a proved win, and played something unproved, or nothing."""
    GIVEN_AWAY = enum.auto()
    """The word lets the other side force a win, and another was not proved to."""


@attrs.frozen
class Note:
    move: int
    """Counted from 0, without the opening. The turn on which the game ended comes last."""
    kind: Slip
    better: str
    """The spelling of the word to play instead."""
    wins_in: int | None
    """If `better` is a proved win: the most words that the game then lasts, itself included."""


@attrs.frozen
class Review:
    notes: Sequence[Note]
    answers: Sequence[str]
    """Familiar spellings that answer the last syllable."""


def review(
    start: Shared[Position], lexicon: Lexicon, chain: Sequence[str], unanswered: bool
) -> Steps[Review]:
    """Return the review of the game's last turns. *start* is the position with no word used."""
    notes: list[Note] = []
    noting = _note_turns((yield from start.steps()), chain, unanswered, notes)
    yield from itertools.islice(noting, MAX_REVIEW_STEPS)
    answers = familiar_answers(lexicon, _last_syllable(chain[-1]), set(chain))
    return Review(notes, [word.spelling for word in answers])


def _note_turns(
    start: Position, chain: Sequence[str], unanswered: bool, notes: list[Note]
) -> Steps[None]:
    moves = range(len(chain) - 1 + unanswered)[-MAX_REVIEWED_TURNS:]
    used = set(chain[: moves.start + 1])
    position = yield from start.without(used)
    for move in moves:
        option = yield from _best_option(position, _last_syllable(chain[move]), used)
        if move + 1 < len(chain):
            played = chain[move + 1]
            yield from position.spend({played} - used)
            used.add(played)
            slip = yield from _slip(position, option, _last_syllable(played))
        else:
            slip = Slip.MISSED if option and is_won(option.length) else None
        if option and slip:
            wins_in = option.length if is_won(option.length) else None
            notes.append(Note(move, slip, option.word.spelling, wins_in))
        yield


def _best_option(position: Position, syllable_key: str, used: set[str]) -> Steps[Option | None]:
    options = glance(position, candidates(position.links.lexicon, syllable_key, used))
    if not options:
        return None
    yield from within(MAX_SEARCH_STEPS, position, weigh(position, options))
    return best(options)


def _slip(position: Position, option: Option | None, left_key: str) -> Steps[Slip | None]:
    """Judge a word that was played in place of *option*, by the syllable that it left."""
    if option is None or is_lost(option.length) or option.word.last == left_key:
        return None
    reply = yield from solve(position, position.links.number(left_key), MAX_SEARCH_STEPS)
    if is_won(reply):
        return Slip.GIVEN_AWAY
    return Slip.MISSED if is_won(option.length) and not is_lost(reply) else None


def _last_syllable(key: str) -> str:
    return key.rpartition(" ")[2]
