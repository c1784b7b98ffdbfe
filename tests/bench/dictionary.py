"""Importing 500 MB, and how long a change of dictionary holds moves up. Linux only."""

import contextlib
import functools
import gc
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import trio

from noitu_trio.client import connect
from noitu_trio.lexicon import load_lexicon
from noitu_trio.lexicon.importing import MAX_IMPORTED_WORDS
from noitu_trio.load.party import Party
from noitu_trio.rooms.wordbook import Wordbook
from noitu_trio.storage import imports, words
from noitu_trio.storage.sqlite.backend import open_folder
from tests.dictionary.files import made_up_words, row, write_extract
from tests.launch import command, environment, launch

FILE_BYTES = 500 * 10**6
ROOMS = 40
PACE_S = 0.2  # So a move comes every 5 ms, and no pause of the server goes unseen.
TARGET_MS = 50
APPROVED, REMOVED = "a b", "học sinh"


def import_a_large_file(folder):
    path = write_extract(folder / "large.jsonl")
    example = {"text": "an example that the importer skips " * 20}
    senses = [{"glosses": ["Nghĩa của từ."], "examples": [example]}]
    others = row("other word", senses=senses, lang_code="en", lang="Tiếng Anh").encode() * 1000
    with path.open("ab") as file:
        while file.tell() < FILE_BYTES:
            file.write(others)
    importer = [sys.executable, "-m", "noitu_trio", "dictionary", "import", path]
    began = time.perf_counter()
    with subprocess.Popen(importer, env=environment(data_dir=folder / "data")) as child:
        _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    peak_mb = usage.ru_maxrss * 1024 / 1e6
    print(f"500 MB imported in {time.perf_counter() - began:.1f} s, in {peak_mb:.0f} MB\n")


def write_the_most_allowed(path):
    with path.open("w", encoding="utf-8") as file:
        file.writelines(row(word, f"{word} " * 10) for word in made_up_words(MAX_IMPORTED_WORDS))
    return path


def import_the_most_allowed(folder):
    path = write_the_most_allowed(folder / "most.jsonl")
    command("dictionary", "import", path, cwd=folder).check_returncode()
    print(f"{MAX_IMPORTED_WORDS:,} words imported\n")


class Steps(trio.abc.Instrument):
    """Times each task step in CPU time, which other processes cannot stretch."""

    def __init__(self):
        self.seconds = []

    def before_task_step(self, task):
        self._began = time.thread_time()

    def after_task_step(self, task):
        self.seconds.append(time.thread_time() - self._began)


async def change_the_dictionary(folder):
    steps = Steps()
    trio.lowlevel.add_instrument(steps)
    steps.before_task_step(None)
    wordbook = Wordbook.of(load_lexicon(None))
    gc.freeze()  # As a server does once it is ready.

    async def take_up(change):
        nonlocal wordbook
        await trio.lowlevel.checkpoint()
        steps.seconds.clear()
        revised = await wordbook.revised(backend)
        await trio.lowlevel.checkpoint()
        wordbook = revised  # This frees the last one.
        await trio.lowlevel.checkpoint()
        gc.collect()
        await trio.lowlevel.checkpoint()
        total, longest = sum(steps.seconds) * 1000, max(steps.seconds) * 1000
        print(f"{change:10}{total:5.0f} ms in all, the longest step {longest:.0f} ms")

    with open_folder(folder / "data") as backend:
        await take_up("import")
        for verdict, word in ((words.Verdict.APPROVED, APPROVED), (words.Verdict.REMOVED, REMOVED)):
            await backend.commit(*words.deciding(word, word, verdict, None))
            await take_up(verdict.name.lower())
        await imports.drop(backend, *await imports.listed(backend))
        await take_up("drop")
    print()


async def keep_playing(party, due, waits_ms):
    """Note how long each word takes from its sending until both seats have heard of it."""
    while True:
        # The party chooses from the bundled words, of which a new game may lack this one.
        while not (word := party.choose()) or word.spelling == REMOVED:
            await party.rematch()
        await trio.sleep_until(due)
        sent = time.perf_counter()
        await party.play(word)
        waits_ms.append((time.perf_counter() - sent) * 1000)
        due += PACE_S


async def play_through_changes(server, folder, extract):
    lexicon, rng, waits_ms = load_lexicon(None), random.Random(0), []
    gc.freeze()  # A pause of this process would count against the server.

    async def report(title):
        await trio.sleep(2 * PACE_S)  # For moves that are still held.
        middle, longest = statistics.median(waits_ms), max(waits_ms)
        late = sum(wait > TARGET_MS for wait in waits_ms)
        print(f"{title:10}{len(waits_ms):6}{middle:11.1f}{longest:12.1f}{late:12}")
        waits_ms.clear()

    async with contextlib.AsyncExitStack() as sockets:
        parties = [Party(lexicon, rng) for _ in range(ROOMS)]
        for party in parties:
            await party.sit_down(lambda: sockets.enter_async_context(connect(server.url)), 2)
        async with trio.open_nursery() as nursery:
            for place, party in enumerate(parties):
                due = trio.current_time() + PACE_S * place / ROOMS
                nursery.start_soon(keep_playing, party, due, waits_ms)
            print(f"command    moves  median ms  longest ms  over {TARGET_MS} ms")
            await trio.sleep(3)
            await report("none")
            for title, *args in (
                ("import", "import", extract, "--name", "extract"),
                ("approve", "approve", APPROVED),
                ("remove", "remove", REMOVED),
                ("drop", "sources", "--drop", "extract"),
            ):
                run = functools.partial(command, "dictionary", *args, cwd=folder)
                (await trio.to_thread.run_sync(run)).check_returncode()
                await report(title)
            nursery.cancel_scope.cancel()
    assert server.log.read_text("utf-8").count("the dictionary has changed") == 4
    print()


def time_moves(write):
    """Time moves on a real server while each command runs, and the server takes its change up."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        extract = write(folder / "extract.jsonl")
        with extract.open("rb") as rows:
            print(f"Moves in {ROOMS} rooms, around an import of {sum(1 for _ in rows):,} words")
        with launch(folder) as server:
            trio.run(play_through_changes, server, folder, extract)


def main():
    for prepare in (import_a_large_file, import_the_most_allowed):
        with tempfile.TemporaryDirectory() as folder:
            prepare(Path(folder))
            trio.run(change_the_dictionary, Path(folder))
    for write in (write_extract, write_the_most_allowed):
        time_moves(write)


if __name__ == "__main__":
    main()
