"""Make what a person typed safe to show to others. Nothing is refused: it is cleaned and cut."""

import re
import unicodedata

import regex

MAX_NICKNAME_CHARS = 20
MAX_CHAT_CHARS = 200
MAX_WORD_CHARS = 64

# Visible ASCII and precomposed Latin letters between single spaces: nearly everything typed.
_ALREADY_CLEAN = re.compile(r"[!-~À-ɏẠ-ỹ]++(?: [!-~À-ɏẠ-ỹ]++)*+")

# Letters and symbols by their category, but drawn as nothing.
_BLANKS = r"\u2800\u303f\ufffc\U00013441\U00013442\U00016fe4\U0001d159"
_INVISIBLE = rf"[[\p{{C}}\p{{Default_Ignorable_Code_Point}}{_BLANKS}]--\p{{White_Space}}]"

# Extended_Pictographic covers the code points set aside for emoji yet to come.
_PICTURE = r"[\p{Extended_Pictographic}\p{Emoji_Presentation}][\ufe0e\ufe0f]?\p{Emoji_Modifier}?"
_EMOJI = regex.compile(
    r"\p{Regional_Indicator}{2}"
    r"|\U0001f3f4[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,7}\U000e007f"  # A region's flag.
    r"|[0-9#*]\ufe0f?\u20e3"  # A keycap.
    rf"|{_PICTURE}(?:\u200d{_PICTURE}){{0,6}}"
)

_HIDDEN = regex.compile(rf"{_INVISIBLE}+", regex.V1)
_HIDDEN_OUTSIDE_EMOJI = regex.compile(rf"(?:{_EMOJI.pattern})(*SKIP)(*FAIL)|{_INVISIBLE}", regex.V1)
_MARKS_PAST_EIGHT = regex.compile(r"(\p{M}{8})\p{M}+")
_MARKS_PAST_TWO = regex.compile(r"(\p{M}{2})\p{M}+")


def clean_nickname(typed: str) -> str:
    """Return *typed* as a name of at most 20 characters, which may be empty."""
    return clean(typed)[:MAX_NICKNAME_CHARS].rstrip()


def clean_word(typed: str) -> str:
    """Return *typed* as a move of at most 64 characters, in the case that it was typed in."""
    return clean(typed)[:MAX_WORD_CHARS].rstrip()


def clean_chat(typed: str) -> str:
    """Return *typed* as a line of at most 200 characters, with each emoji whole or left out."""
    text = _clean(typed, _HIDDEN_OUTSIDE_EMOJI)
    if len(text) <= MAX_CHAT_CHARS:
        return text
    overflowing = (emoji for emoji in _EMOJI.finditer(text) if emoji.end() > MAX_CHAT_CHARS)
    emoji = next(overflowing, None)
    return text[: min(emoji.start(), MAX_CHAT_CHARS) if emoji else MAX_CHAT_CHARS].rstrip()


def clean(typed: str) -> str:
    """Return *typed* in NFC, single-spaced, with nothing invisible and no piles of marks."""
    return _clean(typed, _HIDDEN)


def _clean(typed: str, hidden: regex.Pattern[str]) -> str:
    if _ALREADY_CLEAN.fullmatch(typed):
        return typed
    # Before composing, since a joiner between a letter and its mark would keep them apart.
    text = hidden.sub("", typed)
    # Normalising sorts each run of marks, in quadratic time.
    text = unicodedata.normalize("NFC", _MARKS_PAST_EIGHT.sub(r"\1", text))
    return " ".join(_MARKS_PAST_TWO.sub(r"\1", text).split())
