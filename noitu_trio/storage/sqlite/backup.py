"""A copy of the SQLite file as it stood at one instant."""

import contextlib
import sqlite3
from pathlib import Path

from noitu_trio.storage.backend import damage
from noitu_trio.storage.sqlite import database

_STEP_PAGES = 1_000


def copy_folder(folder: Path, empty_folder: Path) -> None:
    """Copy the store in *folder*, holding no writer up, and check the copy.

    Raises StoreError if the store is at fault, and OSError if the copy cannot be written.
    """
    path, target = folder / database.FILE_NAME, empty_folder / database.FILE_NAME
    target.touch(0o600, exist_ok=False)
    with database.read_only(path) as db, contextlib.closing(sqlite3.connect(target)) as copy:
        failure = _copy(db, copy)
        if not failure:
            (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise damage(path, verdict.splitlines()[-1])
    if failure:  # Out here, or it would be blamed on the store.
        raise OSError(None, failure)


def _copy(db: sqlite3.Connection, copy: sqlite3.Connection) -> str | None:
    """Return why the copy could not be written, if it could not."""
    with db:
        # Without one read around them all, each write would send the steps back to the start.
        db.execute("BEGIN")
        db.execute("SELECT count(*) FROM sqlite_schema").fetchall()
        try:
            # Calling back between steps is what lets Ctrl-C in.
            db.backup(copy, pages=_STEP_PAGES, progress=lambda *_: None)
            copy.execute("PRAGMA journal_mode = DELETE")  # So that it is, and stays, one file.
        except sqlite3.OperationalError as error:
            return str(error)
    return None
