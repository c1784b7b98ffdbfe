"""The bundled files, and the builder that makes the word list."""

import runpy
import types

import pytest

from noitu_trio.lexicon import COMMON_WORDS, bundled, load_lexicon
from noitu_trio.lexicon.spelling import word_key
from noitu_trio.lexicon.wordfile import parse_listing


@pytest.fixture(scope="module")
def lexicon():
    return load_lexicon(None)


@pytest.fixture(scope="module")
def builder(pytestconfig):
    script = pytestconfig.rootpath / "dictionary" / "build.py"
    return types.SimpleNamespace(**runpy.run_path(str(script)))


def rows(name):
    return [line.split("\t") for line in bundled.entries(name)]


def test_the_quick_reading_gives_what_a_word_file_of_the_same_lines_would(lexicon):
    lines = [word for word, *_ in rows("words.txt") + rows("supplement.txt")]
    careful = parse_listing("\n".join(lines)).spellings
    assert list(careful.values()) == lines, "a line is a repeat, or not in its final form"
    assert {word.key: word.spelling for word in lexicon.words} == careful
    assert len(lexicon.words) > 85_000


def test_each_word_of_the_supplement_follows_as_many_of_the_list_as_its_place_says(lexicon):
    supplement = [(word, int(place)) for word, place in rows("supplement.txt")]
    for before, (word, place) in enumerate(supplement):
        assert lexicon.words[place + before].spelling == word
    added = dict(supplement)
    rest = [word.spelling for word in lexicon.words if word.spelling not in added]
    assert rest == bundled.entries("words.txt")


def test_each_gloss_reaches_its_word_whole_and_is_credited_to_a_model(lexicon):
    for word, cell in rows("glosses.txt"):
        assert lexicon.find(word_key(word)), word
        assert list(lexicon.senses(word_key(word))) == [(*cell.split("|"), "model")]


def test_every_common_word_has_a_meaning(lexicon):
    common = lexicon.words[:COMMON_WORDS]
    assert [word.spelling for word in common if not lexicon.senses(word.key)] == []


def test_the_vulgar_list_is_in_its_final_form():
    assert bundled.vulgar_list() == set(map(word_key, bundled.entries("vulgar.txt")))


@pytest.mark.parametrize(
    "word", ["địt mẹ", "con đĩ", "gái đĩ già mồm", "chó đẻ", "mẹ kiếp", "hiếp dâm"]
)
def test_a_vulgar_word_is_listed_but_never_offered(lexicon, word):
    found = lexicon.find(word)
    assert found in lexicon.unused(found.first, ())
    assert found not in lexicon.offers(found.first, ())


@pytest.mark.parametrize("word", ["buổi sáng", "đi học", "đu đủ", "lồng đèn", "uy hiếp", "dái tai"])
def test_a_word_that_only_resembles_a_vulgar_one_is_offered(lexicon, word):
    found = lexicon.find(word)
    assert found in lexicon.offers(found.first, ())


@pytest.mark.parametrize("word", ["gia đình", "xe đạp", "bánh mì", "mỹ thuật", "hòa bình"])
def test_everyday_words_are_common_and_have_their_usual_spelling(lexicon, word):
    found = lexicon.find(word_key(word))
    assert found.spelling == word
    assert found.rank < COMMON_WORDS


@pytest.mark.parametrize(
    ("entry", "spelling"),
    [
        ("hoà-bình", "hòa bình"),
        ("kĩ sư", "kĩ sư"),
        ("dâu là con, rể là khách", "dâu là con rể là khách"),
        ("Ba Vì", None),
        ("nhà", None),
        ("giao thoa (lí)", None),
        ("mạnh khoe?", None),
        ("khôn lưòng", None),
        ("acid amin", None),
    ],
)
def test_the_builder_keeps_only_well_formed_words(builder, entry, spelling):
    assert builder.playable_spelling(entry) == spelling


def test_the_builder_ranks_by_count_and_by_list_and_takes_the_commoner_spelling(builder):
    sources = dict.fromkeys(builder.WEIGHT_OF_LIST, "") | {
        "underthesea/corpus/data/Viet74K.txt": "án mạch\ntiểu đệ\nmĩ thuật\nxe đạp",
        "pyvi/models/words.txt": "xe đạp",
        builder.CORPUS_COUNTS: "tiểu_đệ 300\nxe_đạp 100\nmỹ_thuật 300\nmĩ_thuật 40\nán_mạch@@ 999",
    }
    words = builder.build(sources).removeprefix(builder.HEADER).splitlines()
    assert words == ["xe đạp", "mỹ thuật", "tiểu đệ", "án mạch"]
