import pytest

from noitu_trio.lexicon import Sense, Word, parse_lexicon

LEXICON = parse_lexicon(
    """#@order commonness
văn hoá
hóa học\tdanh từ|khoa học về các chất
hoá đơn
hóa đá
hóa dạ
hóa thạch
"""
)


def spellings(words):
    return [word.spelling for word in words]


def test_a_word_is_found_by_key_and_shown_as_listed():
    assert LEXICON.find("văn hóa") == Word("văn hoá", "văn hóa", "văn", "hóa", rank=0)
    assert LEXICON.find("văn học") is None


def test_answers_link_by_key_and_come_commonest_first():
    assert spellings(LEXICON.answers("hóa"))[:2] == ["hóa học", "hoá đơn"]
    assert not LEXICON.answers("học")


def test_used_words_are_left_out():
    used = {"hóa đơn", "hóa đá", "hóa dạ"}
    assert spellings(LEXICON.unused("hóa", used)) == ["hóa học", "hóa thạch"]


def test_senses_are_empty_where_there_are_none():
    assert list(LEXICON.senses("hóa học")) == [Sense("danh từ", "khoa học về các chất")]
    assert not LEXICON.senses("hóa đơn")
    assert not LEXICON.senses("văn học")


@pytest.mark.parametrize("typed", ["hoa don", "hóa đờn", "hòa đơn", "hóa dǒn"])
def test_a_slip_of_diacritics_gets_a_suggestion(typed):
    assert LEXICON.suggestion(typed, "hóa", set()).spelling == "hoá đơn"


@pytest.mark.parametrize(
    ("typed", "syllable", "used"),
    [
        pytest.param("hóa đơm", "hóa", set(), id="another letter"),
        pytest.param("hoa don", "văn", set(), id="another syllable"),
        pytest.param("hoa don", "hóa", {"hóa đơn"}, id="used"),
        pytest.param("hoa da", "hóa", set(), id="two fit"),
        pytest.param("hoa da", "hóa", {"hóa đá"}, id="two fit, one used"),
    ],
)
def test_nothing_else_gets_a_suggestion(typed, syllable, used):
    assert LEXICON.suggestion(typed, syllable, used) is None


def test_the_version_follows_the_words_and_their_order():
    def version(words):
        return parse_lexicon(f"#@order commonness\n{words}").version

    assert version("a b\nb c") == version("A B\tnghĩa\n\nb c\n")
    assert len({version("a b\nb c"), version("b c\na b"), version("a b\nb d")}) == 3


def test_the_vulgar_list_applies_to_any_word_file():
    lexicon = parse_lexicon("#@order commonness\nbà con\ncon đĩ\ncon đi\nmẹ kiếp\nmẹ kiếp sau")
    assert lexicon.vulgar == {"con đĩ", "mẹ kiếp"}
    assert spellings(lexicon.offers("con", ())) == ["con đi"]


@pytest.mark.parametrize("typed", ["me kiep", "mej kieeps"])
def test_a_vulgar_word_is_not_suggested(typed):
    lexicon = parse_lexicon("#@order commonness\ncha mẹ\nmẹ kiếp")
    assert lexicon.suggestion(typed, "mẹ", ()) is None
