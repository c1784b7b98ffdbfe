"""Openings that suit a table's house rules and the words that it has used."""

import itertools
import random
from collections.abc import Collection

from noitu_trio.bots import Level
from noitu_trio.lexicon import Word
from noitu_trio.rooms.wordbook import Wordbook
from noitu_trio.rules.judge import facts_of, fits, leaves_dead_end
from noitu_trio.rules.values import HouseRules, WordFacts

MAX_DRAWS = 30


def first_opening(
    wordbook: Wordbook, rng: random.Random, level: Level | None, rules: HouseRules
) -> WordFacts:
    fitting = fresh_opening(wordbook, rng, (), rules) if rules.two_syllables_only else None
    return fitting or facts_of(wordbook.mind.opening(rng, level), wordbook.lexicon, (), rules)


def fresh_opening(
    wordbook: Wordbook, rng: random.Random, used: Collection[str], rules: HouseRules
) -> WordFacts | None:
    """Return a fair opening, or failing that one with an answer, if any is left."""
    lexicon, openings = wordbook.lexicon, wordbook.mind.openings.words

    def is_open(word: Word) -> bool:
        allowed = word.key not in used and word.key not in lexicon.vulgar and fits(word.key, rules)
        return allowed and not leaves_dead_end(word, lexicon, used, rules)

    def is_fair(opening: Word) -> bool:
        after = {*used, opening.key}
        moves = (word for word in lexicon.unused(opening.last, after) if fits(word.key, rules))
        return not any(leaves_dead_end(move, lexicon, after, rules) for move in moves)

    drawn = list(filter(is_open, rng.sample(openings, min(MAX_DRAWS, len(openings)))))
    word = next(
        itertools.chain(filter(is_fair, drawn), drawn, filter(is_open, lexicon.words)), None
    )
    return facts_of(word, lexicon, used, rules) if word else None
