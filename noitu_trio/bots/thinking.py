"""The turn of a bot that plays like a person, and looks no further than the next word."""

import itertools
import random
from collections.abc import Iterator, Set

from noitu_trio.bots.familiarity import whim
from noitu_trio.bots.levels import Character
from noitu_trio.lexicon import COMMON_WORDS, Lexicon, Word

WORDS_PER_STEP = 64

# No level forgets these, so none resigns on an obvious word, or on a small word file.
UNFORGETTABLE_WORDS = 1_000

# With a few common answers a player can usually go on; past plenty, more make no difference.
FEW_ANSWERS = 4
PLENTY_OF_ANSWERS = 6


def think_in_character(
    character: Character, lexicon: Lexicon, syllable_key: str, used: Set[str], rng: random.Random
) -> Iterator[Word | None]:
    """Yield the best word so far after each step, or None if no answer comes to mind."""
    friendly = len(used) < character.friendly_until_words
    attacking = not friendly and rng.random() < character.attack

    def merit(word: Word) -> tuple[float, ...]:
        luck = whim(word, rng)
        if not (friendly or attacking):
            return (luck,)
        answers = _first_answers(lexicon, word, used)
        common = sum(answer.rank < COMMON_WORDS for answer in answers)
        if friendly:
            # A common word that leaves a few answers is kinder than a rare one that leaves many.
            return min(common, FEW_ANSWERS), word.rank < COMMON_WORDS, common, len(answers), luck
        return -common, -len(answers), luck

    candidates = lexicon.offers(syllable_key, used)
    if not friendly:
        candidates = _recalled(character, candidates, rng)
    best: Word | None = None
    best_merit: tuple[float, ...] = ()
    for count, word in enumerate(candidates, start=1):
        if (word_merit := merit(word)) > best_merit:
            best, best_merit = word, word_merit
        if count % WORDS_PER_STEP == 0:
            yield best
    yield best


def _recalled(character: Character, words: Iterator[Word], rng: random.Random) -> Iterator[Word]:
    for word in words:
        if word.rank >= character.vocabulary_words:
            return
        if word.rank < UNFORGETTABLE_WORDS or rng.random() < character.recall:
            yield word


def _first_answers(lexicon: Lexicon, word: Word, used: Set[str]) -> list[Word]:
    """Return the commonest answers that playing *word* would leave, up to plenty."""
    others = (answer for answer in lexicon.unused(word.last, used) if answer is not word)
    return list(itertools.islice(others, PLENTY_OF_ANSWERS))
