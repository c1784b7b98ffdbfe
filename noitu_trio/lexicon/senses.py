"""What a word means, and how a word file writes that down."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from noitu_trio.lexicon.text import clean

MAX_SENSES = 5
MAX_GLOSS_CHARS = 200
MAX_POS_CHARS = 64


class Sense(NamedTuple):
    """One meaning of a word."""

    pos: str
    """The part of speech, or ""."""
    gloss: str
    source: str = ""
    """Whom to credit, as `Sense.source` on the wire."""


def parse_senses(cells: Iterable[str]) -> Sequence[Sense]:
    """Return the first five distinct senses among cells that read `pos|gloss` or `gloss`."""
    senses: list[Sense] = []
    for cell in cells:
        pos, gloss = cell.split("|", 1) if "|" in cell else ("", cell)
        sense = Sense(clean(pos)[:MAX_POS_CHARS].rstrip(), clean(gloss)[:MAX_GLOSS_CHARS].rstrip())
        if sense.gloss and sense not in senses:
            senses.append(sense)
            if len(senses) == MAX_SENSES:
                break
    return senses


def format_sense(sense: Sense) -> str:
    """Return the cell that `parse_senses` reads as *sense*."""
    return f"{sense.pos}|{sense.gloss}" if sense.pos or "|" in sense.gloss else sense.gloss
