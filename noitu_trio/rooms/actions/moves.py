"""What the player to act can do."""

from noitu_trio.lexicon.spelling import word_key
from noitu_trio.lexicon.text import clean_word
from noitu_trio.rooms import play
from noitu_trio.rooms.handle import Handle
from noitu_trio.rules import proposals
from noitu_trio.rules.events import HintGiven
from noitu_trio.rules.game import Game
from noitu_trio.rules.judge import is_playable, judge_turn, judge_word
from noitu_trio.rules.refusals import Refusal, Rejection
from noitu_trio.rules.values import Cause


def running_game(handle: Handle) -> Game | Refusal:
    table = handle.room.table
    return table.running_game or (
        Refusal.NO_GAME_RUNNING if table.game else Refusal.GAME_NOT_STARTED
    )


def submit(handle: Handle, now: int, raw: str, turn_seq: int) -> Refusal | None:
    room, game = handle.room, handle.room.table.game
    if game is None:
        return Refusal.GAME_NOT_STARTED
    lexicon, typed = room.wordbook.lexicon, clean_word(raw)
    key, lost_turn = word_key(typed), room.table.seats[handle.seat].lost_turn
    out_of_turn = judge_turn(game, handle.speaks_for(game), lost_turn, turn_seq)
    if game.vote and not out_of_turn:
        return Refusal.VOTE_IN_PROGRESS
    verdict = out_of_turn or judge_word(game, lexicon, key)
    if not isinstance(verdict, Rejection):
        play.play_word(room, now, typed, verdict)
        return None
    unknown = verdict is Rejection.NOT_IN_DICTIONARY
    meant = lexicon.suggestion(key, game.syllable, game.used) if unknown else None
    suggestion = meant.spelling if meant and is_playable(game, lexicon, meant) else ""
    room.hub.herald.rejected(room.audience[handle.seat], verdict, typed, game.turn_seq, suggestion)
    return None


def give_up(handle: Handle, now: int, cause: Cause) -> Refusal | None:
    """Resign, or claim a dead end."""
    game = handle.room.table.game
    if game is None:
        return Refusal.GAME_NOT_STARTED
    if not game.running:
        return None
    if game.actor.seat != handle.speaks_for(game):
        return Refusal.NOT_YOUR_TURN
    if cause is Cause.CLAIMED and (game.vote or not game.dead_end):
        return Refusal.VOTE_IN_PROGRESS if game.vote else Refusal.NOT_A_DEAD_END
    play.put_out(handle.room, now, game.actor.seat, cause)
    return None


def hint(handle: Handle, now: int, turn_seq: int) -> Refusal | None:
    room, game = handle.room, running_game(handle)
    if isinstance(game, Refusal):
        return game
    if refusal := proposals.check_hint(game, handle.seat, turn_seq, now):
        return refusal
    if game.hint is None:
        word = room.wordbook.mind.hint(game.syllable, game.used)
        if word is None:
            return Refusal.NO_HINT
        room.commit(HintGiven(now, word.spelling))
    room.hub.herald.hint(room.audience[handle.seat], game)
    return None


def set_typing(handle: Handle, _now: int, typing: bool) -> None:
    room, game = handle.room, handle.room.table.running_game
    if game and game.actor.seat == handle.seat:
        others = {seat: each for seat, each in room.audience.items() if seat != handle.seat}
        room.hub.herald.typing(others, handle.seat, typing=typing)
