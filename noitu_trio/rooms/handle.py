"""A player's hold on a seat: the only way that a session reaches a room."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Concatenate, ParamSpec, Protocol

import attrs

from noitu_trio.rules.game import Game
from noitu_trio.rules.refusals import Refusal
from noitu_trio.rules.table import SEAT_IDS

if TYPE_CHECKING:
    from noitu_trio.rooms.room import Room

P = ParamSpec("P")
# One whole event in a room, given the seat and the time. See `rooms.actions`.
Action = Callable[Concatenate["Handle", int, P], Refusal | None]
# The rest of a request that has to wait. Its connection's next request waits behind it.
Pending = Callable[[], Awaitable[Refusal | None]]
Answer = Refusal | Pending | None


class Hold(Protocol):
    """A seat as its session sees it, wherever the room runs."""

    @property
    def name(self) -> str: ...

    @property
    def code(self) -> str:
        """The room's, which is empty if it has no lobby."""

    @property
    def in_game(self) -> bool: ...

    @property
    def full(self) -> bool: ...

    def catch_up(self, now: int) -> None:
        """Have the room run the timers that are due, which may end this hold."""

    def ask(self, action: Action[P], now: int, /, *args: P.args, **kwargs: P.kwargs) -> Answer:
        """Have the room do *action*. It is under way whether or not the answer is awaited."""

    def drop(self, now: int) -> None:
        """Begin the seat's grace."""

    def stand_up(self, now: int) -> Refusal | None:
        """Give the seat up, for one in another room."""


@attrs.frozen(eq=False)
class Handle:
    room: "Room"
    seat: str

    @property
    def name(self) -> str:
        return self.room.table.seats[self.seat].name

    @property
    def code(self) -> str:
        return self.room.table.opened.code

    @property
    def in_game(self) -> bool:
        return self.room.table.running_game is not None

    @property
    def full(self) -> bool:
        return len(self.room.table.seats) == len(SEAT_IDS)

    def speaks_for(self, game: Game, named: str = "") -> str:
        """Return whose request this is: on one device, the *named* player's or the actor's."""
        return (named or game.actor.seat) if game.began.one_device else self.seat

    def catch_up(self, now: int) -> None:
        self.room.catch_up(now)

    def drop(self, now: int) -> None:
        self.ask(_drop, now)

    def stand_up(self, now: int) -> Refusal | None:
        return self.ask(_stand_up, now)

    def ask(
        self, action: Action[P], now: int, /, *args: P.args, **kwargs: P.kwargs
    ) -> Refusal | None:
        """Do *action* and settle the room. A bug in either ends that room alone."""
        room = self.room
        try:
            if not room.closed:
                refusal = action(self, now, *args, **kwargs)
                room.settle()
                return refusal
        except Exception:  # noqa: BLE001 (`crash` logs it)
            room.crash(_failure_of(action.__name__))
        return _failure_of(action.__name__)


def _drop(handle: Handle, now: int) -> None:
    room = handle.room
    del room.audience[handle.seat]
    room.table.drop(handle.seat, now=now, grace_ms=room.hub.terms.grace_ms)
    room.state_changed = True


def _stand_up(handle: Handle, now: int) -> None:
    handle.room.vacate(now, handle.seat)


def _failure_of(action: str) -> Refusal:
    failures = {"enter": Refusal.ROOM_START_FAILED, "start_game": Refusal.GAME_START_FAILED}
    return failures.get(action, Refusal.BUSY)
