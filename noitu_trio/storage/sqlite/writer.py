"""Ordered writes that never wait.

Writes commit on the event loop, where they cost a few system calls and no fsync. All that one
turn of the loop has asked for go in together. Whatever does wait for the disk runs in the
background.
"""

import contextlib
import os
import shutil
import sqlite3
from collections.abc import Awaitable, Callable, Iterator
from pathlib import Path
from typing import BinaryIO, Protocol

import structlog
import trio

from noitu_trio.storage import FORMAT_VERSION
from noitu_trio.storage.backend import Change
from noitu_trio.storage.sqlite import database
from noitu_trio.storage.sqlite.backend import SqliteBackend, apply

MAX_WAITING_CHANGES = 100_000
CHECKPOINT_EVERY_WRITES = 8_000
CHECKPOINT_WITHIN_S = 60  # Of any write.
FIRST_RETRY_S = 0.002
SLOWEST_RETRY_S = 0.1
PROBE_AFTER_S = 5
_DISK_RESERVE_BYTES = 256 * 2**20
_WAL_SIZE_LIMIT_BYTES = 64 * 2**20
# A commit that changes nothing.
_TOUCH = f"PRAGMA user_version = {FORMAT_VERSION}"

Background = Callable[[Callable[[], None]], Awaitable[None]]

log = structlog.get_logger()


class Listener(Protocol):
    def writes_confirmed(self) -> None:
        """Hear that `confirmed` has caught up."""

    async def writes_failed(self, rooms: list[int]) -> None:
        """Hear that every unconfirmed write is lost, among them some for each of *rooms*."""


class SqliteWriter:
    def __init__(
        self, file: BinaryIO, db: sqlite3.Connection, spare_db: sqlite3.Connection, max_bytes: int
    ) -> None:
        self.position = 0
        self.confirmed = 0
        self.failure: str | None = None
        self._file = file
        self._db = db
        self._background_db = spare_db
        self._max_bytes = max_bytes
        self._waiting: list[Change] = []
        self._waiting_rooms: set[int | None] = set()
        self._held = False
        self._next_checkpoint = CHECKPOINT_EVERY_WRITES
        self._idle = trio.lowlevel.ParkingLot()
        self._written = trio.Event()
        self._checkpoint_wanted = trio.Event()
        db.execute("PRAGMA wal_autocheckpoint = 0")
        db.execute(f"PRAGMA journal_size_limit = {_WAL_SIZE_LIMIT_BYTES}")

    def write(self, room: int | None, *changes: Change) -> None:
        self.position += 1
        if not self._waiting:
            self._idle.unpark()
        self._waiting += changes
        self._waiting_rooms.add(room)

    def is_full(self) -> bool:
        pages, spare_pages, page_bytes = (
            int(self._db.execute(f"PRAGMA {name}").fetchone()[0])
            for name in ("page_count", "freelist_count", "page_size")
        )
        if (pages - spare_pages) * page_bytes >= self._max_bytes:
            return True
        disk = shutil.disk_usage(Path(self._file.name).parent)
        return disk.free + spare_pages * page_bytes < min(_DISK_RESERVE_BYTES, disk.total // 20)

    async def run(self, listener: Listener, background: Background) -> None:
        """Commit what waits and keep the write-ahead log short, until cancelled."""
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._checkpoint_when_wanted, background)
            pause_s = FIRST_RETRY_S
            while True:
                if self._held or not self._waiting:
                    await (self._probe() if self.failure else self._idle.park())
                elif await self._settle(listener):
                    pause_s = FIRST_RETRY_S
                else:
                    # SQLite has no way to say that another process has let go of its lock.
                    await trio.sleep(pause_s)
                    pause_s = min(2 * pause_s, SLOWEST_RETRY_S)

    async def _probe(self) -> None:
        """Wait for a write, or try one: a server that is not ready may get no players."""
        with trio.move_on_after(PROBE_AFTER_S):
            await self._idle.park()
            return
        with contextlib.suppress(sqlite3.Error):
            self._db.execute(_TOUCH)
            self._note_well()

    async def _settle(self, listener: Listener) -> bool:
        """Try all that waits. Return False if the store is busy and it waits on."""
        try:
            apply(self._db, self._waiting)
        except sqlite3.Error as error:
            busy = database.primary_code(error) == sqlite3.SQLITE_BUSY
            if busy and len(self._waiting) < MAX_WAITING_CHANGES:
                return False
            if self.failure != str(error):
                log.error("a write to the store failed", reason=str(error))
            self.failure = str(error)
            await listener.writes_failed(sorted(filter(None, self._take_waiting())))
            return True
        self._take_waiting()
        self._note_well()
        listener.writes_confirmed()
        self._written.set()
        if self.position >= self._next_checkpoint:
            self._checkpoint_wanted.set()
        return True

    def _take_waiting(self) -> set[int | None]:
        rooms, self._waiting_rooms, self._waiting = self._waiting_rooms, set(), []
        self.confirmed = self.position
        return rooms

    def _note_well(self) -> None:
        if self.failure:
            self.failure = None
            log.info("the store takes writes again")

    async def _checkpoint_when_wanted(self, background: Background) -> None:
        while True:
            await self._written.wait()
            with trio.move_on_after(CHECKPOINT_WITHIN_S) as quiet:
                await self._checkpoint_wanted.wait()
            await background(self._copy_log)
            # The log restarts only once a pass has caught up, so hold commits for a short one.
            self._held = True
            await background(self._empty_log if quiet.cancelled_caught else self._restart_log)
            self._held = False
            self._next_checkpoint = self.position + CHECKPOINT_EVERY_WRITES
            self._written, self._checkpoint_wanted = trio.Event(), trio.Event()
            self._idle.unpark()

    def _checkpoint(self) -> None:
        self._in_background("PRAGMA wal_checkpoint(PASSIVE)")

    def _copy_log(self) -> None:
        self._checkpoint()
        # SQLite syncs the file only in a pass that catches up, which would be the held one.
        with contextlib.suppress(OSError):  # That pass meets the same error, and logs it.
            os.fsync(self._file)

    def _empty_log(self) -> None:
        """Leave no copy of deleted chat in a log that few writes will come to cover."""
        self._in_background("PRAGMA wal_checkpoint(TRUNCATE)")
        self._in_background(_TOUCH)

    def _restart_log(self) -> None:
        self._checkpoint()
        self._in_background(_TOUCH)  # The commit that restarts the log syncs its header.

    def _in_background(self, sql: str) -> None:
        try:
            self._background_db.execute(sql).fetchall()
        except sqlite3.Error as error:
            if database.primary_code(error) != sqlite3.SQLITE_BUSY:
                log.warning("a checkpoint of the store failed", reason=str(error))


@contextlib.contextmanager
def take_folder(folder: Path, *, max_bytes: int) -> Iterator[tuple[SqliteBackend, SqliteWriter]]:
    """Take *folder* for this server alone. Raise StoreError, changing nothing, if it is unfit."""
    path = folder / database.FILE_NAME
    with database.sole_server(folder):
        if database.check_format(path):
            database.check_pages(path)
        with (
            contextlib.ExitStack() as last,
            database.connect(path, wait_s=0) as db,
            database.connect(path, wait_s=0) as spare_db,
        ):
            # Closing any descriptor of the file drops SQLite's locks on it.
            file = last.enter_context(path.open("r+b"))
            yield SqliteBackend(path, db), SqliteWriter(file, db, spare_db, max_bytes)
