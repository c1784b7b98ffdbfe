"""Time from launch to /readyz with 5,000 running games, as the finished ones pile up."""

import re
import statistics
import sys
import tempfile
from pathlib import Path

from tests.bench._stores import add_finished_games, add_running_games, megabytes
from tests.launch import launch

RUNNING_GAMES = 5_000
LAUNCHES = 3


def ready_after(folder, running):
    with launch(folder) as server:
        server.get("/healthz")  # By its answer the server has logged its start.
        assert re.search(rf"restored_rooms={running}\b", server.log.read_text("utf-8"))
        return server.ready_after_seconds


def main(running=RUNNING_GAMES):
    print(f"Launch to ready with {running:,} running games of 20 words; median of {LAUNCHES}")
    with tempfile.TemporaryDirectory() as name:
        folder, stored = Path(name), 0
        add_running_games(folder, running)
        # The second is about the largest store that a start checks whole.
        for finished in (0, 5 * running, 40 * running):
            add_finished_games(folder, finished - stored)
            stored = finished
            seconds = statistics.median(ready_after(folder, running) for _ in range(LAUNCHES))
            print(f"{finished:9,} finished games {megabytes(folder):5.0f} MB {seconds:6.2f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
