"""What events are made of. Like them, these are the stored format."""

import enum

import attrs


@attrs.frozen
class WordFacts:
    """All that the rules need of the dictionary about one word, at the time that it is played."""

    spelling: str
    key: str
    answers: int  # How many words, used or not, start with its first syllable.
    dead_end: bool  # Whether it leaves no unused answer.


class Cause(enum.StrEnum):
    """What took a player out, or cost them a life."""

    CLOCK = enum.auto()
    CLAIMED = enum.auto()
    RESIGNED = enum.auto()
    LEFT = enum.auto()
    REMOVED = enum.auto()


class Halt(enum.StrEnum):
    """Why a game has no result."""

    ABANDONED = enum.auto()
    AGREED = enum.auto()
    STOPPED = enum.auto()


class Outcome(enum.StrEnum):
    """How a vote ended."""

    PASSED = enum.auto()
    FAILED = enum.auto()
    VOID = enum.auto()


@attrs.frozen
class Look:
    profile: str
    colour: int = 0
    avatar: int = 0


@attrs.frozen
class Entrant:
    seat: str
    name: str
    look: Look | None = None


@attrs.frozen
class HouseRules:
    turn_limit_ms: int = 0  # Zero is the server's own.
    two_syllables_only: bool = False
    no_killing_words: bool = False
    lives: int = 1
    word_votes: bool = False


NO_HOUSE_RULES = HouseRules()


@attrs.frozen
class Options:
    public: bool = False
    allow_watchers: bool = True
    rules: HouseRules = NO_HOUSE_RULES


NO_OPTIONS = Options()


@attrs.frozen
class Line:
    """A line of chat. It has no seat, author or look once that seat has been vacated."""

    number: int
    at: int
    seat: str
    author: str
    text: str
    look: Look | None = None


@attrs.define
class Seat:
    id: str
    name: str
    tokens: tuple[str, ...]
    first_line: int  # The number of the first chat line that its holder may see.
    ready: bool = False
    wins: int = 0
    played: bool = False  # Whether its holder is, or was, in the room's latest game.
    lost_turn: int | None = None  # The last turn that its holder lost to the clock.
    look: Look | None = None
