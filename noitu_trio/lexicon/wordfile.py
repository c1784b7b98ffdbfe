"""The word file: one word a line, then its senses, separated by tabs."""

import re
from collections.abc import Iterator

import attrs

from noitu_trio.lexicon.graph import Lexicon
from noitu_trio.lexicon.senses import format_sense
from noitu_trio.lexicon.spelling import is_plain, plain_spelling, syllable_key
from noitu_trio.lexicon.text import MAX_WORD_CHARS, clean

ORDER_LINE = "#@order commonness"

# A spreadsheet quotes a cell that holds a quote, a comma, a tab or a line break, and doubles its
# quotes. The csv module would let one stray quote in a typed file swallow the lines after it.
_QUOTED_CELL = re.compile(r'"(?<![^\t\n]")((?:[^"\t]++|"")*+|(?:[^"\n]++|"")*+)"(?![^\t\n])')
_CSV_SEPARATOR = re.compile(r"[,;]\S")


class WordFileError(Exception):
    """A word file cannot be used. The message is one line, for whoever supplied the file."""


@attrs.define
class Listing:
    """What a word file says, by word key, in the file's order."""

    spellings: dict[str, str] = attrs.Factory(dict)
    senses: dict[str, list[str]] = attrs.Factory(dict)
    commonest_first: bool = False


def parse_listing(text: str) -> Listing:
    """Read the text of a word file. Raises `WordFileError` if its columns lack their tabs."""
    listing = Listing()
    spellings = listing.spellings
    run_together: list[int] = []
    for number, line in enumerate(_lines(text), start=1):
        spelling, _, senses = line.partition("\t")
        if not is_plain(spelling):
            cell, _, senses = line.lstrip().partition("\t")
            cell = clean(cell)
            if cell.startswith("#"):
                listing.commonest_first |= cell.lower() == ORDER_LINE
                continue
            if "|" in cell:
                raise _lacks_tabs(number)
            spelling = plain_spelling(cell)
            if _CSV_SEPARATOR.search(spelling):
                run_together.append(number)
        if " " not in spelling or len(spelling) > MAX_WORD_CHARS:
            continue
        key = " ".join(map(syllable_key, spelling.split()))
        if key == spelling:
            key = spelling  # One string in memory, not two equal ones.
        spellings.setdefault(key, spelling)
        if senses := senses.rstrip():
            listing.senses.setdefault(key, []).extend(senses.split("\t"))
    # A few are slips in a long list. So many are a CSV file, whose words would all be wrong.
    if len(run_together) > len(spellings) / 10:
        raise _lacks_tabs(run_together[0])
    return listing


def export_lines(lexicon: Lexicon) -> Iterator[str]:
    """Yield, without line ends, a word file that reads back as *lexicon*."""
    yield ORDER_LINE
    for word in lexicon.words:
        cells = [_quoted(format_sense(sense)) for sense in lexicon.senses(word.key)]
        yield "\t".join([word.spelling, *cells])


def _lacks_tabs(line_number: int) -> WordFileError:
    return WordFileError(
        f"line {line_number}: put the word first, and a tab before each sense, "
        "not a comma, a semicolon or a space"
    )


def _lines(text: str) -> list[str]:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return _QUOTED_CELL.sub(_unquoted, text).split("\n")


def _unquoted(cell: re.Match[str]) -> str:
    return cell[1].replace('""', '"').replace("\n", " ").replace("\t", " ")


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"' if cell.startswith('"') else cell
