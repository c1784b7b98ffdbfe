"""Large stores for the benchmarks."""

import sqlite3
from contextlib import closing

from noitu_trio.rules import events
from noitu_trio.storage import codec, games
from noitu_trio.storage.backend import Append
from noitu_trio.storage.sqlite.backend import apply, open_folder
from noitu_trio.storage.sqlite.database import FILE_NAME
from tests.operating.stores import days_ago, finished, made_up_record, random_id

_PROFILES = 5_000


def room_log(number):
    """Return the events of a room of two, up to the end of its first game."""
    record = made_up_record(random_id(), days_ago(0))
    at = record[0].at
    return [
        events.RoomOpened(at, f"{number:06}", None),
        events.SeatTaken(at, "p1", "An", (f"{2 * number:032}",)),
        events.SeatTaken(at, "p2", "Bình", (f"{2 * number + 1:032}",)),
        events.ReadySet(at, "p2", True),
        *record,
    ]


def add_running_games(folder, count):
    logs = ((number, room_log(number)[:-1]) for number in range(1, count + 1))
    _add(
        folder,
        [
            Append(room, seq, codec.encode(each))
            for room, log in logs
            for seq, each in enumerate(log)
        ],
    )


def add_finished_games(folder, count):
    """Add games that ended over 30 days ago. Every other one is in a profile's history."""
    for start in range(0, count, 10_000):
        changes = []
        for number in range(start, min(count, start + 10_000)):
            profile = f"{number % (2 * _PROFILES):016}" if number % 2 else ""
            record = made_up_record(random_id(), days_ago(60) + number, profile=profile)
            changes += games.keeping(finished(record))
        _add(folder, changes)


def megabytes(folder, suffix=""):
    return (folder / "data" / f"{FILE_NAME}{suffix}").stat().st_size / 1e6


def _add(folder, changes):
    # Past the back end, whose commits pause for a server that is not there.
    with open_folder(folder / "data"), closing(sqlite3.connect(folder / "data" / FILE_NAME)) as db:
        apply(db, changes)
