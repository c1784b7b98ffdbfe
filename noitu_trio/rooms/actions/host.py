"""What the host of a game on one device can do, with the PIN."""

from noitu_trio.rooms import play, voting
from noitu_trio.rooms.handle import Handle
from noitu_trio.rules import pin
from noitu_trio.rules.events import PinMissed, TurnSkipped
from noitu_trio.rules.game import Game
from noitu_trio.rules.refusals import Refusal
from noitu_trio.rules.values import Cause, Halt


def skip_turn(handle: Handle, now: int, typed_pin: str, turn_seq: int) -> Refusal | None:
    game = _unlock(handle, now, typed_pin)
    if isinstance(game, Refusal):
        return game
    if turn_seq != game.turn_seq:
        return Refusal.NOT_YOUR_TURN
    voting.void(handle.room, now)
    handle.room.commit(TurnSkipped(now, game.actor.seat))
    handle.room.tell_turn()
    return None


def remove_player(handle: Handle, now: int, typed_pin: str, seat: str) -> Refusal | None:
    game = _unlock(handle, now, typed_pin)
    if isinstance(game, Refusal):
        return game
    if not any(each.seat == seat for each in game.living):
        return Refusal.NOT_PLAYING
    play.put_out(handle.room, now, seat, Cause.REMOVED)
    return None


def end_game(handle: Handle, now: int, typed_pin: str) -> Refusal | None:
    game = _unlock(handle, now, typed_pin)
    if isinstance(game, Refusal):
        return game
    voting.void(handle.room, now)
    handle.room.halt(now, Halt.STOPPED)
    return None


def _unlock(handle: Handle, now: int, typed_pin: str) -> Game | Refusal:
    refusal = pin.check(handle.room.table, typed_pin, now)
    if refusal is Refusal.WRONG_PIN:
        handle.room.commit(PinMissed(now))
    return refusal or handle.room.game
