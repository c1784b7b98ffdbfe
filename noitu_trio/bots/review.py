"""What a finished game of two could have been."""

import enum
from collections.abc import Generator, Sequence

import attrs

from noitu_trio.lexicon import Lexicon, Word

MAX_TURNS_REVIEWED = 120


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


def find_notes(
    lexicon: Lexicon, chain: Sequence[str], unanswered: bool
) -> Generator[None, None, list[Note]]:
    def ends_game(word: Word) -> bool:
        return all(answer is word for answer in lexicon.unused(word.last, used))

    notes = []
    moves = range(len(chain) - 1 + unanswered)[-MAX_TURNS_REVIEWED:]
    for move in moves:
        used = set(chain[: move + 1])
        wins = list(filter(ends_game, lexicon.offers(chain[move].rpartition(" ")[2], used)))
        if wins and not any(word.key in chain[move + 1 : move + 2] for word in wins):
            notes.append(Note(move, Slip.MISSED, wins[0].spelling, 1))
        yield
    return notes
