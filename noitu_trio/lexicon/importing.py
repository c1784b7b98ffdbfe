"""Reading a file to import: a word file or Wiktionary's extract, either of them maybe gzipped."""

import codecs
import gzip
import io
import zlib
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from noitu_trio.lexicon import wiktionary
from noitu_trio.lexicon.revision import Layer
from noitu_trio.lexicon.senses import tidy_cells
from noitu_trio.lexicon.wordfile import TOO_LONG, Listing, WordFileError, parse_listing, read_text

# Of one import, and of all together. A server holds them in memory, and frees them in one pause.
MAX_IMPORTED_WORDS = 200_000
MAX_IMPORTED_CHARS = 25_000_000

_GZIP = b"\x1f\x8b"
_OTHER_KINDS = {
    b"PK\x03\x04": "a zip archive or an Office document",
    b"%PDF": "a PDF document",
    b"<": "a web page or XML",
    b"[": "a JSON array",
}


class Extract(NamedTuple):
    layer: Layer
    skipped: Counter[str]
    """How many rows or lines were left out, by reason."""
    from_wiktionary: bool


def read_import(file: io.BufferedReader) -> Extract:
    """Return the words of *file* with their senses cleaned and cut, or raise `WordFileError`."""
    try:
        return _read(gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP) else file)
    except EOFError:
        raise WordFileError("the gzip data is cut short; download it again") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise WordFileError(f"the gzip data is damaged ({error}); download it again") from None


def size_in_chars(senses: Mapping[str, str]) -> int:
    return sum(map(len, senses)) + sum(map(len, senses.values()))


def _read(file: io.BufferedReader | gzip.GzipFile) -> Extract:
    if file.peek(3).startswith(codecs.BOM_UTF8):
        file.read(3)
    start = file.peek(64).lstrip()
    for magic, kind in _OTHER_KINDS.items():
        if start.startswith(magic):
            raise WordFileError(f"starts like {kind}, not a word file or Wiktionary's JSON Lines")
    from_wiktionary = start.startswith(b"{")
    listing = _read_wiktionary(file) if from_wiktionary else _read_word_file(file)
    _check_size(listing)
    senses = {key: listing.senses.get(key, "") for key in listing.spellings}
    spellings = {key: spelling for key, spelling in listing.spellings.items() if spelling != key}
    return Extract(Layer(senses, spellings), listing.skipped, from_wiktionary)


def _read_wiktionary(file: io.BufferedIOBase) -> Listing:
    listing = Listing()
    for count, _ in enumerate(wiktionary.read_rows(file, listing)):
        if count % 20_000 == 0:
            _check_size(listing)
    if not listing.spellings:
        raise WordFileError("no row is a Vietnamese word of two or more syllables")
    return listing


def _read_word_file(file: io.BufferedIOBase) -> Listing:
    listing = parse_listing(read_text(file))
    _check_size(listing)
    # Any text parses as a word file, and one import of prose or code would spoil every game.
    words = sum(1 for spelling in listing.spellings.values() if wiktionary.has_no_signs(spelling))
    if words * 2 <= len(listing.spellings) + listing.skipped[TOO_LONG]:
        raise WordFileError("is not a word file: most of its lines do not start with a word")
    listing.senses = {key: tidy_cells(cells) for key, cells in listing.senses.items()}
    return listing


def _check_size(listing: Listing) -> None:
    if len(listing.spellings) > MAX_IMPORTED_WORDS:
        raise WordFileError(f"has more than the limit of {MAX_IMPORTED_WORDS:,} words")
    if size_in_chars(listing.senses) > MAX_IMPORTED_CHARS:
        raise WordFileError(f"has more than the limit of {MAX_IMPORTED_CHARS:,} characters")
