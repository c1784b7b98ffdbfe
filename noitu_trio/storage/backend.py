"""The one interface to a store: a log for each room, and named shelves of ordered rows."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class StoreError(Exception):
    """The store cannot be used. The message is one line that names it and says why."""


class DamageError(StoreError):
    """What the store holds makes no sense."""


def damage(where: object, detail: str) -> DamageError:
    return DamageError(f"{where} is damaged ({detail}); restore a backup or move it away")


class Row(NamedTuple):
    key: str
    rank: int  # From 0. A shelf is in order of rank, then of key.
    value: bytes


class Append(NamedTuple):
    room: int
    seq: int
    event: bytes


class Erase(NamedTuple):
    room: int


class Put(NamedTuple):
    shelf: str
    key: str
    rank: int = 0
    value: bytes = b""


class Add(NamedTuple):
    """Raise a row's rank. A row that is new starts from 0, and only then takes *value*."""

    shelf: str
    key: str
    amount: int = 1
    value: bytes = b""


class Remove(NamedTuple):
    shelf: str
    key: str


class Clear(NamedTuple):
    shelf: str


Change = Append | Erase | Put | Add | Remove | Clear


class Backend(Protocol):
    """Any call may raise StoreError. None need be a checkpoint."""

    name: str  # For messages. It holds no password.

    async def get(self, shelf: str, key: str) -> Row | None: ...

    async def page(
        self,
        shelf: str,
        limit: int,
        *,
        after: Row | None = None,
        skip: int = 0,
        descending: bool = False,
    ) -> list[Row]:
        """Return the rows that follow *after*, whether or not that one is still there."""

    async def size(self, shelf: str) -> int:
        """Return how many rows there are, in constant time."""

    async def shelves(self) -> list[str]:
        """Return the names of those that are not empty."""

    async def rooms(self) -> list[int]:
        """Return the numbers of those that have a log, in order."""

    async def logs(self, rooms: Sequence[int]) -> list[list[bytes]]:
        """Return each room's events, in order."""

    async def commit(self, *changes: Change) -> None:
        """Make all of *changes* or none. This is for commands: a server has a `Writer`."""


class Writer(Protocol):
    """A server's ordered writes, which never wait."""

    position: int  # How many writes have been asked for.
    failure: str | None  # Why writes fail, while they do.

    @property
    def confirmed(self) -> int:
        """How many of them are safe."""

    def write(self, room: int | None, *changes: Change) -> None:
        """Make *changes* as one, after all earlier writes."""

    def is_full(self) -> bool:
        """Whether what space is left should go to the games that run already."""
