"""`load` as a process. Counts follow from the schedule; no time is asserted."""

import contextlib
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.launch import PATIENCE_SECONDS, command, environment, launch, only_error

BRIEF = ("--pace", "250ms", "--duration", "1s")


def load(folder, options):
    return command("load", *BRIEF, *options.split(), cwd=folder)


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    folder = tmp_path / "temporary"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder


@contextlib.contextmanager
def running_tool(temporary):
    """Enter with the tool's process, started as by a script's `&`, and its server's address."""
    arguments = [
        "sh",
        "-c",
        'trap "" INT; exec "$0" -m noitu_trio load --players=4',
        sys.executable,
    ]
    with subprocess.Popen(arguments, env=environment(), stderr=subprocess.PIPE) as tool:
        try:
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not (address := "".join(map(Path.read_text, temporary.glob("*/*.address")))):
                assert time.monotonic() < deadline
                time.sleep(0.01)
            yield tool, address
        finally:
            tool.terminate()


def test_its_own_server_touches_none_of_the_users_data_and_is_cleared_away(tmp_path, temporary):
    result = load(tmp_path, "--players 13 --seats 3 --json")
    report = json.loads(result.stdout)
    assert (result.returncode, result.stderr, report["errors"]) == (0, "", {})
    assert (report["players_playing"], report["due_to_told_ms"]["count"]) == (12, 16)
    assert list(tmp_path.rglob("*")) == [temporary]


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
def test_a_terminal_is_shown_progress_bars_which_stay_out_of_the_report():
    screen, terminal = os.openpty()
    arguments = [sys.executable, "-m", "noitu_trio", "load", *BRIEF, "--players=4", "--json"]
    with open(screen, "rb", buffering=0) as shown, open(terminal, "wb") as stderr:  # noqa: PTH123
        printed = subprocess.check_output(arguments, env=environment(), stderr=stderr)
        bars = shown.read(4096).decode()
    assert re.search(r"seating .* 100%.*playing .* 100%", bars, re.DOTALL)
    assert json.loads(printed)["players_playing"] == 4


@pytest.mark.skipif(sys.platform != "linux", reason="only there can it choose cores")
def test_its_own_server_gets_a_core_that_the_tool_keeps_off(temporary):
    cores = os.sched_getaffinity(0)
    with running_tool(temporary) as (tool, _):
        [server] = Path(f"/proc/{tool.pid}/task/{tool.pid}/children").read_text().split()
        ours, servers = os.sched_getaffinity(tool.pid), os.sched_getaffinity(int(server))
    assert (servers, ours) == ({max(cores)}, cores - servers or cores)


def test_each_player_has_an_addresss_limits_to_themselves(tmp_path):
    with launch(tmp_path, max_connections_per_ip=1) as server:
        result = load(tmp_path, f"--url {server.url} --players 8")
    assert result.stdout.startswith("8 of 8 players in rooms of 2")
    assert "word due to all seats told" in result.stdout
    assert "No errors." in result.stdout


def test_refusals_are_counted_by_name_beside_the_rooms_that_play(tmp_path):
    with launch(tmp_path, max_rooms=2) as server:
        result = load(tmp_path, f"--url {server.url} --players 8 --json")
    report = json.loads(result.stdout)
    assert (result.returncode, report["players_playing"]) == (1, 4)
    assert list(report["errors"]) == ["server_full"]


def test_a_word_file_goes_to_its_own_server_and_a_mismatch_is_named(tmp_path):
    syllables = ["xa", "xe", "xi", "xo", "xu"]
    lines = (f"{first}q {last}q\n" for first in syllables for last in syllables)
    (tmp_path / "words.txt").write_text("".join(lines), "utf-8")
    assert "No errors." in load(tmp_path, "--players 2 --dictionary words.txt").stdout
    with launch(tmp_path, dictionary="words.txt") as server:
        assert "same --dictionary" in only_error(load(tmp_path, f"--url {server.url} --players 2"))


def test_a_server_that_is_not_there_is_named(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"ws://127.0.0.1:{deaf.getsockname()[1]}/ws"
        said = only_error(load(tmp_path, f"--url {url}"))
    assert said == f"error: cannot connect to {url}: connection refused"


@pytest.mark.parametrize(
    "options",
    [
        "--url localhost:8080",
        "--url ws://localhost:port/ws",
        "--url ws://a..b/ws",
        "--url ws://localhost/nối",
        "--players 3 --seats 4",
        "--seats 5",
        "--pace 10ms",
        "--pace soon",
        "--duration 0",
        "--churn 9 --players 2",
        "--dictionary missing.txt",
    ],
)
def test_a_bad_option_is_named_in_one_line(tmp_path, options):
    assert options.split()[0] in only_error(load(tmp_path, options))


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a POSIX shell")
def test_too_low_a_file_limit_is_named_before_anything_starts():
    script = f"ulimit -n 100; exec {sys.executable} -m noitu_trio load --players 500"
    result = subprocess.run(
        script, shell=True, env=environment(), capture_output=True, text=True, check=False
    )
    assert "500 players need 564 open files" in only_error(result)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_no_server_behind(temporary, number):
    with running_tool(temporary) as (tool, address):
        tool.send_signal(number)
        assert tool.communicate()[1].strip() == b""
    assert (tool.returncode, list(temporary.iterdir())) == (130, [])
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(address.split(":"))
