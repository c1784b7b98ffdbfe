"""How long moves wait while 100,000 games are backed up, and then pruned, beside their server."""

import statistics
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import trio

from tests.bench._stores import add_finished_games, megabytes
from tests.launch import launch
from tests.operating.crowd import Crowd, in_thread, write_words

GAMES = 100_000
PAIRS = 20


async def measure(folder, server, games):
    crowd, command = Crowd(PAIRS), partial(in_thread, cwd=folder)

    async def beside(title, work, *args):
        crowd.answered_in_seconds.clear()
        began = time.perf_counter()
        result = await work(*args)
        seconds = time.perf_counter() - began
        await crowd.play(words=2 * PAIRS)  # Any that were held up are among these.
        waits = [1000 * each for each in crowd.answered_in_seconds]
        cuts = statistics.quantiles(waits, n=100, method="inclusive")
        print(
            f"{title:8}{seconds:6.1f} s{len(waits):8,}{cuts[49]:8.1f}{cuts[98]:8.1f}"
            f"{max(waits):8.1f}{megabytes(folder, '-wal'):7.0f} MB"
        )
        return result

    print(f"From a word to its answer, in ms, with {games:,} games in {megabytes(folder):.0f} MB")
    print("beside      took   moves  median     p99 longest       WAL")
    async with crowd.playing(server):
        await crowd.play(words=10 * PAIRS)
        await beside("nothing", trio.sleep, 15)
        await beside("backup", command, "backup", "copy")
        said = await beside("prune", command, "games", "prune", "--older-than", "30d")
    assert f" {games:,} deleted" in said


def main(games=GAMES):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        add_finished_games(folder, games)
        with launch(folder, dictionary=write_words(folder)) as server:
            trio.run(measure, folder, server, games)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
