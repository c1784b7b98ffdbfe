"""kaikki.org's extract of the Vietnamese Wiktionary: JSON Lines, a row for each part of speech."""

import io
from collections.abc import Iterator

import msgspec
import regex

from noitu_trio.lexicon.senses import Sense, format_sense, tidy_cells
from noitu_trio.lexicon.spelling import plain_spelling
from noitu_trio.lexicon.text import clean
from noitu_trio.lexicon.wordfile import Listing, WordFileError

MAX_ROW_MIB = 8

OTHER_LANGUAGE = "in another language"
REDIRECT = "a redirect"
NAME = "a proper name"
SIGNS = "with signs other than Latin letters and digits"

_NO_PART_OF_SPEECH = {"định nghĩa", "nghĩa"}
_PAUSES = regex.compile("[,;]")

has_no_signs = regex.compile(r"[\p{Latin}0-9 ,;]*").fullmatch


class _Sense(msgspec.Struct):
    glosses: list[str] | None = None


# The extract leaves empty fields out. A copy filtered with pandas or DuckDB has them as nulls.
class _Row(msgspec.Struct):
    word: str | None = None
    lang_code: str | None = None
    lang: str | None = None
    pos: str | None = None
    pos_title: str | None = None
    senses: list[_Sense] | None = None
    redirect: str | None = None


def read_rows(file: io.BufferedIOBase, listing: Listing) -> Iterator[None]:
    """Add the Vietnamese words of *file* to *listing*, yielding after each row that has one."""
    limit = MAX_ROW_MIB * 2**20
    decode = msgspec.json.Decoder(_Row).decode
    for number, line in enumerate(iter(lambda: file.readline(limit + 1), b""), start=1):
        if len(line) > limit:
            raise WordFileError(f"line {number} is longer than the limit of {MAX_ROW_MIB} MiB")
        if line.isspace():
            continue
        try:
            row = decode(line)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise _broken(number, line, error) from None
        if row.lang == "Vietnamese":
            raise WordFileError(
                "is from the English Wiktionary, so its meanings are in English; "
                "use the extract of viwiktionary"
            )
        if not (row.lang_code or row.redirect or row.pos):
            raise WordFileError(f"line {number} has no lang_code, so it is not Wiktionary's row")
        if reason := _take(row, listing):
            listing.skipped[reason] += 1
        else:
            yield


def _take(row: _Row, listing: Listing) -> str | None:
    """Add *row* to *listing*, or return why not."""
    if row.lang_code and row.lang_code != "vi":
        return OTHER_LANGUAGE
    if not row.senses or (row.pos or "").endswith("redirect"):
        return REDIRECT
    word = clean(row.word or "")
    if row.pos == "name" or word != word.lower():
        return NAME
    # As in the bundled list, a saying is played without its commas.
    spelling = plain_spelling(_PAUSES.sub(" ", word) + " ")
    if " " in spelling and not has_no_signs(spelling):
        return SIGNS
    pos = clean(row.pos_title or "").lower().replace("|", " ")
    pos = "" if pos in _NO_PART_OF_SPEECH else pos
    # A sub-sense lists its parent's gloss before its own.
    senses = [Sense(pos, clean(sense.glosses[-1])) for sense in row.senses if sense.glosses]
    listing.add(spelling, tidy_cells("\t".join(map(format_sense, senses))))
    return None


def _broken(number: int, line: bytes, error: Exception) -> WordFileError:
    if isinstance(error, msgspec.ValidationError):
        return WordFileError(f"line {number} is not Wiktionary's row: {error}")
    if not line.endswith(b"\n") and "truncated" in str(error):
        return WordFileError(f"is cut short in line {number}; download it again")
    if line.decode(errors="ignore").encode() != line:
        return WordFileError(f"line {number} is not UTF-8")
    return WordFileError(f"line {number} is not one whole JSON object, as JSON Lines must be")
