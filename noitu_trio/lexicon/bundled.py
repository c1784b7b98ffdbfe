"""The files that ship with the server.

Their words are in final form, as a test ensures, so they are read in bulk and without cleaning.
"""

import functools
import re
from pathlib import Path

from noitu_trio.lexicon.spelling import word_key
from noitu_trio.lexicon.wordfile import opened, read_text

MODEL = "model"
"""The source of a sense that a language model wrote."""

# Tones are in their usual places, so a word can differ from its key only by its choice of i or y.
_OTHER_I_OR_Y = re.compile(
    r"[iìíỉĩịyỳýỷỹỵ](?:(?<=qu[iìíỉĩị])|(?=\s)(?<=\s[hkl][iìíỉĩị]|\s[mstv][yỳýỷỹỵ]))"
)


def folder() -> Path:
    """Return where the files are: in the package if it is installed, else in the checkout."""
    here = Path(__file__).parent
    return here / "data" if (here / "data").is_dir() else here.parents[1] / "dictionary"


def entries(name: str) -> list[str]:
    """Return the lines of a file, without comments and blanks."""
    with opened(folder() / name) as file:
        return [line for line in read_text(file).splitlines() if line and line[0] != "#"]


def spellings() -> dict[str, str]:
    """Return the list and its supplement by key, commonest first."""
    listed = entries("words.txt")
    merged: list[str] = []
    taken = 0
    for line in entries("supplement.txt"):
        word, _, place = line.partition("\t")
        merged += listed[taken : (taken := int(place))]
        merged.append(word)
    merged += listed[taken:]
    return dict(zip(_keys(merged), merged, strict=True))


def glosses() -> dict[str, str]:
    """Return the senses by key, as cells."""
    rows = [line.partition("\t") for line in entries("glosses.txt")]
    return dict(zip(_keys([row[0] for row in rows]), [row[2] for row in rows], strict=True))


@functools.cache
def vulgar_list() -> frozenset[str]:
    return frozenset(_keys(entries("vulgar.txt")))


def _keys(words: list[str]) -> list[str]:
    keys = words.copy()
    text = "\n".join(["", *words, ""])
    index, at = -1, 0
    for found in _OTHER_I_OR_Y.finditer(text):
        index += text.count("\n", at, at := found.start())
        keys[index] = word_key(words[index])
    return keys
