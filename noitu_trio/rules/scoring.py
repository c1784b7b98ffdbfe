"""What a word is worth."""

from typing import NamedTuple

MAX_POINTS = 100


class Score(NamedTuple):
    """A word's points by part, in the order that players see them."""

    base: int
    chain: int
    syllables: int
    speed: int
    rarity: int


BASE_ALONE = Score(10, 0, 0, 0, 0)  # For a word that was a hint, or was voted in.


def score(
    chain_length: int, syllables: int, left_ms: int, turn_limit_ms: int, answers: int
) -> Score:
    """Score a word that extends a chain, on a syllable that has *answers* words in all."""
    base, chain = BASE_ALONE.base, 2 * min(chain_length, 15)
    # Each part takes what the cap still allows, so an excess comes off the last ones first.
    spare = MAX_POINTS - base - chain
    length = min(spare, 5 * (syllables - 2))
    speed = min(spare - length, 10 * left_ms // turn_limit_ms)
    doublings = max(answers, 1).bit_length() - 1
    rarity = min(spare - length - speed, max(0, 15 - 3 * doublings))
    return Score(base, chain, length, speed, rarity)
