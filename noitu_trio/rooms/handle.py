"""A player's hold on a seat: the only way that a session reaches a room.

Each method is one whole event. It returns the refusal that its sender should hear, if any, and
expects that the room has caught up to *now*.
"""

import functools
from collections.abc import Callable
from typing import Concatenate, ParamSpec, Self

import attrs

from noitu_trio.lexicon.spelling import word_key
from noitu_trio.rooms import play
from noitu_trio.rooms.outbox import Outbox
from noitu_trio.rooms.room import Room
from noitu_trio.rooms.tokens import Player
from noitu_trio.rules import lobby
from noitu_trio.rules.events import Cause, LineSaid, ReadySet, SeatTaken, TokensChanged
from noitu_trio.rules.judge import judge_turn, judge_word
from noitu_trio.rules.refusals import Refusal, Rejection

P = ParamSpec("P")
Request = Callable[Concatenate["Handle", P], Refusal | None]


def _event(failure: Refusal = Refusal.BUSY) -> Callable[[Request[P]], Request[P]]:
    """Settle the room after the method, and have a bug in either end that room alone."""

    def decorate(method: Request[P]) -> Request[P]:
        @functools.wraps(method)
        def contained(handle: "Handle", /, *args: P.args, **kwargs: P.kwargs) -> Refusal | None:
            if handle.room.closed:
                return failure
            try:
                refusal = method(handle, *args, **kwargs)
                handle.room.settle()
            except Exception:  # noqa: BLE001 (`crash` logs it)
                handle.room.crash(failure)
                return failure
            return refusal

        return contained

    return decorate


@attrs.frozen(eq=False)
class Handle:
    room: Room
    seat: str

    @classmethod
    def to_free_seat(cls, room: Room) -> Self:
        return cls(room, lobby.free_seat(room.table))

    @property
    def name(self) -> str:
        return self.room.table.seats[self.seat].name

    @property
    def in_game(self) -> bool:
        return self.room.table.running_game is not None

    @property
    def against_bot(self) -> bool:
        return self.room.table.opened.bot is not None

    def bind(self, player: Player) -> None:
        player.handle = self
        self.room.players[self.seat] = player

    @_event(Refusal.ROOM_START_FAILED)
    def enter(self, now: int, *newcomers: tuple[Player, Outbox, str], start: bool = False) -> None:
        """Seat *newcomers*, each with their nickname, from this seat on."""
        room = self.room
        for player, outbox, nickname in newcomers:
            handle = self.to_free_seat(room)
            handle.bind(player)
            room.audience[handle.seat] = outbox
            name = lobby.distinct_name(room.table, nickname)
            room.commit(SeatTaken(now, handle.seat, name, player.tokens))
            self._tell_chat(handle.seat)
        room.tell_state()
        if start:
            play.begin_game(room, now)

    @_event()
    def drop(self, now: int) -> None:
        del self.room.audience[self.seat]
        self.room.table.drop(self.seat, now=now, grace_ms=self.room.hub.terms.grace_ms)
        self.room.state_changed = True

    @_event()
    def record_tokens(self, now: int, digests: tuple[str, ...]) -> None:
        self.room.commit(TokensChanged(now, self.seat, digests))

    @_event()
    def resume(self, now: int, outbox: Outbox) -> None:
        room, table, herald = self.room, self.room.table, self.room.hub.herald
        room.audience[self.seat] = outbox
        table.resume(self.seat, now=now)
        if table.paused:
            play.restart_clock(room, now)
        self._tell_chat(self.seat)
        if table.running_game:
            herald.replay(outbox, self.seat, table.running_game, room.lexicon)
        room.tell_state()
        if table.game and table.game.winner and table.seats[self.seat].played:
            herald.game_over({self.seat: outbox}, table.game)

    @_event()
    def set_ready(self, now: int, ready: bool) -> Refusal | None:
        if refusal := lobby.check_ready(self.room.table, self.seat):
            return refusal
        self.room.commit(ReadySet(now, self.seat, ready))
        self.room.state_changed = True
        return None

    @_event(Refusal.GAME_START_FAILED)
    def start_game(self, now: int) -> Refusal | None:
        table, hub = self.room.table, self.room.hub
        refusal = (
            lobby.check_owner(table, self.seat)
            or hub.check_serving()
            or lobby.check_guests(table)
            or hub.check_store()
        )
        if not refusal:
            play.begin_game(self.room, now)
        return refusal

    @_event()
    def kick(self, now: int, target: str) -> Refusal | None:
        room = self.room
        refusal = lobby.check_owner(room.table, self.seat) or lobby.check_kick(room.table, target)
        if refusal:
            return refusal
        outbox = room.audience.get(target)
        room.vacate(now, target)
        if outbox:
            room.hub.herald.error(outbox, Refusal.KICKED)
        return None

    @_event()
    def leave(self, now: int, *, for_another_room: bool = False) -> Refusal | None:
        refusal = None if for_another_room else lobby.check_leave(self.room.table, self.seat)
        if not refusal:
            self.room.vacate(now, self.seat)
        return refusal

    @_event()
    def say(self, now: int, text: str) -> None:
        self.room.commit(LineSaid(now, self.seat, text))
        self.room.hub.herald.chat_line(self.room.audience, self.room.table.chat[-1])

    @_event()
    def submit(self, now: int, typed: str, turn_seq: int) -> Refusal | None:
        room, game = self.room, self.room.table.game
        if game is None:
            return Refusal.GAME_NOT_STARTED
        key = word_key(typed)
        verdict = judge_turn(game, room.table.seats[self.seat], turn_seq) or judge_word(
            game, room.lexicon, key
        )
        if not isinstance(verdict, Rejection):
            play.play_word(room, now, typed, verdict)
            return None
        unknown = verdict is Rejection.NOT_IN_DICTIONARY
        meant = room.lexicon.suggestion(key, game.syllable, game.used) if unknown else None
        room.hub.herald.rejected(
            room.audience[self.seat], verdict, typed, game.turn_seq, meant.spelling if meant else ""
        )
        return None

    @_event()
    def give_up(self, now: int, cause: Cause) -> Refusal | None:
        """Resign, or claim a dead end."""
        game = self.room.table.game
        if game is None:
            return Refusal.GAME_NOT_STARTED
        if not game.running:
            return None
        if game.actor.seat != self.seat:
            return Refusal.NOT_YOUR_TURN
        if cause is Cause.CLAIMED and not game.dead_end:
            return Refusal.NOT_A_DEAD_END
        play.put_out(self.room, now, self.seat, cause)
        return None

    def _tell_chat(self, seat: str) -> None:
        if not self.against_bot:
            listener = {seat: self.room.audience[seat]}
            self.room.hub.herald.chat_history(listener, self.room.table)
