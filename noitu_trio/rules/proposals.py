"""Who may ask for a vote or a hint. Each check returns the first refusal that holds."""

from noitu_trio.lexicon import Lexicon, Word
from noitu_trio.lexicon.spelling import plain_spelling, word_key
from noitu_trio.lexicon.syllables import is_well_formed
from noitu_trio.rules.game import Game
from noitu_trio.rules.judge import fits, judge_answer
from noitu_trio.rules.refusals import Refusal, Rejection
from noitu_trio.rules.values import WordFacts

_UNFIT = {
    Rejection.WRONG_LINK: Refusal.WORD_WRONG_LINK,
    Rejection.ALREADY_USED: Refusal.WORD_ALREADY_USED,
    Rejection.KILLING_WORD: Refusal.WORD_BREAKS_RULES,
}


def check_word_proposer(game: Game, seat: str, turn_seq: int) -> Refusal | None:
    if not game.began.rules.word_votes:
        return Refusal.VOTES_OFF
    if game.vote:
        return Refusal.VOTE_IN_PROGRESS
    if seat != game.actor.seat or turn_seq != game.turn_seq:
        return Refusal.NOT_YOUR_TURN
    return Refusal.ALREADY_PROPOSED if game.proposed else None


def judge_proposed_word(game: Game, lexicon: Lexicon, typed: str) -> WordFacts | Refusal:
    spelling, key = plain_spelling(typed), word_key(typed)
    syllables = key.split()
    if len(syllables) < 2 or not all(map(is_well_formed, syllables)):
        return Refusal.WORD_MALFORMED
    if not fits(key, game.began.rules):
        return Refusal.WORD_BREAKS_RULES
    if lexicon.find(key):
        return Refusal.WORD_IN_DICTIONARY
    word = Word(spelling, key, syllables[0], syllables[-1], rank=len(lexicon.words))
    verdict = judge_answer(game, lexicon, word)
    return _UNFIT[verdict] if isinstance(verdict, Rejection) else verdict


def check_end_proposer(game: Game, seat: str) -> Refusal | None:
    if game.began.bot:
        return Refusal.VOTES_OFF
    if game.vote:
        return Refusal.VOTE_IN_PROGRESS
    if not any(each.seat == seat for each in game.living):
        return Refusal.NOT_PLAYING
    return Refusal.ALREADY_PROPOSED if game.contestant(seat).proposed_end else None


def check_voter(game: Game, seat: str) -> Refusal | None:
    if game.vote is None:
        return Refusal.NO_VOTE_OPEN
    if seat in game.vote.accepted:
        return Refusal.ALREADY_VOTED
    return None if seat in game.vote.waiting else Refusal.CANNOT_VOTE


def check_hint(game: Game, seat: str, turn_seq: int, now: int) -> Refusal | None:
    if not game.began.bot:
        return Refusal.HINT_NOT_ALLOWED
    if seat != game.actor.seat or turn_seq != game.turn_seq:
        return Refusal.NOT_YOUR_TURN
    return Refusal.HINT_TOO_SOON if 3 * (now - game.turn_began) < game.began.turn_limit_ms else None
