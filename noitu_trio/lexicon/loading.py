"""From a word file, the operator's or the bundled one, to a lexicon that can be played on."""

from pathlib import Path

from noitu_trio.lexicon.graph import Lexicon
from noitu_trio.lexicon.wordfile import WordFileError, parse_listing

MAX_WORD_FILE_MIB = 32

_SAVE_AS_UTF8 = "save it as plain text with the encoding UTF-8"


def load_lexicon(path: Path | None) -> Lexicon:
    """Return the lexicon in the word file at *path*, or the bundled one for None.

    Raises `WordFileError`, with the file's name and the reason, if it cannot be played on.
    """
    path = path or bundled_folder() / "words.txt"
    try:
        return parse_lexicon(_read(path))
    except WordFileError as error:
        raise WordFileError(f"{str(path)!r}: {error}") from None


def parse_lexicon(text: str) -> Lexicon:
    """Return the lexicon in the text of a word file, or raise `WordFileError`.

    Without the line `#@order commonness`, this reads the bundled list too, for its order.
    """
    listing = parse_listing(text)
    spellings = listing.spellings
    if not spellings:
        raise WordFileError("no line starts with a word of two or more syllables")
    if not listing.commonest_first:
        bundled = parse_listing(_read(bundled_folder() / "words.txt")).spellings
        spellings = {key: spellings[key] for key in bundled if key in spellings} | spellings
    lexicon = Lexicon(spellings, listing.senses)
    if not any(map(lexicon.has_answer, lexicon.words)):
        raise WordFileError("no word has an answer: none starts on the last syllable of another")
    return lexicon


def bundled_folder() -> Path:
    """Return the folder of the bundled words: in the package if installed, else in the checkout."""
    here = Path(__file__).parent
    return here / "data" if (here / "data").is_dir() else here.parents[1] / "dictionary"


def _read(path: Path) -> str:
    limit = MAX_WORD_FILE_MIB * 2**20
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise WordFileError(f"cannot be read: {error.strerror}") from None
    if len(data) > limit:
        raise WordFileError(f"larger than the limit of {MAX_WORD_FILE_MIB} MiB")
    try:
        text = data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise WordFileError(f"line {line} is not UTF-8; {_SAVE_AS_UTF8}") from None
    if "\0" in text:
        raise WordFileError(f"holds zero bytes, so it is not UTF-8 text; {_SAVE_AS_UTF8}")
    return text
