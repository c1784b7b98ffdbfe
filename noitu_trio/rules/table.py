"""One room's state: its seats, its chat, its latest game, and what is due next."""

import enum
from collections.abc import Iterable
from typing import NamedTuple, Self, assert_never

import attrs

from noitu_trio.rules import events
from noitu_trio.rules.contestants import BOT_SEAT
from noitu_trio.rules.events import Event, GameEvent, LobbyEvent, PlayEvent, RoomOpened
from noitu_trio.rules.game import Game
from noitu_trio.rules.values import NO_OPTIONS, Cause, Line, Options, Seat

SEAT_IDS = ("p1", "p2", "p3", "p4")
MIN_PLAYERS = 2
MAX_CHAT_LINES = 20
MAX_PIN_MISSES = 5
IDLE_LIMIT_MS = 10 * 60 * 1000


class Due(enum.IntEnum):
    """The kinds of timer, in the order that they run when due at one instant."""

    VOTE = enum.auto()
    TURN = enum.auto()
    GRACE = enum.auto()
    IDLE = enum.auto()
    HEADCOUNT = enum.auto()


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
    options: Options = NO_OPTIONS
    pin_misses: tuple[int, ...] = ()  # When, since the PIN was last locked.
    game: Game | None = None
    running_game: Game | None = None
    # Presence is no event: whatever it was, everyone is away after a restart.
    graces: dict[str, int] = attrs.Factory(dict)  # When each dropped seat is given up.
    paused: bool = False  # The game was restored, and its clock waits for someone to return.

    @classmethod
    def open(cls, opened: RoomOpened) -> Self:
        return cls(opened, active_at=opened.at)

    @classmethod
    def restore(cls, log: Iterable[Event]) -> Self:
        """Rebuild a room from its log, with nobody present and its game paused."""
        opened, *rest = log
        assert isinstance(opened, RoomOpened)
        table = cls.open(opened)
        for event in rest:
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
        lobby = events.LobbyRestated(
            self.active_at, self.owner, seats, tuple(self.chat), self.options, self.pin_misses
        )
        return [self.opened, *(self.game.record if self.game else ()), lobby]

    @property
    def spent(self) -> bool:
        """Whether the room has nothing left to do."""
        return not self.seats or not (self.opened.code or self.running_game)

    def chat_seen_by(self, seat: str) -> list[Line]:
        first = self.seats[seat].first_line
        return [line for line in self.chat if line.number >= first]

    def next_timer(self) -> Timer:
        """Return the timer that runs first."""
        game = self.running_game
        if game is None:
            clock = Timer(self.active_at + IDLE_LIMIT_MS, Due.IDLE)
        elif game.vote:
            clock = Timer(game.vote.deadline, Due.VOTE)
        else:
            clock = Timer(game.deadline, Due.TURN, game.actor.seat)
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
            for contestant in self.game.contestants:
                if self._holder_of(contestant.seat) == seat:
                    contestant.connected = connected

    def _holder_of(self, contestant_seat: str) -> str:
        return SEAT_IDS[0] if self.opened.pin else contestant_seat

    def apply(self, event: LobbyEvent | GameEvent) -> None:
        """Advance by one event, which the caller has judged to be legal."""
        if not isinstance(event, events.TokensChanged):
            self.active_at = event.at
        if isinstance(event, PlayEvent):
            self._advance_game(event)
        elif isinstance(event, events.GameBegan):
            self.game = self.running_game = Game.begin(event)
            for seat in self.seats.values():
                seat.ready, seat.played = False, True
        else:
            self._change_lobby(event)

    def _advance_game(self, event: PlayEvent) -> None:
        game = self.running_game
        assert game is not None
        # A restated log gives its game before its seats, so a seat may be missing here.
        failed = isinstance(event, (events.WentOut, events.LifeLost)) and event.cause is Cause.CLOCK
        if failed and (late := self.seats.get(self._holder_of(game.actor.seat))):
            late.lost_turn = game.turn_seq
        game.apply(event)
        self.paused = False
        if not game.running:
            self.running_game = None
            if game.winner and game.winner.seat in self.seats:
                self.seats[game.winner.seat].wins += 1

    def _change_lobby(self, event: LobbyEvent) -> None:  # noqa: C901 (a case for each)
        match event:
            case events.SeatTaken():
                seat = Seat(
                    event.seat, event.name, event.tokens, self._next_line(), look=event.look
                )
                self.seats = dict(sorted({**self.seats, seat.id: seat}.items()))
                self.owner = self.owner or seat.id
            case events.SeatRestyled():
                self.seats[event.seat].name, self.seats[event.seat].look = event.name, event.look
            case events.SeatVacated():
                self._vacate(event)
            case events.TokensChanged():
                self.seats[event.seat].tokens = event.tokens
            case events.ReadySet():
                self.seats[event.seat].ready = event.ready
            case events.OptionsSet():
                for seat in self.seats.values():
                    seat.ready &= event.options.rules == self.options.rules
                self.options = event.options
            case events.LineSaid():
                seat, number = self.seats[event.seat], self._next_line()
                self.chat.append(Line(number, event.at, seat.id, seat.name, event.text, seat.look))
                del self.chat[:-MAX_CHAT_LINES]
            case events.PinMissed():
                earlier = self.pin_misses if len(self.pin_misses) < MAX_PIN_MISSES else ()
                self.pin_misses = (*earlier, event.at)
            case events.LobbyRestated():
                self.owner, self.chat = event.owner, list(event.chat)
                self.options, self.pin_misses = event.options, event.pin_misses
                self.seats = {seat.id: attrs.evolve(seat) for seat in event.seats}
            case _:
                assert_never(event)

    def _vacate(self, event: events.SeatVacated) -> None:
        self._note_presence(event.seat, event.at, connected=False)
        del self.seats[event.seat]
        self.graces.pop(event.seat, None)
        self.chat = [
            attrs.evolve(line, seat="", author="", look=None) if line.seat == event.seat else line
            for line in self.chat
        ]
        if event.seat == self.owner:
            self.owner = min(self.seats, default="")
        if self.owner:
            self.seats[self.owner].ready = False

    def _next_line(self) -> int:
        return self.chat[-1].number + 1 if self.chat else 0
