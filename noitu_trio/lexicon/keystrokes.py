"""What was meant when Telex or VNI was off, and its keys came out as letters and digits."""

import functools
import re
from typing import NamedTuple
from unicodedata import normalize

from noitu_trio.lexicon.spelling import MAX_CACHED_SYLLABLES, syllable_key

_CIRCUMFLEX = "\u0302"
_HORN = "\u031b"
_BREVE = "\u0306"
_TONE_MARKS = "\u0301\u0300\u0309\u0303\u0323"
_TONE_OF_KEY = dict(zip("sfrxj12345", _TONE_MARKS * 2, strict=True)) | {"z": "", "0": ""}
# Telex has one key for the horn and the breve, and no syllable can take either at will.
_SHAPE_OF_MARK = {_CIRCUMFLEX: _CIRCUMFLEX, _HORN: _HORN, _BREVE: _HORN}
_SHAPE_OF_KEY = {"6": _CIRCUMFLEX, "7": _HORN, "8": _HORN, "w": _HORN}

_has_vowel = re.compile("[aeiouy]").search
_can_take_horn = re.compile("[aou]").search
# Telex's circumflex, unless the rhyme has that vowel twice (ngoao, ngoèo).
_repeats_vowel = re.compile(r".*([aeo]).*\1(?<!o[ae]o)").fullmatch


class _Parts(NamedTuple):
    """A syllable taken apart. Its letters settle where each mark goes, so keys may come late."""

    letters: str
    barred: bool
    shape: str
    tone: str


def spells(typed_key: str, key: str) -> bool:
    """Return whether *typed_key* is *key*, with any of its diacritics left as keystrokes."""
    typed, meant = typed_key.split(), key.split()
    return len(typed) == len(meant) and all(map(spells_syllable, typed, meant))


def spells_syllable(typed: str, key: str) -> bool:
    return _written(key) in _readings(typed)


@functools.lru_cache(MAX_CACHED_SYLLABLES)
def _written(syllable: str) -> _Parts:
    letters = shape = tone = ""
    for char in normalize("NFD", syllable.replace("đ", "d")):
        if char in _TONE_MARKS:
            tone = char
        elif char in _SHAPE_OF_MARK:
            shape = _SHAPE_OF_MARK[char]
        else:
            letters += char
    return _Parts(letters, "đ" in syllable, shape, tone)


@functools.lru_cache(64)  # One word is compared with many answers in a row.
def _readings(syllable: str) -> tuple[_Parts, _Parts]:
    """Return it as it stands, which suits a loan word such as gas, and with its keys pressed."""
    keys, barred, shape, tone = written = _written(syllable)
    letters = ""
    for key in keys:
        if key in "d9" and letters.startswith("d"):
            barred = True
        elif key in _TONE_OF_KEY and _has_vowel(letters):
            tone = _TONE_OF_KEY[key]
        elif key in _SHAPE_OF_KEY:
            shape = _SHAPE_OF_KEY[key]
            if key == "w" and not _can_take_horn(letters):  # Alone, it is ư.
                letters += "u"
        elif key == "o" and letters.endswith("o") and shape == _CIRCUMFLEX:  # xooong is xoong.
            letters, shape = letters + key, ""
        elif keys.isalpha() and _repeats_vowel(letters + key):  # With a digit it is VNI.
            shape = _CIRCUMFLEX
        else:
            letters += key
    return written, _Parts(syllable_key(letters), barred, shape, tone)
