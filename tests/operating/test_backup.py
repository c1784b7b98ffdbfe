"""`backup`."""

import sqlite3
import stat
import subprocess
import sys

import pytest

from noitu_trio.storage.sqlite.database import FILE_NAME
from tests.launch import environment, launch, only_error
from tests.operating.crowd import Crowd, in_thread, unstored, write_words

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="It needs POSIX files.")


def names(folder):
    return sorted(path.name for path in folder.iterdir())


async def test_a_backup_under_play_restores_all_that_was_heard_before_it(tmp_path):
    elsewhere, crowd, words = tmp_path / "elsewhere", Crowd(pairs=8), write_words(tmp_path)
    elsewhere.mkdir()
    with launch(tmp_path, dictionary=words) as server:
        async with crowd.playing(server):
            await crowd.until(lambda: all(len(player.chains) > 1 for player in crowd.players))
            await crowd.play(words=20)
            heard_before = crowd.heard()
            await in_thread("backup", elsewhere / "data", cwd=tmp_path)
            await crowd.play(words=20)
    codes = [player.code for player in crowd.players]

    with launch(elsewhere, dictionary=words) as server:
        async with crowd.playing(server):
            await crowd.play(words=20)
            await crowd.finish()

    assert [player.code for player in crowd.players] == codes
    assert unstored(heard_before, await in_thread("games", "export", cwd=elsewhere)) == set()


@posix_only
def test_a_backup_is_one_file_that_only_its_owner_can_read(stocked, tmp_path, printed):
    printed("backup", "copy")

    paths = [tmp_path / "copy", *(tmp_path / "copy").iterdir()]
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in paths}
    assert modes == {"copy": 0o700, FILE_NAME: 0o600}
    assert printed("games", "export", "--data-dir", "copy") == printed("games", "export")


@pytest.mark.parametrize(
    ("destination", "said"),
    [
        ("data", "exists already"),
        ("words.txt", "exists already"),
        ("no/such/folder", "cannot back up to"),
    ],
)
def test_a_bad_destination_gets_one_line_and_is_left_as_it_is(
    stocked, tmp_path, run, destination, said
):
    before = {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    assert said in only_error(run("backup", destination))

    assert {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")} == before


def test_with_no_store_there_is_no_backup(tmp_path, run):
    assert "holds no store" in only_error(run("backup", "copy"))
    assert names(tmp_path) == ["words.txt"]


def test_a_damaged_store_is_not_passed_off_as_a_backup(stocked, tmp_path, run):
    with (tmp_path / "data" / FILE_NAME).open("r+b") as file:
        file.seek(2 * 4096)
        file.write(b"\xff" * 4096)

    assert "is damaged" in only_error(run("backup", "copy"))
    assert names(tmp_path) == ["data", "words.txt"]


@posix_only
def test_a_backup_that_runs_out_of_room_leaves_nothing(stocked, tmp_path):
    db = sqlite3.connect(tmp_path / "data" / FILE_NAME, isolation_level=None)
    db.execute("INSERT INTO shelved VALUES ('ballast', '', 0, zeroblob(2000000))")
    db.close()
    small_files = ["sh", "-c", 'ulimit -f 1000 && exec "$@"', "sh"]

    result = subprocess.run(
        [*small_files, sys.executable, "-m", "noitu_trio", "backup", tmp_path / "copy"],
        env=environment(data_dir=tmp_path / "data"),
        capture_output=True,
        encoding="utf-8",
        check=False,
    )

    assert "cannot back up to" in only_error(result)
    assert names(tmp_path) == ["data"]
