import csv
import io
import unicodedata

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from noitu_trio.lexicon import Sense, WordFileError, export_lines, load_lexicon, parse_lexicon
from noitu_trio.lexicon.wordfile import MAX_WORD_FILE_MIB

CLEAN = """\
#@order commonness
đình làng\tdanh từ|nhà chung, nơi thờ cúng\tcòn gọi là "đình"
gia đình
"""
ROWS = [line.split("\t") for line in CLEAN.splitlines()]


def spreadsheet(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"delimiter": "\t", **dialect}).writerows(rows)
    return text.getvalue()


def parse(*lines):
    return parse_lexicon("\n".join(["#@order commonness", *lines, "an ba", "ba an"]))


def listed(*lines):
    return [word.spelling for word in parse(*lines).words[:-2]]


def senses(cells):
    return list(parse(f"cá rô\t{cells}").senses("cá rô"))


def refusal(path):
    with pytest.raises(WordFileError) as caught:
        load_lexicon(path)
    (message,) = str(caught.value).splitlines()
    assert path.name in message
    return message


SAVED = {
    "clean": CLEAN,
    "BOM": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "capitals": CLEAN.replace("đình làng", "ÐÌNH LÀNG").replace("gia", "Gia"),
    "empty rows": CLEAN.replace("\n", "\n\n\t\t\n \n"),
    "trailing tabs": CLEAN.replace("\n", "\t\t\n"),
    "empty first column": spreadsheet(["", *row] for row in ROWS),
    "padding": CLEAN.replace(" ", " \u00a0").replace("\t", " \t ").replace("|", " | "),
    "quoted where needed": spreadsheet([*ROWS, ["# lớp 5A, tháng 9", ""]]),
    "all quoted": "\ufeff" + spreadsheet(ROWS, quoting=csv.QUOTE_ALL),
    "line break in a cell": spreadsheet([cell.replace(", ", ",\n") for cell in r] for r in ROWS),
    "tab in a cell": spreadsheet([cell.replace(", ", ",\t") for cell in r] for r in ROWS),
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, text):
    path = tmp_path / "words.txt"
    path.write_bytes(text.encode())
    assert list(export_lines(load_lexicon(path))) == CLEAN.splitlines()


def test_comments_lone_syllables_and_overlong_words_are_skipped():
    longest = "a " + "b" * 62
    assert listed("# cá rô", " #cá mè|x", "cá", "cá .", longest + "b", longest) == [longest]


def test_spellings_of_one_word_are_shown_as_the_first_and_share_their_senses():
    lines = "Kĩ-sư\tmột", "kỹ sư\tmột\thai"
    assert listed(*lines) == ["kĩ sư"]
    assert [sense.gloss for sense in parse(*lines).senses("kỹ sư")] == ["một", "hai"]


def test_a_sense_splits_at_its_first_bar():
    assert senses("a|b|c\td\t\te|") == [Sense("a", "b|c"), Sense("", "d")]


def test_five_senses_are_kept_and_each_is_cleaned_and_cut():
    assert [sense.gloss for sense in senses("\t".join("1234567"))] == list("12345")
    assert senses("\u202e" + "ê" * 300) == [Sense("", "ê" * 200)]


def test_a_stray_quote_swallows_no_lines():
    assert listed('cá rô\t"rô đồng', "cá mè", 'cá thu\tdài 20"') == ["cá rô", "cá mè", "cá thu"]


def test_a_file_without_the_order_line_borrows_the_bundled_order():
    lexicon = parse_lexicon("zz học\nsinh khí\nyy học\nhọc sinh\ncó thể")
    words = [word.spelling for word in lexicon.words]
    assert words == ["có thể", "học sinh", "sinh khí", "zz học", "yy học"]
    assert [word.rank for word in lexicon.words] == [0, 1, 2, 3, 4]


@seed(1)
@given(st.text(st.sampled_from('"|\t ,#a') | st.characters(exclude_characters="\r\n")))
def test_an_export_reads_back_the_same(cells):
    lexicon = parse(f"cá rô\t{cells}")
    again = parse_lexicon("\n".join(export_lines(lexicon)))
    assert again.words == lexicon.words
    assert list(again.senses("cá rô")) == list(lexicon.senses("cá rô"))


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        pytest.param(CLEAN.encode("utf-16"), "line 1 is not UTF-8; save it", id="UTF-16"),
        pytest.param("an ba\nba an".encode("utf-16-le"), "not UTF-8 text; save it", id="no BOM"),
        pytest.param("an ba\nba cá\n".encode("cp1258"), "line 2 is not UTF-8", id="Windows-1258"),
        pytest.param(b"", "no line starts with a word", id="empty"),
        pytest.param(b"an ba\nca de", "no word has an answer", id="no link"),
        pytest.param("mẹ kiếp\nkiếp sau".encode(), "only vulgar words", id="vulgar opening"),
        pytest.param(b"xa xa", "no word has an answer", id="answers only itself"),
        pytest.param(spreadsheet(ROWS, delimiter=",").encode(), "line 2: put the word", id="CSV"),
        pytest.param(b"an ba;mot\nba an;hai", "line 1: put the word", id="semicolons"),
        pytest.param(b"an ba\nba an   danh tu|hai", "line 2: put the word", id="spaces"),
    ],
)
def test_an_unusable_file_is_refused_with_its_name_and_the_reason(tmp_path, content, reason):
    path = tmp_path / "words.txt"
    path.write_bytes(content)
    assert reason in refusal(path)


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    assert "No such file" in refusal(tmp_path / "words.txt")
    assert "cannot be read" in refusal(tmp_path)


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    path = tmp_path / "words.txt"
    with path.open("wb") as file:
        file.truncate(MAX_WORD_FILE_MIB * 2**20 + 1)
    assert "limit of 32 MiB" in refusal(path)
