"""The SQLite file: where it is, its format, and how it is opened."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from noitu_trio.storage import FORMAT_VERSION
from noitu_trio.storage.backend import StoreError, damage

FILE_NAME = "noitu.sqlite3"
_APPLICATION_ID = int.from_bytes(b"noit")
# Checking reads every page. Above this size only the rooms' logs are checked, so a start is quick.
_FULL_CHECK_LIMIT_BYTES = 64 * 2**20


@contextlib.contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a failure to use *path* into a StoreError."""
    try:
        yield
    except OSError as error:
        raise StoreError(f"{path} cannot be used: {error.strerror}") from None
    except sqlite3.Error as error:
        damaged = primary_code(error) in {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}
        raise (
            damage(path, str(error)) if damaged else StoreError(f"{path} cannot be used: {error}")
        ) from None


def primary_code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def make_folder(folder: Path) -> None:
    with explained(folder):
        if folder.exists() and not folder.is_dir():
            raise StoreError(f"{folder} cannot be used: it is not a folder")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)


@contextlib.contextmanager
def sole_server(folder: Path) -> Iterator[None]:
    """Make *folder* if need be, and keep other servers off it until this ends or is killed."""
    make_folder(folder)
    with explained(folder):
        lock = sqlite3.connect(folder / "server.lock", timeout=0, isolation_level=None)
    with contextlib.closing(lock):
        with explained(folder):
            try:
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.DatabaseError as error:
                if primary_code(error) == sqlite3.SQLITE_NOTADB:
                    raise StoreError(f"{folder / 'server.lock'} is no lock; delete it") from None
                if primary_code(error) == sqlite3.SQLITE_BUSY:
                    raise StoreError(f"{folder} is in use by another server") from None
                raise
        yield


@contextlib.contextmanager
def read_only(path: Path) -> Iterator[sqlite3.Connection]:
    """Open *path* in a way that cannot change it."""
    uri = f"{path.absolute().as_uri()}?mode=ro"
    with explained(path), contextlib.closing(sqlite3.connect(uri, uri=True)) as db:
        yield db


def check_format(path: Path) -> bool:
    """Return whether *path* holds a store yet. Raise StoreError if this release cannot use it."""
    with explained(path):
        if not path.exists():
            return False
    with read_only(path) as db:
        (tables,) = db.execute("SELECT count(*) FROM sqlite_schema").fetchone()
        (application,) = db.execute("PRAGMA application_id").fetchone()
        (version,) = db.execute("PRAGMA user_version").fetchone()
    if tables and application != _APPLICATION_ID:
        raise StoreError(f"{path} is some other program's database")
    if version > FORMAT_VERSION:
        raise StoreError(
            f"{path} has format {version}, and this release reads up to {FORMAT_VERSION}; "
            "upgrade noitu_trio"
        )
    return bool(tables)


def check_pages(path: Path) -> None:
    """Raise StoreError if the file is damaged."""
    with read_only(path) as db:
        scope = "1" if path.stat().st_size <= _FULL_CHECK_LIMIT_BYTES else "journal"
        (verdict,) = db.execute(f"PRAGMA quick_check({scope})").fetchone()
    if verdict != "ok":
        raise damage(path, verdict.splitlines()[-1])


@contextlib.contextmanager
def connect(path: Path, *, wait_s: float) -> Iterator[sqlite3.Connection]:
    """Open the store to write, making it if need be. Statements outside BEGIN commit at once."""
    made = check_format(path)
    with explained(path):
        if not made:
            path.touch(mode=0o600)  # SQLite gives the files beside it the same mode.
        db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    with contextlib.closing(db):
        with explained(path):
            # A commit then reaches the operating system, and waits for no disk.
            db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
            db.execute("PRAGMA secure_delete = ON")  # Deleted chat is overwritten, not left free.
            if not made:
                db.executescript(_schema())
            db.execute(f"PRAGMA busy_timeout = {round(wait_s * 1000)}")
        yield db


def _schema() -> str:
    tables = Path(__file__).with_name("schema.sql").read_text("utf-8")
    marks = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION};"
    return f"BEGIN IMMEDIATE; {tables} {marks} COMMIT;"
