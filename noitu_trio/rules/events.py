"""Everything that can happen in a room.

These classes are the stored format: the journal and game records hold their fields by name. Add
a field only with a default, and rename nothing without a migration. Each `at` is Unix time in
milliseconds.
"""

import attrs

from noitu_trio.rules.values import (
    NO_HOUSE_RULES,
    NO_OPTIONS,
    Cause,
    Entrant,
    Halt,
    HouseRules,
    Line,
    Look,
    Options,
    Outcome,
    Seat,
    WordFacts,
)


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
    rules: HouseRules = NO_HOUSE_RULES
    one_device: bool = False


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
    opening: WordFacts | None = None  # In a game with lives, nobody inherits a dead end.


@attrs.frozen
class LifeLost:
    """The player to act failed, and has a life left."""

    at: int
    seat: str
    cause: Cause
    opening: WordFacts


@attrs.frozen
class TurnSkipped:
    at: int
    seat: str


@attrs.frozen
class HintGiven:
    at: int
    word: str


@attrs.frozen
class VoteOpened:
    at: int
    seat: str
    word: WordFacts | None = None  # None proposes to end the game.
    typed: str = ""


@attrs.frozen
class VoteCast:
    """A yes. A no closes the vote."""

    at: int
    seat: str


@attrs.frozen
class VoteClosed:
    at: int
    outcome: Outcome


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
    why: Halt = Halt.ABANDONED


@attrs.frozen
class RoomOpened:
    at: int
    code: str  # Empty in a room that nobody can join: a bot's, or one device's.
    bot: str | None
    pin: str = ""  # On one device, the host's, salted and hashed.


@attrs.frozen
class SeatTaken:
    at: int
    seat: str
    name: str
    tokens: tuple[str, ...]  # Digests of those that resume the seat.
    look: Look | None = None


@attrs.frozen
class SeatRestyled:
    at: int
    seat: str
    name: str
    look: Look | None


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
class OptionsSet:
    at: int
    options: Options


@attrs.frozen
class LineSaid:
    at: int
    seat: str
    text: str


@attrs.frozen
class PinMissed:
    at: int


@attrs.frozen
class SeatVacated:
    at: int
    seat: str


@attrs.frozen
class LobbyRestated:
    """Stands for all the lobby's earlier events, so that a room's log stays short."""

    at: int
    owner: str
    seats: tuple[Seat, ...]
    chat: tuple[Line, ...]
    options: Options = NO_OPTIONS
    pin_misses: tuple[int, ...] = ()


VoteEvent = VoteOpened | VoteCast | VoteClosed
TurnEvent = WordPlayed | WentOut | LifeLost | TurnSkipped | HintGiven
PlayEvent = TurnEvent | VoteEvent | ClockRestarted | GameAbandoned
GameEvent = GameBegan | PlayEvent
SeatEvent = SeatTaken | SeatRestyled | TokensChanged | ReadySet | SeatVacated
LobbyEvent = SeatEvent | OptionsSet | LineSaid | PinMissed | LobbyRestated
Event = RoomOpened | LobbyEvent | GameEvent
