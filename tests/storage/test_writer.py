import os

import trio
import trio.testing

from noitu_trio.storage.backend import Append
from noitu_trio.storage.sqlite.database import FILE_NAME
from noitu_trio.storage.sqlite.writer import CHECKPOINT_WITHIN_S, take_folder


class Unheard:
    def writes_confirmed(self):
        pass


async def test_commits_go_on_while_a_checkpoint_syncs_the_file(
    autojump_clock, monkeypatch, tmp_path
):
    synced, waiting = [], []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(file.name))

    async def slow_disk(work):
        work()
        if synced and not waiting:
            writer.write(1, Append(1, 1, b"during"))
            await trio.testing.wait_all_tasks_blocked()
            waiting.append(writer.position - writer.confirmed)

    with take_folder(tmp_path, max_bytes=10**9) as (_, writer):
        writer.write(1, Append(1, 0, b"before"))
        with trio.move_on_after(CHECKPOINT_WITHIN_S + 1):
            await writer.run(Unheard(), slow_disk)

    assert synced == [str(tmp_path / FILE_NAME)]
    assert waiting == [0]
