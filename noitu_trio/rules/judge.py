"""Whether a word may be played, and what the dictionary says of it."""

from collections.abc import Container

from noitu_trio.lexicon import Lexicon, Word
from noitu_trio.rules.events import Seat, WordFacts
from noitu_trio.rules.game import Game
from noitu_trio.rules.refusals import Rejection


def judge_turn(game: Game, seat: Seat, turn_seq: int) -> Rejection | None:
    """Check that *seat* may answer the turn that it names, whatever the word."""
    if turn_seq == seat.lost_turn:
        return Rejection.TIMEOUT
    if not game.running:
        return Rejection.GAME_OVER
    if turn_seq != game.turn_seq or seat.id != game.actor.seat:
        return Rejection.NOT_YOUR_TURN
    return None


def judge_word(game: Game, lexicon: Lexicon, key: str) -> WordFacts | Rejection:
    """Return the facts of the word with *key* if it extends the chain, or why it does not."""
    if " " not in key:
        return Rejection.TOO_FEW_SYLLABLES
    word = lexicon.find(key)
    if word is None:
        return Rejection.NOT_IN_DICTIONARY
    return judge_link(game, key) or facts_of(word, lexicon, game.used)


def judge_link(game: Game, key: str) -> Rejection | None:
    """Check what the chain alone can tell of a word."""
    if key.partition(" ")[0] != game.syllable:
        return Rejection.WRONG_LINK
    return Rejection.ALREADY_USED if key in game.used else None


def facts_of(word: Word, lexicon: Lexicon, used: Container[str]) -> WordFacts:
    """Return the facts of *word* as the next one after *used*."""
    dead_end = True
    for answer in lexicon.answers(word.last):
        if answer.key not in used and answer.key != word.key:
            dead_end = False
            break
    return WordFacts(word.spelling, word.key, len(lexicon.answers(word.first)), dead_end)
