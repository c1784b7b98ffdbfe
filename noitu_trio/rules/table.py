"""One room's state: its seats, its chat, its latest game, and what is due next."""

import enum
from typing import NamedTuple, Self, assert_never

import attrs

from noitu_trio.rules.events import (
    Cause,
    ClockRestarted,
    Event,
    GameAbandoned,
    GameBegan,
    GameEvent,
    Line,
    LineSaid,
    LobbyEvent,
    LobbyRestated,
    PlayEvent,
    ReadySet,
    RoomOpened,
    Seat,
    SeatTaken,
    SeatVacated,
    TokensChanged,
    WentOut,
    WordPlayed,
)
from noitu_trio.rules.game import BOT_SEAT, Game

SEAT_IDS = ("p1", "p2", "p3", "p4")
MIN_PLAYERS = 2
MAX_CHAT_LINES = 20
IDLE_LIMIT_MS = 10 * 60 * 1000


class Due(enum.IntEnum):
    """The kinds of timer, in the order that they run when due at one instant."""

    TURN = enum.auto()
    GRACE = enum.auto()
    IDLE = enum.auto()


class Timer(NamedTuple):
    at: int
    kind: Due
    seat: str = ""


@attrs.define(eq=False)
class Table:
    opened: RoomOpened
    active_at: int  # When the lobby last changed or spoke.
    seats: dict[str, Seat] = attrs.Factory(dict)  # In seat order.
    owner: str = ""
    chat: list[Line] = attrs.Factory(list)
    game: Game | None = None
    # Presence is no event: whatever it was, everyone is away after a restart.
    graces: dict[str, int] = attrs.Factory(dict)  # When each dropped seat is given up.
    paused: bool = False  # The game was restored, and its clock waits for someone to return.

    @classmethod
    def open(cls, opened: RoomOpened) -> Self:
        return cls(opened, active_at=opened.at)

    @classmethod
    def restore(cls, log: list[Event]) -> Self:
        """Rebuild a room from its log, with nobody present and its game paused."""
        opened, *events = log
        assert isinstance(opened, RoomOpened)
        table = cls.open(opened)
        for event in events:
            assert not isinstance(event, RoomOpened)
            table.apply(event)
        if table.game:
            for contestant in table.game.contestants:
                contestant.connected = contestant.seat == BOT_SEAT
        table.paused = table.running_game is not None
        return table

    def restated(self) -> list[Event]:
        """Return the shortest log that restores to this state."""
        seats = tuple(attrs.evolve(seat) for seat in self.seats.values())
        lobby = LobbyRestated(self.active_at, self.owner, seats, tuple(self.chat))
        return [self.opened, *(self.game.record if self.game else ()), lobby]

    @property
    def running_game(self) -> Game | None:
        return self.game if self.game and self.game.running else None

    @property
    def spent(self) -> bool:
        """Whether the room has nothing left to do."""
        return not self.seats or bool(self.opened.bot and not self.running_game)

    def chat_seen_by(self, seat: str) -> list[Line]:
        first = self.seats[seat].first_line
        return [line for line in self.chat if line.number >= first]

    def next_timer(self) -> Timer:
        """Return the timer that runs first."""
        game = self.running_game
        clock = (
            Timer(game.deadline, Due.TURN, game.actor.seat)
            if game
            else Timer(self.active_at + IDLE_LIMIT_MS, Due.IDLE)
        )
        if not self.graces:
            return clock
        grace = min(Timer(at, Due.GRACE, seat) for seat, at in self.graces.items())
        return grace if self.paused else min(clock, grace)

    def drop(self, seat: str, *, now: int, grace_ms: int) -> None:
        self.graces[seat] = now + grace_ms
        self._note_presence(seat, now, connected=False)

    def resume(self, seat: str, *, now: int) -> None:
        self.graces.pop(seat, None)
        self._note_presence(seat, now, connected=True)

    def _note_presence(self, seat: str, now: int, *, connected: bool) -> None:
        self.active_at = now
        if self.game and self.seats[seat].played:
            self.game.contestant(seat).connected = connected

    def apply(self, event: LobbyEvent | GameEvent) -> None:  # noqa: C901 (a case for each)
        """Advance by one event, which the caller has judged to be legal."""
        if not isinstance(event, TokensChanged):
            self.active_at = event.at
        match event:
            case WordPlayed() | WentOut() | ClockRestarted() | GameAbandoned():
                self._advance_game(event)
            case GameBegan():
                self.game = Game.begin(event)
                for seat in self.seats.values():
                    seat.ready, seat.played = False, True
            case SeatTaken():
                seat = Seat(event.seat, event.name, event.tokens, first_line=self._next_line())
                self.seats = dict(sorted({**self.seats, seat.id: seat}.items()))
                self.owner = self.owner or seat.id
            case SeatVacated():
                self._vacate(event)
            case TokensChanged():
                self.seats[event.seat].tokens = event.tokens
            case ReadySet():
                self.seats[event.seat].ready = event.ready
            case LineSaid():
                author = self.seats[event.seat].name
                self.chat.append(Line(self._next_line(), event.at, event.seat, author, event.text))
                del self.chat[:-MAX_CHAT_LINES]
            case LobbyRestated():
                self.owner, self.chat = event.owner, list(event.chat)
                self.seats = {seat.id: attrs.evolve(seat) for seat in event.seats}
            case _:
                assert_never(event)

    def _advance_game(self, event: PlayEvent) -> None:
        game = self.game
        assert game is not None
        # A restated log gives its game before its seats, so a seat may be missing here.
        timed_out = isinstance(event, WentOut) and event.cause is Cause.CLOCK
        if timed_out and game.actor.seat in self.seats:
            self.seats[game.actor.seat].lost_turn = game.turn_seq
        game.apply(event)
        self.paused = False
        if not game.running and game.winner and game.winner.seat in self.seats:
            self.seats[game.winner.seat].wins += 1

    def _vacate(self, event: SeatVacated) -> None:
        self._note_presence(event.seat, event.at, connected=False)
        del self.seats[event.seat]
        self.graces.pop(event.seat, None)
        self.chat = [
            attrs.evolve(line, seat="", author="") if line.seat == event.seat else line
            for line in self.chat
        ]
        if event.seat == self.owner:
            self.owner = min(self.seats, default="")
        if self.owner:
            self.seats[self.owner].ready = False

    def _next_line(self) -> int:
        return self.chat[-1].number + 1 if self.chat else 0
