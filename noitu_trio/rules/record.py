"""From a game's record back to the game, with no dictionary and no bot."""

from collections.abc import Callable, Sequence

from noitu_trio.lexicon.spelling import word_key
from noitu_trio.rules import events, proposals
from noitu_trio.rules.events import Event, GameBegan, PlayEvent
from noitu_trio.rules.game import Game
from noitu_trio.rules.judge import fits, judge_link
from noitu_trio.rules.table import MIN_PLAYERS
from noitu_trio.rules.values import Cause, Halt, Outcome, WordFacts


class BadRecordError(Exception):
    """The events are no game that the rules allow. The message says which one, and why."""


def replay(record: Sequence[Event], step: Callable[[Game, PlayEvent], None] = Game.apply) -> Game:
    """Return the finished game that *record* makes, or raise BadRecordError.

    *step* applies each event once it has been checked.
    """
    began = record[0] if record else None
    if not isinstance(began, GameBegan):
        raise BadRecordError("event 1 is not the start of a game")
    seats = {entrant.seat for entrant in began.entrants}
    if len(seats) < max(MIN_PLAYERS, len(began.entrants)) or began.turn_limit_ms <= 0:
        raise BadRecordError("event 1 needs a turn limit and two or more different seats")
    game = Game.begin(began)
    for number, event in enumerate(record[1:], start=2):
        if not isinstance(event, PlayEvent):
            raise BadRecordError(f"event {number} is no part of a game")
        if fault := _fault(game, event):
            raise BadRecordError(f"event {number} {fault}")
        step(game, event)
    if game.running:
        raise BadRecordError("the events stop before the game ends")
    return game


def _fault(game: Game, event: PlayEvent) -> str | None:
    if not game.running:
        return "comes after the game's end"
    if game.vote and isinstance(event, events.TurnEvent):
        return "comes in the middle of a vote"
    match event:
        case events.WordPlayed():
            return _word_fault(game, event.at, event.seat, event.word)
        case events.WentOut() | events.LifeLost():
            return _exit_fault(game, event)
        case events.VoteOpened() | events.VoteCast() | events.VoteClosed():
            return _vote_fault(game, event)
        case events.TurnSkipped() if not game.began.one_device or event.seat != game.actor.seat:
            return "skips a turn that no host could"
        case events.GameAbandoned(why=Halt.AGREED) if not game.carried:
            return "is an agreement with no vote"
    return None


def _word_fault(game: Game, at: int, seat: str, word: WordFacts) -> str | None:
    if seat != game.actor.seat:
        return "is a word out of turn"
    if not game.deadline - game.began.turn_limit_ms <= at < game.deadline:
        return "is a word outside its turn's time"
    if word.key != word_key(word.spelling) or " " not in word.key:
        return "is a word whose spelling and key do not agree"
    if not fits(word.key, game.began.rules):
        return "is a word of too many syllables"
    rejection = judge_link(game, word.key)
    return f"is a word to reject: {rejection.name.lower().replace('_', ' ')}" if rejection else None


def _exit_fault(game: Game, event: events.WentOut | events.LifeLost) -> str | None:
    spared = isinstance(event, events.LifeLost)
    if not any(each.seat == event.seat for each in game.living):
        return "takes out a seat that is not playing"
    if event.seat != game.actor.seat and (spared or event.cause not in {Cause.LEFT, Cause.REMOVED}):
        return "takes out a seat whose turn it is not"
    if spared and game.actor.lives < 2:
        return "spares a player who has no life left"
    if event.cause is Cause.CLOCK and event.at < game.deadline:
        return "is a timeout before the deadline"
    return "is a false claim" if event.cause is Cause.CLAIMED and not game.dead_end else None


def _vote_fault(game: Game, event: events.VoteEvent) -> str | None:
    if isinstance(event, events.VoteCast):
        return "is an answer out of place" if proposals.check_voter(game, event.seat) else None
    if isinstance(event, events.VoteClosed):
        if game.vote is None:
            return "closes no vote"
        timed_out = event.at >= game.vote.deadline
        earned = game.vote.outcome_at_deadline() is Outcome.PASSED and timed_out
        unearned = event.outcome is Outcome.PASSED and game.vote.waiting and not earned
        return "passes a vote that lacks answers" if unearned else None
    if event.word is None:
        refusal = proposals.check_end_proposer(game, event.seat)
    else:
        refusal = proposals.check_word_proposer(game, event.seat, game.turn_seq)
    return f"is a proposal to refuse: {refusal.replace('_', ' ')}" if refusal else None
