"""The words that a game may start on."""

import functools
import random
from collections.abc import Sequence

from noitu_trio.lexicon import COMMON_WORDS, Lexicon, Word

# The common answers that an opening should have. Each demand gives way to the next if it leaves
# too few openings for games to differ.
COMMON_ANSWERS_WANTED = (8, 3, 1)
ENOUGH_OPENINGS = 20


class Openings:
    """The best openings of a lexicon.

    Each has an answer. None can be won by the first word, unless all of the lexicon's can.
    Where there is a choice, they are common words with several common answers.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        self.words: Sequence[Word] = _best_openings(lexicon)

    def draw(self, rng: random.Random) -> Word:
        """Return one of the openings, each as likely as the next."""
        return rng.choice(self.words)


def _best_openings(lexicon: Lexicon) -> list[Word]:
    @functools.cache
    def narrow_answers(syllable: str) -> list[Word]:
        # Only two words are used after the first move, so it cannot exhaust a syllable with three.
        return [word for word in lexicon.answers(syllable) if len(lexicon.answers(word.last)) < 3]

    def is_fair(opening: Word) -> bool:
        for move in narrow_answers(opening.last):
            if move is not opening and not any(lexicon.unused(move.last, (opening.key, move.key))):
                return False
        return lexicon.has_answer(opening)

    def has_common_answers(word: Word, count: int) -> bool:
        answers = lexicon.answers(word.last)
        needed = count + (word.first == word.last)  # It may be among them itself.
        return len(answers) >= needed and answers[needed - 1].rank < COMMON_WORDS

    common = lexicon.words[:COMMON_WORDS]
    for count in COMMON_ANSWERS_WANTED:
        inviting = [word for word in common if has_common_answers(word, count) and is_fair(word)]
        if len(inviting) >= ENOUGH_OPENINGS:
            return inviting
    return (
        list(filter(is_fair, common))
        or list(filter(is_fair, lexicon.words[COMMON_WORDS:]))
        or list(filter(lexicon.has_answer, lexicon.words))
    )
