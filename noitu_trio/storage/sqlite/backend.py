"""The store's interface, in SQL."""

import contextlib
import sqlite3
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import trio

from noitu_trio.storage.backend import Add, Append, Change, Clear, Erase, Put, Remove, Row
from noitu_trio.storage.sqlite import database

COMMAND_WAIT_S = 30  # For the write lock.
_UPSERT = "INSERT INTO shelved VALUES (?, ?, ?, ?) ON CONFLICT (shelf, key) DO UPDATE SET"
_SQL: dict[type[Change], str] = {
    Append: "INSERT INTO journal VALUES (?, ?, ?)",
    Erase: "DELETE FROM journal WHERE room = ?",
    Put: f"{_UPSERT} rank = excluded.rank, value = excluded.value",
    Add: f"{_UPSERT} rank = rank + excluded.rank",
    Remove: "DELETE FROM shelved WHERE shelf = ? AND key = ?",
    Clear: "DELETE FROM shelved WHERE shelf = ?",
}
_ROWS = "SELECT key, rank, value FROM shelved WHERE shelf = ?"
_RISING = f"{_ROWS} AND (rank, key) > (?, ?) ORDER BY rank, key LIMIT ? OFFSET ?"
_FALLING = f"{_ROWS} AND (rank, key) < (?, ?) ORDER BY rank DESC, key DESC LIMIT ? OFFSET ?"


def apply(db: sqlite3.Connection, changes: Sequence[Change]) -> None:
    """Commit *changes* as one, or raise sqlite3.Error."""
    if len(changes) == 1:
        db.execute(_SQL[type(changes[0])], changes[0])
        return
    with db:
        db.execute("BEGIN IMMEDIATE")
        for change in changes:
            db.execute(_SQL[type(change)], change)


class SqliteBackend:
    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        self.name = str(path)
        self._path = path
        self._db = db

    async def get(self, shelf: str, key: str) -> Row | None:
        return next(map(Row._make, self._read(f"{_ROWS} AND key = ?", shelf, key)), None)

    async def page(
        self,
        shelf: str,
        limit: int,
        *,
        after: Row | None = None,
        skip: int = 0,
        descending: bool = False,
    ) -> list[Row]:
        key, rank, _ = after or Row("", 2**63 - 1 if descending else -1, b"")
        sql = _FALLING if descending else _RISING
        return list(map(Row._make, self._read(sql, shelf, rank, key, limit, skip)))

    async def size(self, shelf: str) -> int:
        return sum(size for (size,) in self._read("SELECT size FROM shelves WHERE name = ?", shelf))

    async def shelves(self) -> list[str]:
        return [name for (name,) in self._read("SELECT name FROM shelves")]

    async def rooms(self) -> list[int]:
        return [room for (room,) in self._read("SELECT DISTINCT room FROM journal ORDER BY room")]

    async def logs(self, rooms: Sequence[int]) -> list[list[bytes]]:
        sql = "SELECT event FROM journal WHERE room = ? ORDER BY seq"
        return [[event for (event,) in self._read(sql, room)] for room in rooms]

    async def commit(self, *changes: Change) -> None:
        began = time.perf_counter()
        with database.explained(self._path):
            apply(self._db, changes)
        # A server that found the lock taken retries within as long as it has waited already.
        await trio.sleep(2 * (time.perf_counter() - began))

    def _read(self, sql: str, *values: object) -> list[Any]:
        with database.explained(self._path):
            return self._db.execute(sql, values).fetchall()


@contextlib.contextmanager
def open_folder(folder: Path) -> Iterator[SqliteBackend]:
    """Open the store in *folder* for a command, beside its server if one runs. It may be new."""
    database.make_folder(folder)
    path = folder / database.FILE_NAME
    with database.connect(path, wait_s=COMMAND_WAIT_S) as db:
        yield SqliteBackend(path, db)
