"""What a word means, and how a word file writes that down."""

from collections.abc import Sequence
from typing import NamedTuple

from noitu_trio.lexicon.text import clean

MAX_SENSES = 5
MAX_GLOSS_CHARS = 200
MAX_POS_CHARS = 64

Glosses = tuple[tuple[str, str], ...]  # A word's cells in each layer, with that layer's source.


class Sense(NamedTuple):
    """One meaning of a word."""

    pos: str
    """The part of speech, or ""."""
    gloss: str
    source: str = ""
    """Whom to credit, as `Sense.source` on the wire."""


def parse_senses(cells: str, source: str = "", earlier: Sequence[Sense] = ()) -> Sequence[Sense]:
    """Return *earlier*, then the new senses among *cells*, up to five in all.

    A cell reads `pos|gloss` or `gloss`, and tabs separate them.
    """
    senses = list(earlier)
    for cell in cells.split("\t"):
        if len(senses) == MAX_SENSES:
            break
        pos, gloss = cell.split("|", 1) if "|" in cell else ("", cell)
        pos, gloss = clean(pos)[:MAX_POS_CHARS].rstrip(), clean(gloss)[:MAX_GLOSS_CHARS].rstrip()
        if gloss and not any(gloss == one.gloss and pos == one.pos for one in senses):
            senses.append(Sense(pos, gloss, source))
    return senses


def merged_senses(glosses: Glosses) -> Sequence[Sense]:
    senses: Sequence[Sense] = ()
    for cells, source in glosses:
        senses = parse_senses(cells, source, senses)
    return senses


def format_sense(sense: Sense) -> str:
    """Return the cell that `parse_senses` reads as *sense*."""
    return f"{sense.pos}|{sense.gloss}" if sense.pos or "|" in sense.gloss else sense.gloss


def tidy_cells(cells: str) -> str:
    """Return *cells* without all that `parse_senses` would leave out."""
    return "\t".join(map(format_sense, parse_senses(cells)))
