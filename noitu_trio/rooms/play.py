"""What a room does, and says, as its game goes on."""

import itertools
import random
from typing import TYPE_CHECKING

from noitu_trio.lexicon import Word
from noitu_trio.rules.events import (
    Cause,
    ClockRestarted,
    Entrant,
    GameBegan,
    WentOut,
    WordFacts,
    WordPlayed,
)
from noitu_trio.rules.game import BOT_NAME, BOT_SEAT, Game
from noitu_trio.rules.judge import facts_of

if TYPE_CHECKING:
    from noitu_trio.rooms.room import Room

MAX_SUGGESTIONS = 3
_SEED_BITS = 53  # As many as JSON's readers can hold.


def _game(room: "Room") -> Game:
    assert room.table.game is not None
    return room.table.game


def begin_game(room: "Room", now: int) -> None:
    hub, table = room.hub, room.table
    seed = hub.outside.entropy.getrandbits(_SEED_BITS)
    rng = random.Random(seed)
    entrants = [Entrant(seat.id, seat.name) for seat in table.seats.values()]
    leader = rng.randrange(len(entrants))
    if table.opened.bot:
        entrants.append(Entrant(BOT_SEAT, BOT_NAME))
    room.lexicon = hub.wordbook.lexicon
    began = GameBegan(
        at=now,
        game_id=hub.outside.secret(),
        seed=seed,
        dictionary=room.lexicon.version,
        turn_limit_ms=hub.terms.turn_limit_ms,
        bot=table.opened.bot,
        entrants=(*entrants[leader:], *entrants[:leader]),
        turn_seq=table.game.turn_seq + 1 if table.game else 1,
        opening=facts_of(hub.wordbook.openings.draw(rng), room.lexicon, ()),
    )
    room.commit(began)
    hub.herald.game_started(room.audience, _game(room), room.lexicon)


def play_word(room: "Room", now: int, typed: str, word: WordFacts) -> None:
    game = _game(room)
    room.commit(WordPlayed(now, game.actor.seat, typed, word))
    room.hub.herald.turn(room.audience, game, room.lexicon, game.moves[-1])


def put_out(room: "Room", now: int, seat: str, cause: Cause) -> None:
    game, herald = _game(room), room.hub.herald
    already_out = len(game.fallen)
    room.commit(WentOut(now, seat, cause))
    answers = itertools.islice(room.lexicon.unused(game.syllable, game.used), MAX_SUGGESTIONS)
    suggestions = [word.spelling for word in answers]
    for loser in game.fallen[already_out:]:
        herald.eliminated(room.audience, loser, suggestions)
    if game.running:
        herald.turn(room.audience, game, room.lexicon, None)
    else:
        herald.game_over(room.audience, game)
        room.state_changed = True


def move_for_bot(room: "Room", now: int, word: Word | None) -> None:
    game = _game(room)
    at = min(now, game.deadline - 1)  # A stalled server is not the bot's fault.
    if word:
        play_word(room, at, word.spelling, facts_of(word, room.lexicon, game.used))
    else:
        put_out(room, at, BOT_SEAT, Cause.CLAIMED if game.dead_end else Cause.RESIGNED)


def restart_clock(room: "Room", now: int) -> None:
    game = _game(room)
    dead_end = next(room.lexicon.unused(game.syllable, game.used), None) is None
    room.commit(ClockRestarted(now, room.lexicon.version, dead_end))
