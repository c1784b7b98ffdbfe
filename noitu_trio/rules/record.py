"""From a game's record back to the game, with no dictionary and no bot."""

from collections.abc import Sequence

from noitu_trio.lexicon.spelling import word_key
from noitu_trio.rules.events import Cause, Event, GameBegan, PlayEvent, WentOut, WordPlayed
from noitu_trio.rules.game import Game
from noitu_trio.rules.judge import judge_link
from noitu_trio.rules.table import MIN_PLAYERS


class BadRecordError(Exception):
    """The events are no game that the rules allow. The message says which one, and why."""


def replay(events: Sequence[Event]) -> Game:
    """Return the finished game that *events* make, or raise BadRecordError."""
    began = events[0] if events else None
    if not isinstance(began, GameBegan):
        raise BadRecordError("event 1 is not the start of a game")
    seats = {entrant.seat for entrant in began.entrants}
    if len(seats) < max(MIN_PLAYERS, len(began.entrants)) or began.turn_limit_ms <= 0:
        raise BadRecordError("event 1 needs a turn limit and two or more different seats")
    game = Game.begin(began)
    for number, event in enumerate(events[1:], start=2):
        if not isinstance(event, PlayEvent):
            raise BadRecordError(f"event {number} is no part of a game")
        if fault := _fault(game, event):
            raise BadRecordError(f"event {number} {fault}")
        game.apply(event)
    if game.running:
        raise BadRecordError("the events stop before the game ends")
    return game


def _fault(game: Game, event: PlayEvent) -> str | None:
    if not game.running:
        return "comes after the game's end"
    if isinstance(event, WordPlayed):
        return _word_fault(game, event)
    return _exit_fault(game, event) if isinstance(event, WentOut) else None


def _word_fault(game: Game, event: WordPlayed) -> str | None:
    if event.seat != game.actor.seat:
        return "is a word out of turn"
    if not game.deadline - game.began.turn_limit_ms <= event.at < game.deadline:
        return "is a word outside its turn's time"
    if event.word.key != word_key(event.word.spelling) or " " not in event.word.key:
        return "is a word whose spelling and key do not agree"
    rejection = judge_link(game, event.word.key)
    return f"is a word to reject: {rejection.name.lower().replace('_', ' ')}" if rejection else None


def _exit_fault(game: Game, event: WentOut) -> str | None:
    if not any(each.seat == event.seat and not each.out for each in game.contestants):
        return "takes out a seat that is not playing"
    if event.cause is not Cause.LEFT and event.seat != game.actor.seat:
        return "takes out a seat whose turn it is not"
    if event.cause is Cause.CLOCK and event.at < game.deadline:
        return "is a timeout before the deadline"
    return "is a false claim" if event.cause is Cause.CLAIMED and not game.dead_end else None
