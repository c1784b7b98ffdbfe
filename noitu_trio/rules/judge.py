"""Whether a word may be played, and what the dictionary says of it."""

from collections.abc import Container, Iterator

from noitu_trio.lexicon import Lexicon, Word
from noitu_trio.rules.game import Game
from noitu_trio.rules.refusals import Rejection
from noitu_trio.rules.values import HouseRules, WordFacts


def judge_turn(game: Game, seat: str, lost_turn: int | None, turn_seq: int) -> Rejection | None:
    """Check that *seat* may answer the turn that it names, whatever the word."""
    if turn_seq == lost_turn:
        return Rejection.TIMEOUT
    if not game.running:
        return Rejection.GAME_OVER
    if turn_seq != game.turn_seq or seat != game.actor.seat:
        return Rejection.NOT_YOUR_TURN
    return None


def judge_word(game: Game, lexicon: Lexicon, key: str) -> WordFacts | Rejection:
    """Return the facts of the word with *key* if it extends the chain, or why it does not."""
    if " " not in key:
        return Rejection.TOO_FEW_SYLLABLES
    if not fits(key, game.began.rules):
        return Rejection.TOO_MANY_SYLLABLES
    word = lexicon.find(key)
    return Rejection.NOT_IN_DICTIONARY if word is None else judge_answer(game, lexicon, word)


def judge_answer(game: Game, lexicon: Lexicon, word: Word) -> WordFacts | Rejection:
    """Judge a word that is taken to be one, whether or not the dictionary has it."""
    if rejection := judge_link(game, word.key):
        return rejection
    rules = game.began.rules
    facts = facts_of(word, lexicon, game.used, rules)
    if facts.dead_end and rules.no_killing_words:
        for other in offers(lexicon, game.syllable, game.used, rules):
            if not leaves_dead_end(other, lexicon, game.used, rules):
                return Rejection.KILLING_WORD
    return facts


def judge_link(game: Game, key: str) -> Rejection | None:
    """Check what the chain alone can tell of a word."""
    if key.partition(" ")[0] != game.syllable:
        return Rejection.WRONG_LINK
    return Rejection.ALREADY_USED if key in game.used else None


def fits(key: str, rules: HouseRules) -> bool:
    return not rules.two_syllables_only or key.count(" ") == 1


def offers(
    lexicon: Lexicon, syllable: str, used: Container[str], rules: HouseRules
) -> Iterator[Word]:
    """Yield the answers that the server may name, commonest first."""
    return (word for word in lexicon.offers(syllable, used) if fits(word.key, rules))


def is_playable(game: Game, lexicon: Lexicon, word: Word) -> bool:
    fitting = fits(word.key, game.began.rules)
    return fitting and not isinstance(judge_answer(game, lexicon, word), Rejection)


def leaves_dead_end(
    word: Word | WordFacts, lexicon: Lexicon, used: Container[str], rules: HouseRules
) -> bool:
    for answer in lexicon.answers(word.key.rpartition(" ")[2]):
        if answer.key not in used and answer.key != word.key and fits(answer.key, rules):
            return False
    return True


def facts_of(word: Word, lexicon: Lexicon, used: Container[str], rules: HouseRules) -> WordFacts:
    """Return the facts of *word* as the next one after *used*."""
    dead_end = leaves_dead_end(word, lexicon, used, rules)
    return WordFacts(word.spelling, word.key, len(lexicon.answers(word.first)), dead_end)
