"""`games list`, `show`, `export` and `prune`."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from noitu_trio.storage.backend import Put
from noitu_trio.storage.games import GAMES
from tests.launch import command, environment, only_error
from tests.operating.stores import commit, days_ago, keeping, keeping_unlawful, keys
from tests.storage.fixture import TOLD

IDS = [game["id"] for game in TOLD["games"]]  # The oldest first.
HINTED, DEVICE, VOTED, AGREED = IDS


def cells(text):
    return [re.split(" {2,}", line) for line in text.splitlines()]


def test_the_list_is_paged_with_the_newest_first(tmp_path, run):
    commit(tmp_path, *(each for age in range(25) for each in keeping(f"g{age}", days_ago(age))))

    first, second, third = (run("games", "list", "--page", page) for page in (1, 2, 3))

    assert [row[0] for row in cells(first.stdout)[1:]] == [f"g{age}" for age in range(20)]
    assert first.stderr == "1 to 20 of 25; next is --page 2\n"
    assert [row[0] for row in cells(second.stdout)[1:]] == [f"g{age}" for age in range(20, 25)]
    assert (second.stderr, third.stdout) == ("", "")


def test_a_listed_game_has_its_words_ending_and_standings(stocked, printed):
    [_, (game_id, _, words, ending, players)] = cells(printed("games", "list", "--limit", 1))

    standings = ", ".join(f"{name} ({score})" for name, score, _ in TOLD["games"][-1]["standings"])
    assert (game_id, words, ending, players) == (AGREED, "2", "agreed", standings)


def test_a_game_is_shown_with_meanings_scores_times_and_its_review(tmp_path):
    commit(tmp_path, *keeping("g", 1_800_000_000_000))
    words = tmp_path / "words.txt"
    # The game's last word is "ma man", and its loser could have left no answer.
    words.write_text("be bo\tdanh từ|nghĩa một\tnghĩa hai\nbo be\nma man\nman hết\n", "utf-8")

    shown = command("games", "show", "g", cwd=tmp_path, dictionary=words).stdout

    assert ["played", "2027-01-15T07:58:36Z to 2027-01-15T08:00:00Z"] in cells(shown)
    assert ["result", "Bình won (resigned)"] in cells(shown)
    assert ["0:08", "2", "Bình", "be bo", "22", "4.0s", "danh từ: nghĩa một"] in cells(shown)
    assert ["", "nghĩa hai"] in cells(shown)
    assert ["1:24", "An", "(out: resigned)"] in cells(shown)
    assert 'Last turn: An missed a win. Better was "man hết", which wins within 1.' in shown
    assert "The dictionary has changed" in shown


def test_house_rules_hints_and_votes_are_shown(stocked, printed):
    assert "(hinted)" in printed("games", "show", HINTED)
    assert "2 lives, two syllables only, word votes" in (voted := printed("games", "show", VOTED))
    assert "(voted)" in voted
    shown = printed("games", "show", DEVICE)
    for part in ("on one device", "(life lost: timeout)", "(skipped)", "no result (stopped)"):
        assert part in shown


def test_an_id_a_link_and_an_export_show_the_same(stocked, tmp_path, printed):
    (tmp_path / "one.json").write_text(printed("games", "export", VOTED), "utf-8")
    link = f"https://noitu.example/replay/{VOTED}/?from=chat#top"

    assert len({printed("games", "show", each) for each in (VOTED, link, "one.json")}) == 1


def test_an_export_is_shown_with_no_store_and_makes_none(stocked, tmp_path, printed):
    (tmp_path / "all.json").write_text(printed("games", "export"), "utf-8")

    result = command("games", "show", "all.json", cwd=tmp_path, data_dir=tmp_path / "none")

    assert [row[1] for row in cells(result.stdout) if row[0] == "game"] == IDS
    assert not (tmp_path / "none").exists()


def test_an_export_holds_the_named_games_or_all(stocked, printed):
    for named, expected in (([], IDS), ([AGREED, HINTED], [AGREED, HINTED])):
        exported = json.loads(printed("games", "export", *named))["games"]
        assert [game["result"]["id"] for game in exported] == expected


def test_an_export_holds_no_chat_code_token_address_or_profile(stocked, printed):
    rooms = [room[part] for room in TOLD["rooms"] for part in ("code", "token") if room[part]]

    export = printed("games", "export")

    secrets = [*rooms, *TOLD["profile"].values(), TOLD["chat"], "127.0.0.1", '"pin"', '"tokens"']
    assert [secret for secret in secrets if secret in export] == []


def test_a_tampered_export_gets_one_line_and_shows_nothing(stocked, tmp_path, printed, run):
    export = json.loads(printed("games", "export"))
    export["games"][2]["result"]["players"][0]["score"] = 999
    (tmp_path / "all.json").write_text(json.dumps(export), "utf-8")

    result = run("games", "show", "all.json")

    assert "game 3: result.players[0].score is 999, but the events replay to" in only_error(result)
    assert result.stdout == ""


def test_no_text_reaches_the_terminal_with_its_escapes(tmp_path, printed, run):
    commit(tmp_path, *keeping("g", days_ago(1), names=("A\x1b[2Jn", "B\x9b1m\u202e\r\nh")))
    export = printed("games", "export")
    (tmp_path / "true.json").write_text(export, "utf-8")
    (tmp_path / "false.json").write_text(export.replace('"winner"', '"\\u001b[2J"'), "utf-8")
    (tmp_path / "odd.json").write_text(export.replace('"winner"', '"\x9b":1,"winner"'), "utf-8")

    texts = [printed("games", "list"), printed("games", "show", "true.json")]
    faults = [only_error(run("games", "show", name)) for name in ("false.json", "odd.json")]

    assert all("A[2Jn" in text for text in texts)
    assert "".join(texts + faults).replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["show", "nothing"], "no game or file is called 'nothing'"),
        (["show", "data"], "'data': cannot be read"),
        (["export", VOTED, "nothing"], "no game is called 'nothing'"),
        (["list", "--limit", 0], "--limit"),
        (["prune"], "--older-than"),
        (["prune", "--older-than", "30"], "expected an age with its unit"),
        (["prune", "--older-than", "-1d"], "expected an age"),
        (["prune", "--older-than", "3M"], "such as 12h, 90d or 52w"),
    ],
)
def test_a_bad_request_gets_one_line_and_changes_nothing(stocked, tmp_path, run, args, said):
    result = run("games", *args)

    assert said in only_error(result)
    assert (result.stdout, keys(tmp_path, GAMES)) == ("", IDS)


def test_a_folder_with_no_store_is_named_and_not_made(tmp_path, run):
    assert "holds no store" in only_error(run("games", "list"))
    assert not (tmp_path / "data").exists()


def test_pruning_deletes_the_older_games_from_the_store_and_from_histories(tmp_path, printed):
    ages = {f"old{number}": 31 + number for number in range(250)} | {"new": 29}
    kept = (keeping(game_id, days_ago(age), profile="an") for game_id, age in ages.items())
    commit(tmp_path, *(change for changes in kept for change in changes))

    assert ": 0 deleted, 251 newer kept" in printed("games", "prune", "--older-than", "99999w")
    assert ": 250 deleted, 1 newer kept" in printed("games", "prune", "--older-than", "30d")

    assert keys(tmp_path, GAMES) == keys(tmp_path, "played/an") == ["new"]


def test_a_damaged_game_is_named_and_can_be_pruned(tmp_path, run, printed):
    commit(tmp_path, Put(GAMES, "torn", 1, b"junk"), *keeping_unlawful("wrong", days_ago(2)))

    assert "is damaged (game torn:" in only_error(run("games", "show", "torn"))
    assert "game wrong: event 2 is a word out of turn" in only_error(run("games", "show", "wrong"))
    assert "2 deleted" in printed("games", "prune", "--older-than", "1d")


def test_a_damaged_game_keeps_no_other_from_a_list_or_an_export(tmp_path, run):
    commit(tmp_path, Put(GAMES, "torn", 1, b"junk"), *keeping("sound", days_ago(2)))

    listed, exported = run("games", "list"), run("games", "export")

    assert all("left out 1 damaged: torn" in only_error(each) for each in (listed, exported))
    assert [row[0] for row in cells(listed.stdout)[1:]] == ["sound"]
    assert [game["result"]["id"] for game in json.loads(exported.stdout)["games"]] == ["sound"]


@pytest.mark.skipif(sys.platform != "linux", reason="It needs /dev/full.")
@pytest.mark.parametrize("words", ["games list", "games export", "dictionary export"])
def test_output_to_a_full_disk_gets_one_line(stocked, tmp_path, words):
    with Path("/dev/full").open("wb") as full:
        result = subprocess.run(
            [sys.executable, "-m", "noitu_trio", *words.split()],
            env=environment(data_dir=tmp_path / "data"),
            stdout=full,
            stderr=subprocess.PIPE,
            check=False,
        )

    assert (result.returncode, result.stderr) == (
        1,
        b"error: cannot write: No space left on device\n",
    )


@pytest.mark.skipif(sys.platform == "win32", reason="It has no pseudo-terminals.")
@pytest.mark.parametrize(("answer", "left"), [(b"\n", ["g"]), (b"y\n", [])])
def test_at_a_terminal_pruning_asks_first(tmp_path, answer, left):
    commit(tmp_path, *keeping("g", days_ago(1)))
    keyboard, terminal = os.openpty()
    with os.fdopen(keyboard, "wb", buffering=0) as typing, os.fdopen(terminal, "rb") as stdin:
        typing.write(answer)
        result = subprocess.run(
            [sys.executable, "-m", "noitu_trio", "games", "prune", "--older-than", "6m"],
            env=environment(data_dir=tmp_path / "data"),
            stdin=stdin,
            capture_output=True,
            check=False,
        )

    assert b"Delete every game that ended before" in result.stderr
    assert keys(tmp_path, GAMES) == left
