"""One key for all the ways to spell a word.

A key is itself a spelling, and for most words the usual one: lower case, NFC, the tone where
tradition puts it (hòa, thủy), y after h, k, l and qu (hy, kỳ, lý, quý), and i after m, s, t and v
(mì, sĩ, tí, vị). Keys are stored with games, so a change here changes the stored format.
"""

import functools
import re
from unicodedata import normalize

import regex

# Vietnamese has about 8,000 syllables in use; the rest of the room is for players' typing slips.
MAX_CACHED_SYLLABLES = 16_384

_TONES = "\u0300\u0301\u0303\u0309\u0323"
_CONSONANTS = "bcdđfghjklmnpqrstvwxz"
_VOWELS = "aăâeêioôơuưy"
_LETTERS = _CONSONANTS + "".join(
    normalize("NFC", vowel + tone) for vowel in _VOWELS for tone in ("", *_TONES)
)

is_plain = re.compile(rf"[{_LETTERS}]++(?: [{_LETTERS}]++)*+").fullmatch
"""Match text that neither cleaning nor `plain_spelling` would change, as most words are."""

_HYPHENS = regex.compile(r"\p{Dash}")
_WITHOUT_END_PUNCTUATION = regex.compile(r"[^\p{posix_punct} ](?:.*[^\p{posix_punct} ])?")
_TONE = re.compile(f"([{_TONES}])")
_MARKS = re.compile("[\u0300-\u036f]")
# The u of qu and the i of gi belong to the onset, unless no other vowel follows (gìn).
_SYLLABLE = re.compile(rf"(qu|gi|[{_CONSONANTS}]*)([{_VOWELS}]+)([{_CONSONANTS}]*)")
_LAST_SHAPED_VOWEL = re.compile(".*[ăâêôơư]")
_I_OR_Y_AFTER = dict.fromkeys("hkl", "y") | dict.fromkeys("mstv", "i")


def word_key(cleaned: str) -> str:
    """Return the keys of the syllables of *cleaned*, joined by spaces; "" if it has none."""
    return " ".join(map(syllable_key, plain_spelling(cleaned).split()))


def plain_spelling(cleaned: str) -> str:
    """Return *cleaned* in lower case, with spaces for hyphens and no punctuation at its ends."""
    if is_plain(cleaned):
        return cleaned
    text = normalize("NFC", cleaned.lower()).replace("ð", "đ").replace("ɖ", "đ")
    found = _WITHOUT_END_PUNCTUATION.search(_HYPHENS.sub(" ", text))
    return " ".join(found[0].split()) if found else ""


@functools.lru_cache(MAX_CACHED_SYLLABLES)
def syllable_key(syllable: str) -> str:
    """Return the key of one syllable of a plain spelling.

    What cannot be Vietnamese, having two tones, two runs of vowels or other signs, is its own key.
    """
    before, *rest = _TONE.split(normalize("NFD", syllable))
    if len(rest) > 2:
        return syllable
    tone, after = rest or ("", "")
    parts = _SYLLABLE.fullmatch(normalize("NFC", before + after))
    if not parts:
        return syllable
    onset, vowels, coda = parts.groups()
    if onset == "qu" and vowels[0] == "i":
        vowels = "y" + vowels[1:]
    elif vowels in ("i", "y") and not coda:
        vowels = _I_OR_Y_AFTER.get(onset, vowels)
    cut = _end_of_toned_vowel(vowels, coda)
    key = normalize("NFC", f"{onset}{vowels[:cut]}{tone}{vowels[cut:]}{coda}")
    return syllable if key == syllable else key  # One string in memory, not two equal ones.


@functools.lru_cache(MAX_CACHED_SYLLABLES)
def without_diacritics(key: str) -> str:
    """Return *key* as it is typed on an English keyboard."""
    return _MARKS.sub("", normalize("NFD", key)).replace("đ", "d")


def _end_of_toned_vowel(vowels: str, coda: str) -> int:
    if len(vowels) == 1:
        return 1
    if shaped := _LAST_SHAPED_VOWEL.match(vowels):
        return shaped.end()
    return len(vowels) if coda else len(vowels) - 1
