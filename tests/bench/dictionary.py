"""Importing 500 MB, and how long a change of dictionary holds the event loop. Linux only."""

import gc
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import trio

from noitu_trio.lexicon import load_lexicon
from noitu_trio.lexicon.importing import MAX_IMPORTED_WORDS
from noitu_trio.rooms.wordbook import Wordbook
from noitu_trio.storage import imports, words
from noitu_trio.storage.sqlite.backend import open_folder
from tests.dictionary.files import made_up_words, row, write_extract
from tests.launch import environment

FILE_BYTES = 500 * 10**6


def import_a_large_file(folder):
    path = write_extract(folder / "large.jsonl")
    example = {"text": "an example that the importer skips " * 20}
    senses = [{"glosses": ["Nghĩa của từ."], "examples": [example]}]
    others = row("other word", senses=senses, lang_code="en", lang="Tiếng Anh").encode() * 1000
    with path.open("ab") as file:
        while file.tell() < FILE_BYTES:
            file.write(others)
    command = [sys.executable, "-m", "noitu_trio", "dictionary", "import", path]
    began = time.perf_counter()
    with subprocess.Popen(command, env=environment(data_dir=folder / "data")) as child:
        _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    peak_mb = usage.ru_maxrss * 1024 / 1e6
    print(f"500 MB imported in {time.perf_counter() - began:.1f} s, in {peak_mb:.0f} MB\n")


def import_the_most_allowed(folder):
    path = folder / "most.jsonl"
    with path.open("w", encoding="utf-8") as file:
        file.writelines(row(word, f"{word} " * 10) for word in made_up_words(MAX_IMPORTED_WORDS))
    command = [sys.executable, "-m", "noitu_trio", "dictionary", "import", path]
    subprocess.run(command, env=environment(data_dir=folder / "data"), check=True)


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
        for verdict, word in ((words.Verdict.APPROVED, "a b"), (words.Verdict.REMOVED, "học sinh")):
            await backend.commit(*words.deciding(word, word, verdict, None))
            await take_up(verdict.name.lower())
        await imports.drop(backend, *await imports.listed(backend))
        await take_up("drop")
    print()


def main():
    for prepare in (import_a_large_file, import_the_most_allowed):
        with tempfile.TemporaryDirectory() as folder:
            prepare(Path(folder))
            trio.run(change_the_dictionary, Path(folder))


if __name__ == "__main__":
    main()
