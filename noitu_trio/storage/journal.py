"""The logs of the rooms that have not ended."""

from collections.abc import Sequence
from typing import NamedTuple

from noitu_trio.rules.events import Event
from noitu_trio.rules.game import Game
from noitu_trio.rules.table import Table
from noitu_trio.storage import codec, games
from noitu_trio.storage.backend import Append, Backend, Erase, Writer, damage


class Journal:
    """A change is safe once the writer has confirmed the position that it had afterwards."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer

    def append(self, room: int, seq: int, event: Event, finished: Game | None = None) -> None:
        """Add *event* to a room's log, and with it keep the game that it *finished*, if any."""
        keeping = games.keeping(finished) if finished else ()
        self._writer.write(room, Append(room, seq, codec.encode(event)), *keeping)

    def rewrite(self, room: int, log: Sequence[Event]) -> None:
        """Replace a room's log. An empty one ends the room."""
        appends = (Append(room, seq, codec.encode(event)) for seq, event in enumerate(log))
        self._writer.write(room, Erase(room), *appends)


class Restored(NamedTuple):
    number: int
    table: Table
    logged_events: int


async def restore(backend: Backend, rooms: Sequence[int]) -> list[Restored]:
    """Rebuild those of *rooms* that have a log."""
    restored = []
    for room, log in zip(rooms, await backend.logs(rooms), strict=True):
        try:
            if log:
                restored.append(Restored(room, Table.restore(map(codec.decode, log)), len(log)))
        except ValueError as error:
            raise damage(backend.name, str(error)) from None
        except (AssertionError, LookupError, StopIteration):
            raise damage(backend.name, f"the log of room {room} is out of order") from None
    return restored
