from unicodedata import normalize

import pytest

from noitu_trio.lexicon import Lexicon, bundled
from noitu_trio.lexicon.keystrokes import spells
from noitu_trio.lexicon.spelling import word_key

TONES = "\u0301\u0300\u0309\u0303\u0323"


def suggested(typed, *words, used=()):
    lexicon = Lexicon({word_key(word): word for word in words}, {})
    found = lexicon.suggestion(word_key(typed), lexicon.words[0].first, used)
    return found and found.spelling


def telex(syllable):
    letters = normalize("NFD", syllable).replace("đ", "dd").replace("oo", "ooo")
    tone = "".join(key for key, mark in zip("sfrxj", TONES, strict=True) if mark in letters)
    letters = letters.translate(dict.fromkeys(map(ord, TONES)) | {0x31B: "w", 0x306: "w"})
    for vowel in "aeo":
        letters = letters.replace(f"{vowel}\u0302", vowel * 2)
    return letters + tone


def vni(syllable):
    keys = str.maketrans(f"{TONES}\u0302\u031b\u0306", "12345678")
    return normalize("NFD", syllable).replace("đ", "d9").translate(keys)


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("hocj sinh", "học sinh"),
        ("hoc5 sinh", "học sinh"),
        ("HOJC SINH.", "học sinh"),
        ("nuwowcs mawms", "nước mắm"),
        ("nuocws mamws", "nước mắm"),
        ("nươcs mắm", "nước mắm"),
        ("nuoc71 mam81", "nước mắm"),
        ("ddieenj thoaij", "điện thoại"),
        ("diendej thoại", "điện thoại"),
        ("tw duy", "tư duy"),
        ("giwx ginf", "giữ gìn"),
        ("vaatj lis", "vật lý"),
        ("myx thuaatj", "mĩ thuật"),
        ("phus quis", "phú quý"),
        ("ngoawnf ngoeof", "ngoằn ngoèo"),
        ("hoasf binhf", "hòa bình"),
        ("sinhsz vieen", "sinh viên"),
        ("beeps gas", "bếp gas"),
        ("cais xoong", "cái xoong"),
        ("coong nghieepj hoas", "công nghiệp hóa"),
    ],
)
def test_keystrokes_are_read_wherever_they_fall(typed, word):
    assert suggested(typed, word) == word


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("hocs sinh", "học sinh"),
        ("hocj sinh gioir", "học sinh"),
        ("truowng hocj", "trường học"),
        ("bếp gas", "bếp ga"),
        ("cái xông", "cái xoong"),
        ("dda camr", "da cảm"),
    ],
)
def test_keystrokes_that_spell_something_else_get_no_suggestion(typed, word):
    assert suggested(typed, word) is None


def test_keystrokes_tell_apart_words_that_differ_by_diacritics():
    assert suggested("coong nhaanj", "công nhân", "công nhận") == "công nhận"


def test_a_used_word_is_not_suggested():
    assert suggested("hocj sinh", "học sinh", used={"học sinh"}) is None


@pytest.mark.parametrize("keyboard", [telex, vni])
def test_every_bundled_syllable_can_be_typed(keyboard):
    syllables = {syllable for key in bundled.spellings() for syllable in key.split()}
    assert [one for one in syllables if not spells(word_key(keyboard(one)), one)] == []
