"""The `dictionary` commands, run in this process on a small word file."""

import gzip

import click
import pytest
import trio
from click.testing import CliRunner

from noitu_trio.cli import decisions, options, sources
from noitu_trio.cli.dictionary import dictionary
from noitu_trio.lexicon import WordFileError, importing
from noitu_trio.storage.backend import StoreError
from noitu_trio.storage.reports import reporting
from noitu_trio.storage.sqlite.backend import open_folder
from tests.dictionary.files import row

BASE = ["học sinh\tcũ", "sinh viên", "sinh học"]


@click.group(commands=[dictionary])
@options.data_dir
@options.cluster_url
@options.dictionary
def root(**_):
    pass


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "base.txt").write_text("\n".join(["#@order commonness", *BASE]), "utf-8")
    (tmp_path / "lop.txt").write_text("viên chức\nhọc sinh\tmới\nviên\n", "utf-8")

    def run(*args, word_file="base.txt"):
        env = {"NOITU_DATA_DIR": "data", "NOITU_DICTIONARY": word_file}
        result = CliRunner().invoke(
            root, ["dictionary", *args], env=env, catch_exceptions=False, standalone_mode=False
        )
        return result.output.splitlines()

    return run


def exported(run):
    return [line for line in run("export") if not line.startswith("#")]


def report(folder, word, times=1, votes=0):
    with open_folder(folder / "data") as backend:
        trio.run(backend.commit, *reporting(word, word, votes) * times)


def table(lines):
    return [line.split(maxsplit=3) for line in lines[1:]]


def test_looking_makes_no_data_folder(run, tmp_path):
    assert exported(run) == BASE
    assert [layer for layer, *_ in table(run("sources"))] == ["file", "vulgar.txt"]
    with pytest.raises(StoreError, match="holds no store"):
        run("reports")
    assert not (tmp_path / "data").exists()


def test_a_change_says_when_it_has_made_a_store(run):
    assert run("approve", "viên kẹo")[0] == "note: made a new store in 'data'"
    assert run("reports") == ["no reports wait for a decision"]


def test_the_bundled_layers_are_listed_and_exported_with_their_licences(run):
    layers = {layer: licence for layer, _, licence, _ in table(run("sources", word_file=None))}
    assert layers["words.txt"] == "GPL-2.0-only"
    assert layers["supplement.txt"] == layers["glosses.txt"] == "Apache-2.0"
    assert "# From the model-written meanings, Apache-2.0" in run("export", word_file=None)[:9]


def test_an_import_is_counted_credited_and_merged(run):
    _, done, skipped = run("import", "lop.txt", "--name", "Lớp 5A", "--licence", "CC0")
    assert done.startswith("imported 2 words, 1 with meanings, as ")
    assert skipped == "skipped 1: under two syllables"
    assert table(run("sources"))[1][1:] == ["2", "CC0", "Lớp 5A"]
    assert "# From Lớp 5A, CC0" in run("export")
    assert exported(run) == ["học sinh\tmới\tcũ", "sinh viên", "sinh học", "viên chức"]


def test_a_second_import_changes_nothing_even_if_gzipped(run, tmp_path):
    rows = row("viên chức", "Người làm công.").encode()
    (tmp_path / "a.jsonl").write_bytes(rows)
    (tmp_path / "b.gz").write_bytes(gzip.compress(rows))
    assert run("import", "a.jsonl")[-1].endswith("(Wiktionary, CC BY-SA 4.0)")
    before = (tmp_path / "data" / "noitu.sqlite3").read_bytes()
    assert run("import", "b.gz")[0].startswith("nothing changed")
    assert (tmp_path / "data" / "noitu.sqlite3").read_bytes() == before


def test_a_failed_import_names_its_file_and_makes_no_data_folder(run, tmp_path):
    (tmp_path / "cut.jsonl").write_text(row("a b", "c") + row("b a", "c")[:-9], "utf-8")
    with pytest.raises(WordFileError, match=r"'cut\.jsonl': is cut short in line 2"):
        run("import", "cut.jsonl")
    assert not (tmp_path / "data").exists()


def test_an_import_is_dropped_by_its_id_or_by_a_name_that_is_its_own(run):
    run("import", "lop.txt", "--name", "ours")
    run("import", "base.txt", "--name", "ours")
    with pytest.raises(click.ClickException, match="several imports"):
        run("sources", "--drop", "ours")
    run("sources", "--drop", table(run("sources"))[2][0])
    assert "viên chức" in exported(run)
    run("sources", "--drop", "ours")
    assert exported(run) == BASE
    with pytest.raises(click.ClickException, match="no import is called 'ours'"):
        run("sources", "--drop", "ours")


@pytest.mark.parametrize(
    ("module", "name", "limit"), [(sources, "MAX_IMPORTS", 1), (importing, "MAX_IMPORTED_WORDS", 4)]
)
def test_the_limits_hold_for_all_imports_together(run, monkeypatch, module, name, limit):
    monkeypatch.setattr(module, name, limit)
    run("import", "base.txt")
    with pytest.raises(click.ClickException, match=f"limit of {limit} "):
        run("import", "lop.txt")
    assert exported(run) == BASE


def test_reports_come_most_reported_first_until_they_are_decided(run, tmp_path):
    report(tmp_path, "sinh viên")
    report(tmp_path, "viên kẹo", times=12)
    report(tmp_path, "viên gì", times=2, votes=3)
    assert table(run("reports")) == [
        ["12", "0", "missing", "viên kẹo"],
        ["2", "6", "missing", "viên gì"],
        ["1", "0", "listed", "sinh viên"],
    ]
    assert run("approve", "Viên-Kẹo") == ["approved: viên kẹo"]
    run("reject", "viên gì")
    run("remove", "sinh viên")
    assert run("reports", "--all") == ["no reports wait for a decision"]
    assert exported(run) == ["học sinh\tcũ", "sinh học", "viên kẹo"]


def test_later_reports_of_a_rejected_word_are_shown_only_on_request(run, tmp_path):
    run("reject", "viên gì")
    report(tmp_path, "viên gì")
    assert not table(run("reports"))
    assert table(run("reports", "--all")) == [["1", "0", "rejected", "viên gì"]]


@pytest.mark.parametrize(
    ("word", "commands", "playable"),
    [
        ("viên kẹo", ["approve", "reject"], False),
        ("viên kẹo", ["approve", "remove"], False),
        ("viên kẹo", ["reject", "approve"], True),
        ("sinh viên", ["reject"], True),
        ("sinh viên", ["remove", "reject"], False),
        ("sinh viên", ["remove", "remove", "approve"], True),
    ],
)
def test_one_decision_follows_another(run, word, commands, playable):
    for command in commands:
        run(command, word)
    assert (word in exported(run)) == playable


def test_a_removed_word_stays_out_of_a_later_import(run):
    assert "no layer lists 'viên chức'" in run("remove", "viên chức")[-1]
    run("import", "lop.txt")
    assert "viên chức" not in exported(run)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["approve", "viên kẹo", "viên", "gì"], "'viên' is under two syllables; give each"),
        (["approve", "viên kẹo", "viên gì"], "limit of 1 approved words"),
        (["approve", "viên kẹo, viên gì"], "is a list"),
        (["remove", "học sinh"], "no word would be left"),
    ],
)
def test_a_refused_decision_changes_nothing(run, monkeypatch, args, cause):
    monkeypatch.setattr(decisions, "MAX_WORDS_PER_VERDICT", 1)
    with pytest.raises(click.ClickException, match=cause):
        run(*args)
    assert exported(run) == BASE
