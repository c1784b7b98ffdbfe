"""Everything that can happen in a room.

These classes are the stored format: the journal and game records hold their fields by name. Add
a field only with a default, and rename nothing without a migration. Each `at` is Unix time in
milliseconds.
"""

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
    """What took a player out."""

    CLOCK = enum.auto()
    CLAIMED = enum.auto()
    RESIGNED = enum.auto()
    LEFT = enum.auto()


@attrs.frozen
class Entrant:
    seat: str
    name: str


@attrs.frozen
class GameBegan:
    at: int
    game_id: str  # Unguessable, since it is the replay's link.
    seed: int  # For the opening, the leader and the bot.
    dictionary: str
    turn_limit_ms: int
    bot: str | None  # The level, in a game against one.
    entrants: tuple[Entrant, ...]  # In turn order.
    turn_seq: int
    opening: WordFacts


@attrs.frozen
class WordPlayed:
    at: int
    seat: str
    typed: str
    word: WordFacts


@attrs.frozen
class WentOut:
    at: int
    seat: str
    cause: Cause


@attrs.frozen
class ClockRestarted:
    """The first player is back after the server's absence, perhaps to another dictionary."""

    at: int
    dictionary: str
    dead_end: bool


@attrs.frozen
class GameAbandoned:
    """The game ends with no result."""

    at: int


@attrs.frozen
class RoomOpened:
    at: int
    code: str  # Empty in a bot room, which nobody can join.
    bot: str | None


@attrs.frozen
class SeatTaken:
    at: int
    seat: str
    name: str
    tokens: tuple[str, ...]  # Digests of those that resume the seat.


@attrs.frozen
class TokensChanged:
    at: int
    seat: str
    tokens: tuple[str, ...]


@attrs.frozen
class ReadySet:
    at: int
    seat: str
    ready: bool


@attrs.frozen
class LineSaid:
    at: int
    seat: str
    text: str


@attrs.frozen
class SeatVacated:
    at: int
    seat: str


@attrs.frozen
class Line:
    """A line of chat. Its seat and author are empty once that seat has been vacated."""

    number: int
    at: int
    seat: str
    author: str
    text: str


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


@attrs.frozen
class LobbyRestated:
    """Stands for all the lobby's earlier events, so that a room's log stays short."""

    at: int
    owner: str
    seats: tuple[Seat, ...]
    chat: tuple[Line, ...]


PlayEvent = WordPlayed | WentOut | ClockRestarted | GameAbandoned
GameEvent = GameBegan | PlayEvent
LobbyEvent = SeatTaken | TokensChanged | ReadySet | LineSaid | SeatVacated | LobbyRestated
Event = RoomOpened | LobbyEvent | GameEvent
