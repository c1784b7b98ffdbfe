"""The bundled word list, and the builder that makes it."""

import runpy
import types

import pytest

from noitu_trio.lexicon import COMMON_WORDS, export_lines, load_lexicon
from noitu_trio.lexicon.loading import bundled_folder
from noitu_trio.lexicon.spelling import word_key


@pytest.fixture(scope="module")
def lexicon():
    return load_lexicon(None)


@pytest.fixture(scope="module")
def builder(pytestconfig):
    script = pytestconfig.rootpath / "dictionary" / "build.py"
    return types.SimpleNamespace(**runpy.run_path(str(script)))


def test_every_line_of_the_list_is_a_distinct_word_in_its_final_form(lexicon):
    lines = (bundled_folder() / "words.txt").read_text(encoding="utf-8").splitlines()
    assert list(export_lines(lexicon)) == [line for line in lines if not line.startswith("# ")]
    assert len(lexicon.words) > 60_000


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
