"""Those who play a game, and what they do in it."""

import enum

import attrs

from noitu_trio.rules.events import WordPlayed
from noitu_trio.rules.scoring import Score
from noitu_trio.rules.values import Look, WordFacts

BOT_SEAT = "bot"
BOT_NAME = "Máy"


class EndReason(enum.StrEnum):
    """Why a player is out, as the table is told it."""

    TIMEOUT = enum.auto()
    NO_LEGAL_MOVE = enum.auto()
    OPPONENT_LEFT = enum.auto()
    RESIGNED = enum.auto()
    REMOVED = enum.auto()


@attrs.define(eq=False)
class Contestant:
    seat: str
    name: str
    look: Look | None
    lives: int
    points: int = 0
    out: EndReason | None = None
    connected: bool = True
    proposed_end: bool = False


@attrs.define(eq=False)
class Move:
    played: WordPlayed
    score: Score
    took_ms: int
    hinted: bool
    voted: bool


@attrs.frozen
class FreshStart:
    opening: WordFacts
    seat: str  # Whose failure led to it.
    reason: EndReason
