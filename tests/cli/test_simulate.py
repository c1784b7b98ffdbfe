import json

import pytest

from noitu_trio.cli.commands import run
from noitu_trio.simulation.trace import read_line
from tests.launch import command, only_error
from tests.simulation.test_planted_bugs import BUGS


@pytest.mark.parametrize("nodes", [1, 3])
def test_a_seed_has_one_trace_alone_or_in_a_batch_under_any_hash_seed(tmp_path, monkeypatch, nodes):
    for name, hash_seed, args in [
        ("batch", "1", ["--seed", 3, "--runs", 4, "--jobs", 2]),
        *((f"alone{seed}", str(seed), ["--seed", seed]) for seed in range(3, 7)),
    ]:
        monkeypatch.setenv("PYTHONHASHSEED", hash_seed)
        result = command("simulate", *args, "--nodes", nodes, "--trace", name, cwd=tmp_path)
        assert result.returncode == 0

    alone = b"".join((tmp_path / f"alone{seed}").read_bytes() for seed in range(3, 7))
    assert (tmp_path / "batch").read_bytes() == alone


def test_the_json_summary_and_a_trace_that_reads_back(tmp_path):
    result = command("simulate", "--runs", 2, "--json", "--trace", "trace", cwd=tmp_path)

    summary = json.loads(result.stdout)
    assert (summary["runs"], summary["failures"], result.stderr) == (2, [], "")
    assert summary["games"] > 0
    assert summary["simulated_seconds"] > 100
    assert summary["reached"]["error room_start_failed"] == 0
    lines = (tmp_path / "trace").read_text("utf-8").splitlines()
    assert len(lines) > 50
    for line in lines:
        fields = json.loads(line)
        assert {"sender", "recipient", "sequence", "timestamp", "type", "payload"} <= set(fields)
        assert read_line(line).WhichOneof("payload") == fields["type"]


def test_a_failure_shows_the_check_its_rooms_messages_and_how_to_repeat_it(
    monkeypatch, capsys, logs
):
    monkeypatch.setattr(*BUGS["elimination_told_to_the_loser_alone"])
    monkeypatch.setattr("sys.argv", ["noitu_trio", "simulate", "--runs", "3"])

    assert run() == 1

    printed = capsys.readouterr().out
    assert "broke the answer check" in printed
    assert '"type": "player_eliminated"' in printed
    assert "To repeat it: python -m noitu_trio simulate --seed " in printed


@pytest.mark.parametrize(
    ("args", "named"),
    [
        (["--runs", "0"], "--runs"),
        (["--seed", "one"], "--seed"),
        (["--trace", "no/such/folder"], "no/such/folder"),
        (["study", "--grace", ""], "--grace"),
        (["--seed", "5", "study"], "put the options after study"),
        (["study", "--pairs", "1", "--delay", "6s"], "nobody could play"),
    ],
)
def test_a_bad_option_gets_one_line(tmp_path, args, named):
    assert named in only_error(command("simulate", *args, cwd=tmp_path))
