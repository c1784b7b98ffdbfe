"""Finished games, each kept as its events."""

import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from noitu_trio.rules.events import Event
from noitu_trio.rules.game import Game
from noitu_trio.storage import codec
from noitu_trio.storage.writer import Statement


def keeping(game: Game) -> Statement:
    """Return the statement that stores *game*, which has ended."""
    events = msgspec.json.encode([codec.to_object(event) for event in game.record])
    row = (game.began.game_id, game.record[-1].at, zlib.compress(events, 1))
    return "INSERT INTO games (id, ended_at, events) VALUES (?, ?, ?)", row


def _events(stored: bytes) -> list[Event]:
    objects = msgspec.json.decode(zlib.decompress(stored), type=list[dict[str, Any]])
    return [codec.from_object(fields) for fields in objects]


def find(db: sqlite3.Connection, game_id: str) -> Sequence[Event] | None:
    row = db.execute("SELECT events FROM games WHERE id = ?", (game_id,)).fetchone()
    return _events(row[0]) if row else None


def newest_first(db: sqlite3.Connection) -> Iterator[Sequence[Event]]:
    """Yield every game. It reads a page at a time, so that a slow consumer holds no lock."""
    before = (2**62, 0)
    while rows := db.execute(
        "SELECT ended_at, rowid, events FROM games WHERE (ended_at, rowid) < (?, ?) "
        "ORDER BY ended_at DESC, rowid DESC LIMIT 100",
        before,
    ).fetchall():
        before = rows[-1][:2]
        yield from (_events(events) for _, _, events in rows)
