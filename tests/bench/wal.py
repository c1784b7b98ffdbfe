"""The size of a real server's write-ahead log under steady play."""

import sys
import tempfile
from pathlib import Path

import trio

from tests.bench._stores import megabytes
from tests.launch import launch
from tests.operating.crowd import Crowd, write_words

PAIRS = 100
MOVES = 60_000
ROWS = 6


async def measure(folder, server, moves):
    crowd = Crowd(PAIRS)
    print("   moves  a second  largest WAL since the row above")
    async with crowd.playing(server):
        for _ in range(ROWS):
            began, earlier, largest = trio.current_time(), len(crowd.answered_in_seconds), 0
            while (played := len(crowd.answered_in_seconds) - earlier) < moves / ROWS:
                await crowd.play(words=100)
                largest = max(largest, megabytes(folder, "-wal"))
            rate = played / (trio.current_time() - began)
            print(f"{earlier + played:8,}{rate:10.0f}{largest:10.0f} MB")


def main(moves=MOVES):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with launch(folder, dictionary=write_words(folder)) as server:
            trio.run(measure, folder, server, moves)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
