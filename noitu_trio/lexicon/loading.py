"""From a word file, or the bundled words, to a lexicon that can be played on."""

from pathlib import Path

from noitu_trio.lexicon import bundled
from noitu_trio.lexicon.graph import Lexicon
from noitu_trio.lexicon.wordfile import WordFileError, opened, parse_listing, read_text


def load_lexicon(path: Path | None) -> Lexicon:
    """Return the lexicon in the word file at *path*, or the bundled one for None.

    Raises `WordFileError`, with the file's name and the reason, if it cannot be played on.
    """
    if path is None:
        return Lexicon(bundled.spellings(), bundled.glosses(), bundled.MODEL, bundled.vulgar_list())
    with opened(path) as file:
        return parse_lexicon(read_text(file))


def parse_lexicon(text: str) -> Lexicon:
    """Return the lexicon in the text of a word file, or raise `WordFileError`.

    Without the line `#@order commonness`, this reads the bundled words too, for their order.
    """
    listing = parse_listing(text)
    spellings = listing.spellings
    if not listing.commonest_first:
        known = {key: spellings[key] for key in bundled.spellings() if key in spellings}
        spellings = known | spellings
    lexicon = Lexicon(spellings, listing.senses, vulgar_list=bundled.vulgar_list())
    if not lexicon.is_playable():
        raise WordFileError(
            "only vulgar words have an answer, and no game opens on one"
            if any(map(lexicon.has_answer, lexicon.words))
            else "no word has an answer: none starts on the last syllable of another"
        )
    return lexicon
