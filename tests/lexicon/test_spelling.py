from unicodedata import normalize

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from noitu_trio.lexicon.spelling import is_plain, plain_spelling, word_key
from noitu_trio.lexicon.text import clean, clean_word

TONES = ["", "\u0300", "\u0301", "\u0303", "\u0309", "\u0323"]
ONSETS = ["", "b", "ch", "d", "đ", "h", "k", "l", "ngh", "s", "t", "th", "x"]
RHYMES = ["a", "ai", "ay", "ăn", "ân", "oa", "oan", "oai", "oe", "ui", "uy", "uyên", "ươi", "ưu"]

syllables = st.tuples(st.sampled_from(ONSETS), st.sampled_from(RHYMES), st.sampled_from(TONES))


def key(typed):
    return word_key(clean_word(typed))


@st.composite
def some_spelling(draw, syllable):
    """Put the tone on any vowel, before or after its shape, in any case and Unicode form."""
    onset, rhyme, tone = syllable
    rhyme = normalize("NFD", rhyme)
    cut = draw(st.integers(1, len(rhyme.rstrip("n"))))
    text = normalize(
        draw(st.sampled_from(["NFC", "NFD"])), onset + rhyme[:cut] + tone + rhyme[cut:]
    )
    return draw(st.sampled_from([str.lower, str.upper, str.title]))(text)


# Keys are stored with games: a change to a value here breaks the games already on disk.
@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("cây cầu", "cây cầu"),
        ("CÂY Cầu", "cây cầu"),
        ("văn hoá", "văn hóa"),
        ("thuỷ tinh", "thủy tinh"),
        ("khoẻ khóăn", "khỏe khoắn"),
        ("ngòai khuỷu", "ngoài khuỷu"),
        ("rựơu thủơ", "rượu thuở"),
        ("múôn mià", "muốn mìa"),
        ("qúa gìa", "quá già"),
        ("gì gíêng", "gì giếng"),
        ("thé\u0302 giới", "thế giới"),
        ("hi kì lí", "hy kỳ lý"),
        ("mỹ sỹ tỷ vỹ", "mĩ sĩ tỉ vĩ"),
        ("quí qúit", "quý quýt"),
        ("Ðà ðỏ Ɖen ɖúa", "đà đỏ đen đúa"),
        ("ra-đi\u2010ô \u2014 cũ", "ra đi ô cũ"),
        ("«(cây cầu)»…!", "cây cầu"),
        ("- cây cầu ~ .", "cây cầu"),
        ("ôxít cafés", "ôxít cafés"),
        ("ba.\u0300 ngoại", "ba.\u0300 ngoại"),
        ("?! -", ""),
        ("", ""),
    ],
)
def test_the_key_is_one_readable_spelling(typed, expected):
    assert key(typed) == expected


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("cai", "cay"),
        ("túi", "túy"),
        ("thi", "thy"),
        ("i", "y"),
        ("tin", "tyn"),
        ("cua", "qua"),
        ("da", "đa"),
        ("da", "gia"),
        ("mả", "mã"),
        ("can", "cân"),
        ("hóa", "hóà"),
        ("ôxít", "ốxit"),
    ],
)
def test_different_syllables_keep_different_keys(one, other):
    assert key(one) != key(other)


@seed(1)
@given(st.lists(syllables, min_size=1, max_size=4), st.data())
def test_every_way_to_type_a_word_has_one_key(word, data):
    def typed():
        gap = data.draw(st.sampled_from([" ", "  ", "-", " \u2013 ", "\u00a0", " \u200b"]))
        before, after = data.draw(st.sampled_from([("", ""), (" ", ". "), ("“", "”?")]))
        return before + gap.join(data.draw(some_spelling(one)) for one in word) + after

    assert key(typed()) == key(typed())
    assert key(typed()).count(" ") + 1 == len(word)


@seed(2)
@given(syllables, syllables, st.data())
def test_two_syllables_never_share_a_key(one, other, data):
    keys = key(data.draw(some_spelling(one))), key(data.draw(some_spelling(other)))
    assert (keys[0] == keys[1]) == (one == other)


@seed(3)
@given(st.text(st.sampled_from([*"qugiyhaoêươnt -.Ðİ", *TONES[1:]]) | st.characters(), max_size=20))
def test_a_key_is_its_own_key(typed):
    once = key(typed)
    assert word_key(once) == once
    assert once == " ".join(once.split())


def test_the_shortcut_takes_only_text_that_needs_no_work():
    letters = list(filter(is_plain, map(chr, range(0x2100))))
    assert len(letters) == 26 + 67
    for letter in letters:
        assert plain_spelling(clean(f" {letter}.")) == letter
