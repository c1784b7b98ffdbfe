import gzip
import io
import json
import unicodedata

import pytest

from noitu_trio.lexicon import WordFileError, importing, wiktionary
from tests.dictionary.files import made_up_words, row

ROWS = (
    row("bún đậu", "Món bún.", ["Món bún.", "Quán bán món ấy."])
    + row("bún đậu", "Rất rẻ.", pos="adj", pos_title="Tính từ")
    + row("hoá-đơn", "Giấy\ttính tiền.", pos="unknown", pos_title="Định nghĩa")
    + row("chậm mà chắc, nhanh mà ẩu", senses=[{"tags": ["no-gloss"]}])
    + row("noodle soup", "Phở.", lang_code="en", lang="Tiếng Anh")
    + row("bún", "Sợi gạo.")
    + row("bún chả", "Tên một phố.", pos="name")
    + row("Hà Nội", "Thủ đô.")
    + row("càng … càng", "Tăng cùng nhau.")
    + row("rất " * 20, "Dài.")
    + '{"title": "bun dau", "redirect": "bún đậu", "pos": "hard-redirect"}\n'
    + row("bún dậu", pos="soft-redirect", senses=[{"tags": ["no-gloss"]}])
)
WORD_FILE = "# Món ăn\nBún đậu\tdanh từ|món bún\n\nbún\nhoá đơn\n"


def read(content):
    data = content.encode() if isinstance(content, str) else content
    return importing.read_import(io.BufferedReader(io.BytesIO(data)))


def test_wiktionary_gives_its_vietnamese_words_with_their_own_glosses():
    layer = read(ROWS).layer
    assert layer.senses == {
        "bún đậu": "danh từ|Món bún.\tdanh từ|Quán bán món ấy.\ttính từ|Rất rẻ.",
        "hóa đơn": "Giấy tính tiền.",
        "chậm mà chắc nhanh mà ẩu": "",
    }
    assert layer.spellings == {"hóa đơn": "hoá đơn"}


def test_each_row_that_is_left_out_is_counted_with_its_reason():
    assert read(ROWS).skipped == {
        "in another language": 1,
        "under two syllables": 1,
        "a proper name": 2,
        "with signs other than Latin letters and digits": 1,
        "over 64 characters": 1,
        "a redirect": 2,
    }


def test_a_word_file_gives_its_words_and_counts_no_blank_or_comment():
    layer, skipped, from_wiktionary = read(WORD_FILE)
    assert layer.senses == {"bún đậu": "danh từ|món bún", "hóa đơn": ""}
    assert skipped == {"under two syllables": 1}
    assert not from_wiktionary


SAVED = {
    "gzipped": lambda text: gzip.compress(text.encode()),
    "gzipped in two members": lambda text: b"".join(
        gzip.compress(half.encode()) for half in (text[:30], text[30:])
    ),
    "BOM": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n"),
    "no last line end": str.rstrip,
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
@pytest.mark.parametrize("text", [ROWS, WORD_FILE], ids=["Wiktionary", "word file"])
def test_a_file_reads_the_same_however_it_was_saved(text, save):
    assert read(save(text)) == read(text)


def test_a_null_field_reads_as_an_absent_one():
    nulls = dict.fromkeys(["word", "lang_code", "lang", "pos", "pos_title", "senses", "redirect"])
    sparse = ROWS + row("bún ốc", "Món bún.", pos="", pos_title="")
    filled = [nulls | json.loads(line) for line in sparse.splitlines()]
    for one in filled:
        one["senses"] = one["senses"] and [{"glosses": None} | sense for sense in one["senses"]]
    assert read("\n".join(map(json.dumps, filled))) == read(sparse)


PACKED = gzip.compress(ROWS.encode())
WRONG = {
    "cut gzip": (PACKED[:-40], "gzip data is cut short"),
    "damaged gzip": (PACKED[:-8] + bytes(8), "gzip data is damaged"),
    "cut row": (ROWS[:-20], "cut short in line 12"),
    "cut letter": (ROWS.encode()[:12], "cut short in line 1"),
    "cut word file": ("học sinh\nsinh tố".encode()[:-1], "it is cut short"),
    "rows on one line": (ROWS.replace("\n", "\r"), "line 1 is not one whole JSON object"),
    "broken row": (row("a b", "c") + '{"word": \n' + ROWS, "line 2 is not one whole JSON object"),
    "indented JSON": ('{\n  "word": "a b"\n}\n', "line 1 is not one whole JSON object"),
    "row not UTF-8": (row("cá rô", "x").encode("cp1258", "ignore"), "line 1 is not UTF-8"),
    "other JSON Lines": ('{"level": "info"}\n', "line 1 has no lang_code"),
    "other shape": (row("a b", senses="c"), "line 1 is not Wiktionary's row"),
    "no Vietnamese": (row("a b", "c", lang_code="en"), "no row is a Vietnamese word"),
    "English glosses": (row("a b", "c", lang="Vietnamese"), "English Wiktionary"),
    "endless line": ("{" + " " * wiktionary.MAX_ROW_MIB * 2**20, "longer than the limit of 8 MiB"),
    "array": ('["học sinh"]', "a JSON array"),
    "error page": ("<!DOCTYPE html>\n<h1>Not found</h1>", "a web page"),
    "workbook": (b"PK\x03\x04\x14\x00", "a zip archive"),
    "code": ("import os\nx = f(1) + 2\nif x > 1: go(x)\n", "is not a word file"),
    "prose": ("Chương một\n" + "Ngày xưa có một người rất nghèo " * 9, "is not a word file"),
    "UTF-16": (WORD_FILE.encode("utf-16"), "not UTF-8"),
    "empty": ("", "no line starts with a word"),
}


@pytest.mark.parametrize(("content", "cause"), WRONG.values(), ids=WRONG)
def test_a_truncated_or_wrong_file_is_refused_with_the_cause(content, cause):
    with pytest.raises(WordFileError, match=cause):
        read(content)


@pytest.mark.parametrize("limit", ["MAX_IMPORTED_WORDS", "MAX_IMPORTED_CHARS"])
@pytest.mark.parametrize("line", [row, "{}\t{}\n".format], ids=["Wiktionary", "word file"])
def test_a_file_past_a_limit_is_refused(monkeypatch, line, limit):
    monkeypatch.setattr(importing, limit, 50)
    with pytest.raises(WordFileError, match="limit of 50"):
        read("".join(line(word, "nghĩa") for word in made_up_words(51)))
