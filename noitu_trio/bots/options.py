"""The words that a player could play, and what the solver makes of each."""

import itertools
from collections.abc import Container, Iterable

import attrs

from noitu_trio.bots.links import Move
from noitu_trio.bots.position import UNKNOWN, Position, is_lost, is_won, one_word_longer
from noitu_trio.bots.search import ROOMS, after, prove_loss, prove_win
from noitu_trio.bots.steps import Steps
from noitu_trio.lexicon import Lexicon, Word

MAX_CANDIDATE_WORDS = 1_000


@attrs.define(eq=False)
class Option:
    word: Word
    move: Move
    length: int
    """Of the proof that starts with this word: odd if it wins."""
    hopes: int
    """The replies to it that are not known to lose."""


def candidates(lexicon: Lexicon, syllable_key: str, used: Container[str]) -> list[Word]:
    return list(itertools.islice(lexicon.offers(syllable_key, used), MAX_CANDIDATE_WORDS))


def best(options: Iterable[Option]) -> Option:
    """Return the quickest win, or else what leaves the fewest hopes, or else the slowest loss.

    Few hopes give an opponent the most ways to go wrong, and make the search narrow. They also use
    up the last hopes of syllables, which proves others, and so brings the game to an end.
    """

    def merit(option: Option) -> tuple[int, int]:
        if is_won(option.length):
            return 2, -option.length
        return (0, option.length) if is_lost(option.length) else (1, -option.hopes)

    return max(options, key=merit)


def glance(position: Position, words: Iterable[Word]) -> list[Option]:
    """Return those of *words* that could be best, trying none. Of equals, the first is kept."""
    options: dict[str, Option] = {}
    for word in words:
        if word.last not in options:
            move = first, last, _ = position.links.move(word)
            # Half of a pair, or a loop, may be the very word that the proof it leads to needs.
            holds = position.is_won_outright(last) or position.links.has_decent_exit(first, last)
            length = one_word_longer(position.lengths[last]) if holds else UNKNOWN
            options[word.last] = Option(word, move, length, position.hopes[last])
    proved = [option for option in options.values() if option.length != UNKNOWN]
    return [*([best(proved)] if proved else []), *unproved(options.values())]


def weigh(position: Position, options: list[Option]) -> Steps[None]:
    """Learn more about *options*, until one is proved to win, or all to lose."""
    if is_won(best(options).length):
        return
    for option in unproved(options):
        length, option.hopes = yield from position.try_out(option.move)
        option.length = one_word_longer(length)
    for room in ROOMS:
        in_doubt = sorted(unproved(options), key=lambda option: option.hopes)
        if not in_doubt or is_won(best(options).length):
            return
        for option in in_doubt:
            if option.hopes <= room:
                option.length = yield from after(position, option.move, prove_loss, room)
                if is_won(option.length):
                    return
        # Only the word that would be played needs to be safe.
        for option in in_doubt:
            option.length = yield from after(position, option.move, prove_win, room)
            if option.length == UNKNOWN:
                break


def unproved(options: Iterable[Option]) -> list[Option]:
    return [option for option in options if option.length == UNKNOWN]
