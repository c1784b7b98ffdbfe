"""All that the hall knows of rooms and players, which may be on other nodes."""

from typing import Protocol, Self

import attrs

from noitu_trio.rooms.outbox import Outbox
from noitu_trio.rules.table import Table
from noitu_trio.rules.values import Entrant, Look, Options


@attrs.frozen
class RoomCard:
    opened_at: int
    code: str
    players: tuple[Entrant, ...]  # The owner first.
    playing: bool
    options: Options
    usual_turn_limit_ms: int

    @classmethod
    def of(cls, table: Table, turn_limit_ms: int) -> Self:
        seats = sorted(table.seats.values(), key=lambda seat: seat.id != table.owner)
        players = tuple(Entrant(seat.id, seat.name, seat.look) for seat in seats)
        playing = table.running_game is not None
        return cls(
            table.opened.at, table.opened.code, players, playing, table.options, turn_limit_ms
        )


class Whereabouts(Protocol):
    @property
    def code(self) -> str: ...

    @property
    def in_game(self) -> bool: ...

    @property
    def full(self) -> bool: ...


class Visitor(Protocol):
    id: str
    name: str
    outbox: Outbox

    @property
    def look(self) -> Look | None: ...

    @property
    def handle(self) -> Whereabouts | None: ...

    def host(self, guest: "Visitor", *, start: bool) -> None:
        """Open a room and sit down in it with *guest*."""

    def come(self, code: str) -> None:
        """Join a room."""
