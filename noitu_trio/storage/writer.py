"""Ordered writes that never wait.

A write commits on the spot, on the event loop, where it costs a few system calls and no fsync.
When it cannot, it and all later ones queue, and `confirmed` falls behind `position` until they
are in. Whatever does wait for the disk runs in the background.
"""

import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol

import structlog
import trio

from noitu_trio.storage.database import FORMAT_VERSION, primary_code

MAX_WAITING_WRITES = 100_000
CHECKPOINT_EVERY_WRITES = 8_000
FIRST_RETRY_S = 0.002
SLOWEST_RETRY_S = 0.1
PROBE_AFTER_S = 5
_WAL_SIZE_LIMIT_BYTES = 64 * 2**20
# A commit that changes nothing.
_TOUCH = f"PRAGMA user_version = {FORMAT_VERSION}"

Statement = tuple[str, Sequence[object]]
Background = Callable[[Callable[[], None]], Awaitable[None]]

log = structlog.get_logger()


class Listener(Protocol):
    def writes_confirmed(self) -> None:
        """Hear that `confirmed` has caught up."""

    def writes_failed(self, rooms: list[int]) -> None:
        """Hear that every unconfirmed write is lost, among them some for each of *rooms*."""


class Writer:
    def __init__(self, db: sqlite3.Connection, background_db: sqlite3.Connection) -> None:
        self.position = 0
        self.confirmed = 0
        self.failure: str | None = None  # Why the last write failed, until one succeeds.
        self._db = db
        self._background_db = background_db
        self._waiting: list[tuple[int | None, Sequence[Statement]]] = []
        self._held = False
        self._next_checkpoint = CHECKPOINT_EVERY_WRITES
        self._retry_wanted = trio.Event()
        self._checkpoint_wanted = trio.Event()
        db.execute("PRAGMA wal_autocheckpoint = 0")
        db.execute(f"PRAGMA journal_size_limit = {_WAL_SIZE_LIMIT_BYTES}")

    def write(self, room: int | None, *statements: Statement) -> int:
        """Commit *statements* as one, after all earlier writes, and return their position."""
        self.position += 1
        if self._waiting or self._held or self._commit(statements):
            self._waiting.append((room, statements))
            self._retry_wanted.set()
        else:
            self.confirmed = self.position
        if self.position == self._next_checkpoint:
            self._checkpoint_wanted.set()
        return self.position

    async def run(self, listener: Listener, background: Background) -> None:
        """Retry what waits and keep the write-ahead log short, until cancelled."""
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._checkpoint_when_wanted, listener, background)
            pause_s = FIRST_RETRY_S
            while True:
                with trio.move_on_after(PROBE_AFTER_S if self.failure else float("inf")):
                    await self._retry_wanted.wait()
                self._retry_wanted = trio.Event()
                if self.failure and not self._waiting:
                    # A server that is not ready may get no players to show that it is well again.
                    self.write(None, (_TOUCH, ()))
                if self._held or self._settle(listener):
                    pause_s = FIRST_RETRY_S
                else:
                    # SQLite has no way to say that another process has let go of its lock.
                    await trio.sleep(pause_s)
                    pause_s = min(2 * pause_s, SLOWEST_RETRY_S)
                    self._retry_wanted.set()

    def _commit(self, statements: Sequence[Statement]) -> sqlite3.Error | None:
        db = self._db
        try:
            if len(statements) == 1:
                db.execute(*statements[0])
            else:
                with db:
                    db.execute("BEGIN IMMEDIATE")
                    for statement in statements:
                        db.execute(*statement)
        except sqlite3.Error as error:
            return error
        if self.failure:
            self.failure = None
            log.info("the store takes writes again")
        return None

    def _settle(self, listener: Listener) -> bool:
        """Try all that waits. Return False if the store is busy and they wait on."""
        if not self._waiting:
            return True
        error = self._commit([each for _, statements in self._waiting for each in statements])
        busy = error and primary_code(error) == sqlite3.SQLITE_BUSY
        if busy and len(self._waiting) < MAX_WAITING_WRITES:
            return False
        settled, self._waiting = self._waiting, []
        self.confirmed = self.position
        if error is None:
            listener.writes_confirmed()
            return True
        if self.failure != str(error):
            log.error("a write to the store failed", reason=str(error))
        self.failure = str(error)
        listener.writes_failed(sorted({room for room, _ in settled if room is not None}))
        return True

    async def _checkpoint_when_wanted(self, listener: Listener, background: Background) -> None:
        while True:
            await self._checkpoint_wanted.wait()
            self._checkpoint_wanted = trio.Event()
            await background(self._checkpoint)
            # The log restarts only once a pass has caught up, so hold commits for a short one.
            self._held = True
            await background(self._checkpoint_and_restart)
            self._held = False
            self._next_checkpoint = self.position + CHECKPOINT_EVERY_WRITES
            if not self._settle(listener):
                self._retry_wanted.set()

    def _checkpoint(self) -> None:
        self._in_background("PRAGMA wal_checkpoint(PASSIVE)")

    def _checkpoint_and_restart(self) -> None:
        self._checkpoint()
        self._in_background(_TOUCH)  # The commit that restarts the log syncs its header.

    def _in_background(self, sql: str) -> None:
        try:
            self._background_db.execute(sql).fetchall()
        except sqlite3.Error as error:
            if primary_code(error) != sqlite3.SQLITE_BUSY:
                log.warning("a checkpoint of the store failed", reason=str(error))
