"""Reading exports: as other tools save them, and tampered with in any one place."""

import contextlib
import io
import json

import pytest

from noitu_trio.cli import exports, showing
from noitu_trio.lexicon import load_lexicon
from noitu_trio.rooms.wordbook import Wordbook
from tests.launch import command
from tests.operating.crowd import write_words
from tests.storage.fixture import TOLD, unpack

ODD_VALUES = (None, True, -1, 0, 10**30, "", "p2", "a b", "\x1b[2J", [], {})


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    return command("games", "export", cwd=unpack(tmp_path_factory.mktemp("export"))).stdout


def read(document):
    return list(exports.read(io.BytesIO(json.dumps(document).encode())))


def places(node):
    """Yield each container within *node*, with each of its keys."""
    if isinstance(node, dict | list):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from places(node[key])


def tamperings(node):
    """Change *node* in one place after another, and yield while each change lasts."""
    for container, key in places(node):
        true = container[key]
        for odd in ODD_VALUES:
            if odd != true:
                container[key] = odd
                yield
        container[key] = true


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_may_be_laid_out_and_saved_otherwise(export, encoding):
    text = json.dumps(json.loads(export), indent=2, sort_keys=True, ensure_ascii=False)

    games = exports.read(io.BytesIO(text.replace("\n", "\r\n").encode(encoding)))

    assert [game.began.game_id for game in games] == [game["id"] for game in TOLD["games"]]


@pytest.mark.parametrize(
    "data",
    [b"", b"[]", b"\xff\x00\xfe", b'{"format":2,"games":[]}', b'{"format":1,"games":[{"res'],
)
def test_what_is_no_export_is_refused(data):
    with pytest.raises(exports.ExportError, match="not an export"):
        exports.read(io.BytesIO(data))


def test_an_export_nested_too_deep_is_refused():
    with pytest.raises(exports.ExportError):
        exports.read(io.BytesIO(b'{"format":1,"games":%s%s}' % (b"[" * 10**5, b"]" * 10**5)))


def test_an_export_past_the_limit_is_refused(export, monkeypatch):
    monkeypatch.setattr(exports, "MAX_EXPORT_MIB", 1)

    with pytest.raises(exports.ExportError, match="limit of 1 MiB"):
        exports.read(io.BytesIO(export.encode() + b" " * 2**20))


@pytest.mark.parametrize(
    ("tamper", "said"),
    [
        (lambda events: events[2].update(seat=events[1]["seat"]), "event 3 is a word out of turn"),
        (lambda events: events[1]["word"].update(answers=1), "but the events replay to"),
        (lambda events: events[1].update(at=events[1]["at"] + 1), "took_ms"),
        (lambda events: events[1].update(type="word_sung"), "event 2: unknown event type"),
        (lambda events: events.pop(), "the events stop before the game ends"),
    ],
)
def test_a_changed_event_is_named(export, tamper, said):
    document = json.loads(export)
    tamper(document["games"][2]["events"])

    with pytest.raises(exports.ExportError, match=f"game 3: .*{said}"):
        read(document)


def test_any_change_to_a_result_is_caught(export):
    for game in json.loads(export)["games"]:
        for _ in tamperings(game["result"]):
            with pytest.raises(exports.ExportError):
                read({"format": 1, "games": [game]})


def test_any_change_to_an_event_is_refused_or_shown_safely(export, tmp_path, capsys):
    wordbook = Wordbook.of(load_lexicon(write_words(tmp_path)))
    for game in json.loads(export)["games"]:
        for _ in tamperings(game["events"]):
            with contextlib.suppress(exports.ExportError):
                showing.echo_game(*read({"format": 1, "games": [game]}), wordbook)

    shown = capsys.readouterr().out
    assert "Review" in shown  # Some fields, such as the seed, bear on no result.
    assert shown.replace("\n", "").isprintable()
