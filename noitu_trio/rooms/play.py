"""What a room does, and says, as its game goes on."""

import itertools
import random
from typing import TYPE_CHECKING

from noitu_trio.bots import Level
from noitu_trio.lexicon import Word
from noitu_trio.rooms import drawing, voting
from noitu_trio.rules.contestants import BOT_NAME, BOT_SEAT
from noitu_trio.rules.events import ClockRestarted, GameBegan, LifeLost, WentOut, WordPlayed
from noitu_trio.rules.judge import facts_of, is_playable, leaves_dead_end
from noitu_trio.rules.table import SEAT_IDS
from noitu_trio.rules.values import Cause, Entrant, Outcome, WordFacts

if TYPE_CHECKING:
    from noitu_trio.rooms.room import Room

MAX_SUGGESTIONS = 3
_SEED_BITS = 53  # As many as JSON's readers can hold.


def begin_game(room: "Room", now: int, device_names: list[str] | None = None) -> None:
    hub, table, rules = room.hub, room.table, room.table.options.rules
    seed = hub.outside.entropy.getrandbits(_SEED_BITS)
    rng = random.Random(seed)
    entrants = [Entrant(seat.id, seat.name, seat.look) for seat in table.seats.values()]
    leader = rng.randrange(len(entrants))
    if device_names:
        entrants = list(map(Entrant, SEAT_IDS, device_names))
    level = Level(table.opened.bot) if table.opened.bot else None
    if level:
        entrants.append(Entrant(BOT_SEAT, BOT_NAME))
    room.wordbook = hub.wordbook
    began = GameBegan(
        at=now,
        game_id=hub.outside.secret(),
        seed=seed,
        dictionary=room.wordbook.lexicon.version,
        turn_limit_ms=rules.turn_limit_ms or hub.terms.turn_limit_ms,
        bot=level,
        entrants=(*entrants[leader:], *entrants[:leader]),
        turn_seq=table.game.turn_seq + 1 if table.game else 1,
        opening=drawing.first_opening(room.wordbook, rng, level, rules),
        rules=rules,
        one_device=bool(device_names),
    )
    room.commit(began)
    hub.herald.game_started(room.audience, room.game, room.wordbook.lexicon)


def play_word(room: "Room", now: int, typed: str, word: WordFacts) -> None:
    game = room.game
    room.commit(WordPlayed(now, game.actor.seat, typed, word))
    room.tell_turn(game.chain[-1])


def put_out(room: "Room", now: int, seat: str, cause: Cause) -> None:
    """Take a player out or, if they only failed to answer and have a life to spare, take that."""
    game, herald = room.game, room.hub.herald
    voting.void(room, now)
    spared = cause in {Cause.CLOCK, Cause.CLAIMED} and game.actor.lives > 1
    if spared and (opening := _fresh_opening(room)):
        room.commit(LifeLost(now, seat, cause, opening))
        room.tell_turn(game.chain[-1])
        return
    handed_on = seat == game.actor.seat and game.dead_end and len(game.living) > 2
    opening = _fresh_opening(room) if handed_on and game.began.rules.lives > 1 else None
    lexicon = room.wordbook.lexicon
    offered = lexicon.offers(game.syllable, game.used)
    answers = (word for word in offered if is_playable(game, lexicon, word))
    suggestions = [word.spelling for word in itertools.islice(answers, MAX_SUGGESTIONS)]
    already_out = len(game.fallen)
    room.commit(WentOut(now, seat, cause, opening))
    for loser in game.fallen[already_out:]:
        herald.eliminated(room.audience, game, loser, suggestions)
    if game.running:
        room.tell_turn(game.chain[-1] if opening else None)
    else:
        herald.game_over(room.audience, game)
        room.state_changed = True


def move_for_bot(room: "Room", now: int, word: Word | None) -> None:
    game = room.game
    at = min(now, game.deadline - 1)  # A stalled server is not the bot's fault.
    if word:
        facts = facts_of(word, room.wordbook.lexicon, game.used, game.began.rules)
        play_word(room, at, word.spelling, facts)
    else:
        put_out(room, at, BOT_SEAT, Cause.CLAIMED if game.dead_end else Cause.RESIGNED)


def restart_clock(room: "Room", now: int) -> None:
    game, lexicon = room.game, room.wordbook.lexicon
    dead_end = leaves_dead_end(game.last_word, lexicon, game.used, game.began.rules)
    vote = game.vote
    room.commit(ClockRestarted(now, lexicon.version, dead_end))
    if vote:
        room.hub.herald.vote(room.audience, vote, Outcome.VOID)
    room.tell_turn()  # To watchers, since no seat is back yet.


def _fresh_opening(room: "Room") -> WordFacts | None:
    game = room.game
    rng = random.Random(f"{game.began.seed}:{game.turn_seq}")
    return drawing.fresh_opening(room.wordbook, rng, game.used, game.began.rules)
