"""Answers to show a player. They need no solver, so they are quick from the first moment."""

import itertools
from collections.abc import Container, Iterable, Iterator

from noitu_trio.lexicon import Lexicon, Word

FAMILIAR_ANSWERS = 5
HINTS_CONSIDERED = 12
HINT_VOCABULARY_WORDS = 20_000  # A word that the player has never met is no help, however good.


def familiar_answers(lexicon: Lexicon, syllable_key: str, used: Container[str]) -> list[Word]:
    return list(itertools.islice(lexicon.offers(syllable_key, used), FAMILIAR_ANSWERS))


def choose_hint(lexicon: Lexicon, syllable_key: str, used: Container[str]) -> Word | None:
    """Return the commonest answer that does not lose at once, or else the commonest of all."""

    def is_safe(word: Word) -> bool:
        rarest_first = reversed(lexicon.answers(word.last))  # Most killing words are rare.
        return not any(killing_replies(lexicon, word, rarest_first, used))

    words = list(itertools.islice(lexicon.offers(syllable_key, used), HINTS_CONSIDERED))
    safe = (word for word in words if word.rank < HINT_VOCABULARY_WORDS and is_safe(word))
    return next(itertools.chain(safe, words), None)


def killing_replies(
    lexicon: Lexicon, word: Word, replies: Iterable[Word], used: Container[str]
) -> Iterator[Word]:
    """Yield those of *replies* that could follow *word* and leave a dead end."""
    for reply in replies:
        if reply is word or reply.key in used:
            continue
        for answer in lexicon.answers(reply.last):
            if answer is not word and answer is not reply and answer.key not in used:
                break
        else:
            yield reply
