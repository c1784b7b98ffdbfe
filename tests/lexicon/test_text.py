import unicodedata

import pytest
import regex
from hypothesis import given, seed
from hypothesis import strategies as st

from noitu_trio.lexicon.text import clean, clean_chat, clean_nickname, clean_word

EMOJI = {
    "family": "👩\u200d👩\u200d👧\u200d👦",
    "heart": "❤\ufe0f",
    "skin tone": "👍🏽",
    "scientist": "👩🏾\u200d🔬",
    "rainbow flag": "🏳\ufe0f\u200d🌈",
    "country": "🇻🇳",
    "region": "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
    "keycap": "7\ufe0f\u20e3",
    "not yet assigned": "\U0001fc00",
}
each_emoji = pytest.mark.parametrize("emoji", EMOJI.values(), ids=EMOJI)
each_cleaner = pytest.mark.parametrize(
    ("cleaner", "limit"), [(clean_nickname, 20), (clean_word, 64), (clean_chat, 200)]
)

awkward = st.sampled_from([*" \t\n\u00a0\u200b\u200d\ufe0f\u0301\u0302\u0323aeệ", *EMOJI.values()])
typing = st.lists(awkward | st.characters(), max_size=60).map("".join)


@pytest.mark.parametrize(
    ("typed", "cleaned"),
    [
        ("Thu Hà", "Thu Hà"),
        ("\tThu\r\n\u2003\u00a0HÀ ", "Thu HÀ"),
        ("Thu \u200b Hà", "Thu Hà"),
        ("T\x00h\x1f\u202eu\uf8ff\U000e0041\ud800", "Thu"),
        ("\u3164\u115f\uffa0\u2800\u034f\ufffc", ""),
        ("Nguye\u0302\u0303n", "Nguyễn"),
        ("Ha\u200d\u0300", "Hà"),
        ("x" + "\u0363" * 500, "x\u0363\u0363"),
        ("x\u0363\u200b\u0363\u200b\u0363", "x\u0363\u0363"),
        ("\u200b " * 500 + "Hà", "Hà"),
        ("<b>Hà</b>", "<b>Hà</b>"),
    ],
    ids=lambda text: ascii(text[:12]),
)
@pytest.mark.parametrize("cleaner", [clean_nickname, clean_word, clean_chat])
def test_text_is_cleaned(cleaner, typed, cleaned):
    assert cleaner(typed) == cleaned


@each_cleaner
def test_the_cut_counts_composed_letters_and_leaves_no_space(cleaner, limit):
    assert cleaner("o\u031b\u0300" * 300) == "ờ" * limit
    assert cleaner("a" * (limit - 1) + " b") == "a" * (limit - 1)


@each_emoji
def test_chat_keeps_an_emoji_that_just_fits(emoji):
    line = "a" * (200 - len(emoji)) + emoji
    assert clean_chat(line + "b") == line


@each_emoji
def test_chat_is_cut_before_an_emoji_that_does_not_fit(emoji):
    for length in range(201 - len(emoji), 201):
        assert clean_chat("a" * length + emoji) == "a" * length


def test_a_row_of_flags_is_cut_between_flags():
    assert clean_chat("a" + "🇻🇳" * 150) == "a" + "🇻🇳" * 99


def test_joiners_and_selectors_stay_only_inside_emoji():
    assert clean_chat("a\u200db\ufe0f 😀\u200d \u200d😀\U000e0067") == "ab 😀 😀"


def test_the_shortcut_for_latin_text_gives_what_full_cleaning_gives():
    for character in map(chr, range(0x2100)):
        assert clean(f"a{character}") == clean(f" a{character}"), ascii(character)


@each_cleaner
@seed(1)
@given(typing)
def test_cleaned_text_is_short_composed_and_single_spaced(cleaner, limit, typed):
    cleaned = cleaner(typed)
    assert len(cleaned) <= limit
    assert unicodedata.is_normalized("NFC", cleaned)
    assert cleaned == " ".join(cleaned.split())
    assert not regex.search(r"\p{M}{3}|[\p{Cc}\p{Co}\p{Cs}\u200b\u202e]", cleaned)
    assert cleaner(cleaned) == cleaned


@seed(2)
@given(typing)
def test_a_nickname_hides_nothing(typed):
    assert not regex.search(r"[\p{C}\p{Default_Ignorable_Code_Point}]", clean_nickname(typed))


@seed(3)
@given(st.lists(st.sampled_from([*EMOJI.values(), "chào"]), max_size=100))
def test_chat_is_always_cut_between_emoji(pieces):
    *whole, last = clean_chat(" ".join(["ê", *pieces])).split()
    assert whole == ["ê", *pieces][: len(whole)]
    assert last in ("ê", *pieces) or "chào".startswith(last)
