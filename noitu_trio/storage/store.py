"""The store as a running server uses it."""

import contextlib
import itertools
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path

from noitu_trio.rules.events import Event
from noitu_trio.rules.game import Game
from noitu_trio.storage import codec, database, games
from noitu_trio.storage.writer import Statement, Writer

MAX_REPORTED_WORDS = 100_000
_DISK_RESERVE_BYTES = 256 * 2**20

_APPEND = "INSERT INTO journal (room, seq, event) VALUES (?, ?, ?)"
_ERASE = "DELETE FROM journal WHERE room = ?"


class Store:
    """Every change returns its position, and is safe once `writer.confirmed` has reached it."""

    def __init__(self, path: Path, db: sqlite3.Connection, writer: Writer, max_bytes: int) -> None:
        self.path = path
        self.writer = writer
        self._db = db
        self._max_bytes = max_bytes
        self._reported_words: int | None = None

    def append(self, room: int, seq: int, event: Event, finished: Game | None = None) -> int:
        """Add *event* to a room's log, and with it keep the game that it *finished*, if any."""
        append = (_APPEND, (room, seq, codec.encode(event)))
        if finished:
            return self.writer.write(room, append, games.keeping(finished))
        return self.writer.write(room, append)

    def rewrite(self, room: int, log: Sequence[Event]) -> int:
        """Replace a room's log. An empty one ends the room."""
        appends: list[Statement] = [
            (_APPEND, (room, seq, codec.encode(event))) for seq, event in enumerate(log)
        ]
        return self.writer.write(room, (_ERASE, (room,)), *appends)

    def logs(self, room: int | None = None) -> Iterator[tuple[int, list[Event]]]:
        """Yield the log of each room that has not ended, or of *room* alone."""
        span = (0, 2**62) if room is None else (room, room)
        with database.explained(self.path):
            rows = self._db.execute(
                "SELECT room, event FROM journal WHERE room BETWEEN ? AND ? ORDER BY room, seq",
                span,
            ).fetchall()
        for number, log in itertools.groupby(rows, key=lambda row: row[0]):
            try:
                yield number, [codec.decode(event) for _, event in log]
            except ValueError as error:
                raise database.damage(self.path, str(error)) from None

    def game(self, game_id: str) -> Sequence[Event] | None:
        return games.find(self._db, game_id)

    def report(self, key: str, word: str, now: int) -> bool:
        """Count one report of a word. Return False if it is new and the table is full."""
        if not self._db.execute("SELECT 1 FROM reports WHERE key = ?", (key,)).fetchone():
            # The tally is a ceiling, since an operator's decisions remove rows: recount at the cap.
            if self._reported_words is None or self._reported_words >= MAX_REPORTED_WORDS:
                (self._reported_words,) = self._db.execute(
                    "SELECT count(*) FROM reports"
                ).fetchone()
            if self._reported_words >= MAX_REPORTED_WORDS:
                return False
            self._reported_words += 1
        upsert = (
            "INSERT INTO reports (key, word, count, last_at) VALUES (?, ?, 1, ?) "
            "ON CONFLICT (key) DO UPDATE SET count = count + 1, last_at = excluded.last_at"
        )
        self.writer.write(None, (upsert, (key, word, now)))
        return True

    def is_full(self) -> bool:
        """Whether what space is left should go to the games that run already."""
        pages, spare_pages, page_bytes = (
            int(self._db.execute(f"PRAGMA {name}").fetchone()[0])
            for name in ("page_count", "freelist_count", "page_size")
        )
        if (pages - spare_pages) * page_bytes >= self._max_bytes:
            return True
        disk = shutil.disk_usage(self.path.parent)
        return disk.free + spare_pages * page_bytes < min(_DISK_RESERVE_BYTES, disk.total // 20)


@contextlib.contextmanager
def open_store(folder: Path, *, max_bytes: int) -> Iterator[Store]:
    """Take *folder* for this server alone. Raise StoreError, changing nothing, if it is unfit."""
    path = folder / database.FILE_NAME
    with database.sole_server(folder):
        if database.check_format(path):
            database.check_pages(path)
        with (
            database.connect(path, wait_s=0) as db,
            database.connect(path, wait_s=0) as background_db,
        ):
            yield Store(path, db, Writer(db, background_db), max_bytes)
