"""What the journal adds to a move, and how large its write-ahead log grows at full speed.

Rooms take turns to play through the real journal, writer and gate, and then do so again with no
journal. The difference is CPU time in all threads, so checkpoints are in it.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

import trio

from noitu_trio.rooms.outbox import Gate, Outbox
from noitu_trio.rules.events import WentOut, WordPlayed
from noitu_trio.storage.journal import Journal
from noitu_trio.storage.sqlite.writer import take_folder
from tests.bench._stores import megabytes, room_log
from tests.operating.crowd import WORDS_PER_GAME
from tests.operating.stores import finished

ROOMS = 2_000
RUNS = 3
MOVES_PER_TURN = (1, 5, 25)  # Of the event loop. The busier a server, the more share a commit.


class Nobody:
    """Stands for a connection, or for a journal that keeps nothing."""

    def send(self, *_):
        pass

    append = rewrite = send


class Rooms:
    def __init__(self, writer, journal):
        self._writer, self._journal = writer, journal
        self._gate = Gate(writer)
        self._players = [Outbox(Nobody(), self._gate), Outbox(Nobody(), self._gate)]
        self._unanswered = trio.lowlevel.ParkingLot()

    def writes_confirmed(self):
        self._gate.release()
        self._unanswered.unpark()

    async def writes_failed(self, rooms):
        raise AssertionError("a write failed")

    async def step(self, logs, games, seq, moves_per_turn):
        """Have each room come to its event *seq*, and tell two players."""
        for room, log in enumerate(logs, start=1):
            ending = isinstance(log[seq], WentOut)
            self._journal.append(room, seq, log[seq], games[room - 1] if ending else None)
            if ending:
                self._journal.rewrite(room, ())
            for player in self._players:
                player.send(b"")
            if room % moves_per_turn == 0:
                if self._writer.confirmed < self._writer.position:
                    await self._unanswered.park()
                else:
                    await trio.lowlevel.checkpoint()


async def play(logs, moves_per_turn, journalled):
    """Return the CPU seconds of the words and of all events, and the log's greatest size."""
    games = [finished(log[4:]) for log in logs]
    seconds, wal_mb = [], 0
    with (
        tempfile.TemporaryDirectory() as folder,
        take_folder(Path(folder, "data"), max_bytes=10**10) as (_, writer),
    ):
        rooms = Rooms(writer, Journal(writer) if journalled else Nobody())
        async with trio.open_nursery() as nursery:
            nursery.start_soon(writer.run, rooms, trio.to_thread.run_sync)
            for seq in range(len(logs[0])):
                began = time.process_time()
                await rooms.step(logs, games, seq, moves_per_turn)
                seconds.append(time.process_time() - began)
                wal_mb = max(wal_mb, megabytes(Path(folder), "-wal"))
            nursery.cancel_scope.cancel()
    words = (
        each for each, event in zip(seconds, logs[0], strict=True) if type(event) is WordPlayed
    )
    return sum(words), sum(seconds), wal_mb


def main(rooms=ROOMS):
    logs = list(map(room_log, range(rooms)))
    print(f"Microseconds added to a move, in {rooms:,} rooms; the median of {RUNS} runs")
    print("moves a turn  its own write  with a share of its room's start and end  largest WAL")
    for moves_per_turn in MOVES_PER_TURN:
        runs = [
            [trio.run(play, logs, moves_per_turn, journalled) for journalled in (True, False)]
            for _ in range(RUNS)
        ]
        alone, in_all = (
            statistics.median(real[part] - bare[part] for real, bare in runs)
            * 1e6
            / (rooms * WORDS_PER_GAME)
            for part in (0, 1)
        )
        wal_mb = max(real[2] for real, _ in runs)
        print(f"{moves_per_turn:12}{alone:15.0f}{in_all:42.0f}{wal_mb:10.0f} MB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
