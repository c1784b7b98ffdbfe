"""The word file: one word a line, then its senses, separated by tabs."""

import contextlib
import io
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import attrs

from noitu_trio.lexicon.graph import Lexicon
from noitu_trio.lexicon.senses import format_sense, tidy_cells
from noitu_trio.lexicon.spelling import is_plain, plain_spelling, syllable_key
from noitu_trio.lexicon.text import MAX_WORD_CHARS, clean

ORDER_LINE = "#@order commonness"
MAX_WORD_FILE_MIB = 32

TOO_SHORT = "under two syllables"
TOO_LONG = f"over {MAX_WORD_CHARS} characters"

_SAVE_AS_UTF8 = "save it as plain text with the encoding UTF-8"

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
    senses: dict[str, str] = attrs.Factory(dict)
    commonest_first: bool = False
    skipped: Counter[str] = attrs.Factory(Counter)
    """How many entries were left out, by reason."""

    def add(self, spelling: str, cells: str) -> str | None:
        """Take a plain spelling and its senses. Return its key, or None if it is no word."""
        if " " not in spelling:
            self.skipped[TOO_SHORT] += 1
            return None
        if len(spelling) > MAX_WORD_CHARS:
            self.skipped[TOO_LONG] += 1
            return None
        key = " ".join(map(syllable_key, spelling.split()))
        if key == spelling:
            key = spelling  # One string in memory, not two equal ones.
        self.spellings.setdefault(key, spelling)
        if cells:
            earlier = self.senses.get(key)
            self.senses[key] = cells if earlier is None else tidy_cells(f"{earlier}\t{cells}")
        return key


@contextlib.contextmanager
def opened(path: Path) -> Iterator[io.BufferedReader]:
    """Open *path* to read. Any fault of it becomes a `WordFileError` that gives its name."""
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise WordFileError(f"{str(path)!r}: cannot be read: {error.strerror}") from None
    except WordFileError as error:
        raise WordFileError(f"{str(path)!r}: {error}") from None


def read_text(file: io.BufferedIOBase) -> str:
    """Return the text of a word file, or raise `WordFileError`."""
    limit = MAX_WORD_FILE_MIB * 2**20
    data = file.read(limit + 1)
    if len(data) > limit:
        raise WordFileError(f"larger than the limit of {MAX_WORD_FILE_MIB} MiB")
    try:
        text = data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        if error.reason == "unexpected end of data":
            raise WordFileError("ends inside a letter: it is cut short, or not UTF-8") from None
        raise WordFileError(f"line {line} is not UTF-8; {_SAVE_AS_UTF8}") from None
    if "\0" in text:
        raise WordFileError(f"holds zero bytes, so it is not UTF-8 text; {_SAVE_AS_UTF8}")
    return text


def parse_listing(text: str) -> Listing:
    """Read the text of a word file. Raises `WordFileError` if it lacks words, or their tabs."""
    listing = Listing()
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
            if not cell:
                continue
        listing.add(spelling, senses.rstrip())
    if not listing.spellings:
        raise WordFileError("no line starts with a word of two or more syllables")
    # A few are slips in a long list. So many are a CSV file, whose words would all be wrong.
    if len(run_together) > len(listing.spellings) / 10:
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
