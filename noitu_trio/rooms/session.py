"""One connection's requests, and the checks that come before a room sees them.

A request returns the refusal that its sender should hear, if any.
"""

from noitu_trio.bots import Level
from noitu_trio.lexicon.spelling import word_key
from noitu_trio.lexicon.text import clean_chat, clean_nickname, clean_word
from noitu_trio.rooms import limits
from noitu_trio.rooms.handle import Handle
from noitu_trio.rooms.hub import Hub
from noitu_trio.rooms.limits import Address, Bucket
from noitu_trio.rooms.outbox import Close, Link, Outbox
from noitu_trio.rooms.room import Room
from noitu_trio.rooms.tokens import Player, digest
from noitu_trio.rules import lobby
from noitu_trio.rules.events import Cause
from noitu_trio.rules.refusals import Refusal

MAX_REPORTS = 20  # Distinct words, for one connection.


class Session:
    def __init__(self, hub: Hub, link: Link, address: Address) -> None:
        self.greeted = False
        self.ended = False
        self._hub = hub
        self._outbox = Outbox(link, hub.gate)
        self._address = address
        self._player = Player()
        self._name = ""
        self._now = 0  # When the present message arrived: its timers and its rule share one time.
        self._welcome_arrived = False
        self._reported: tuple[str, ...] = ()
        self._frames = Bucket(limits.FRAMES)
        self._actions = Bucket(limits.ACTIONS)
        self._chat = Bucket(limits.CHAT)
        self._rooms = Bucket(limits.ROOMS)
        self._failed_joins = Bucket(limits.FAILED_JOINS)

    # The connection.

    def admit_message(self) -> bool:
        """Begin on a message, after the timers that are due. Return whether to serve it."""
        if self._hub.stopped:
            self.end(Close.STOPPING, Refusal.SERVER_RESTARTING)
        self._now = self._hub.outside.now()
        if self._player.handle and not self.ended:
            self._player.handle.room.catch_up(self._now)
        if not self._frames.take(self._now):
            self.end(Close.BREACH, Refusal.TOO_FAST)
        if self._welcome_arrived and not self.ended:
            self._welcome_arrived = False
            self._set_tokens(self._player.tokens[-1:])
        return not self.ended

    def refuse(self, refusal: Refusal) -> None:
        if not self.ended:
            self._hub.herald.error(self._outbox, refusal)

    def end(self, why: Close, notice: Refusal | None = None) -> None:
        """Close the connection from this side."""
        if self.ended:
            return
        if notice:
            self.refuse(notice)
        self._outbox.close(why)
        self.drop()

    def drop(self) -> None:
        """Note that the connection is gone. Its seat and token last for the grace window."""
        hub, player, now = self._hub, self._player, self._hub.outside.now()
        if not self._detach() or hub.stopped:
            return
        if player.handle:
            player.handle.room.catch_up(now)
        player.session = None
        if player.handle:
            player.handle.drop(now)
        elif player.tokens:
            hub.tokens.lapse(player, now + hub.terms.grace_ms)

    def give_way(self) -> None:
        """Close, because another connection has shown this one's token."""
        if self._player.handle:
            self._outbox.close(Close.REPLACED)
            self._detach()  # With no drop, so that the table never sees the seat offline.
        else:
            self.end(Close.REPLACED)

    def hello(self, nickname: str, token: str) -> None:
        hub, used = self._hub, digest(token)
        returning = hub.find_player(used, self._now) if token else None
        handle = returning and returning.handle
        if returning and returning.session:
            returning.session.give_way()
        if returning and handle:
            self._player = returning
        self._player.session, self.greeted = self, True
        hub.sessions[self] = None
        self._name = handle.name if handle else clean_nickname(nickname) or lobby.DEFAULT_NAME
        new_token = hub.outside.secret()
        # The used token stays until this Welcome is known to have arrived.
        self._set_tokens((used, digest(new_token)) if handle else (digest(new_token),))
        hub.herald.welcome(self._outbox, hub.outside.secret(), new_token, self._name)
        if handle:
            self._outbox.ping(self._note_welcome_arrived)
            handle.resume(self._now, self._outbox)
        elif token:
            self.refuse(Refusal.GAME_ALREADY_OVER if returning else Refusal.SESSION_NOT_RESUMABLE)

    def ping(self, client_time_ms: int) -> None:
        self._hub.herald.pong(self._outbox, client_time_ms, self._now)

    # Finding a seat.

    def start_bot_game(self, level: Level | None) -> Refusal | None:
        refusal = self._check_free() or self._charge_room()
        if refusal or level is None:
            return refusal or Refusal.UNKNOWN_DIFFICULTY
        return self._open_room(level)

    def create_room(self) -> Refusal | None:
        return self._check_free() or self._charge_room() or self._open_room(None)

    def join_room(self, code: str) -> Refusal | None:
        if refusal := self._check_free():
            return refusal
        buckets = (self._failed_joins, self._address.failed_joins)
        # An empty bucket refuses right codes too, or guessing would be free.
        if not all(bucket.has_token(self._now) for bucket in buckets):
            return Refusal.TOO_MANY_ATTEMPTS
        room = self._hub.find_room(code, self._now)
        if room is None:
            for bucket in buckets:
                bucket.take(self._now)
            return Refusal.ROOM_NOT_FOUND
        if self._player.handle and self._player.handle.room is room:
            return Refusal.CANNOT_JOIN_OWN_ROOM
        return lobby.check_join(room.table) or self._stand_up() or self._enter(room)

    def quick_match(self) -> Refusal | None:
        hub, waiting = self._hub, self._hub.waiting
        refusal = (
            self._check_free()
            or (Refusal.ALREADY_IN_A_ROOM if self._player.handle else None)
            or self._charge_room()
            or hub.check_serving()
            or (Refusal.ALREADY_QUEUED if waiting is self else None)
            or hub.check_space()
        )
        if refusal:
            return refusal
        if waiting is None:
            hub.waiting = self
            hub.herald.queued(self._outbox, queued=True)
            return None
        waiting.cancel_quick_match()
        self.cancel_quick_match()
        handle = Handle.to_free_seat(hub.open_room(self._now))
        return handle.enter(self._now, waiting.as_newcomer(), self.as_newcomer(), start=True)

    def cancel_quick_match(self) -> None:
        self._leave_queue()
        self._hub.herald.queued(self._outbox, queued=False)

    def as_newcomer(self) -> tuple[Player, Outbox, str]:
        return self._player, self._outbox, self._name

    # In a room.

    def set_ready(self, ready: bool) -> Refusal | None:
        seat = self._lobby_seat(self._actions)
        return seat if isinstance(seat, Refusal) else seat.set_ready(self._now, ready)

    def start_game(self) -> Refusal | None:
        seat = self._lobby_seat(self._actions)
        return seat if isinstance(seat, Refusal) else seat.start_game(self._now)

    def kick_player(self, target: str) -> Refusal | None:
        seat = self._lobby_seat(self._actions)
        return seat if isinstance(seat, Refusal) else seat.kick(self._now, target)

    def leave_room(self) -> Refusal | None:
        seat = self._lobby_seat(self._actions)
        return seat if isinstance(seat, Refusal) else seat.leave(self._now)

    def send_chat(self, typed: str) -> Refusal | None:
        seat = self._lobby_seat(self._chat)
        if isinstance(seat, Refusal):
            return seat
        text = clean_chat(typed)
        return seat.say(self._now, text) if text else None

    def submit_word(self, typed: str, turn_seq: int) -> Refusal | None:
        seat = self._game_seat()
        if isinstance(seat, Refusal):
            return seat
        return seat.submit(self._now, clean_word(typed), turn_seq)

    def give_up(self, cause: Cause) -> Refusal | None:
        seat = self._game_seat()
        return seat if isinstance(seat, Refusal) else seat.give_up(self._now, cause)

    def report_word(self, typed: str) -> Refusal | None:
        if not self._chat.take(self._now):
            return Refusal.TOO_FAST
        word = clean_word(typed.lower())
        key = word_key(word)
        if " " not in key:
            return Refusal.WORD_REPORT_REFUSED
        if key not in self._reported:
            at_limit = len(self._reported) == MAX_REPORTS
            if at_limit or not self._hub.store.report(key, word, self._now):
                return Refusal.WORD_REPORT_LIMIT
            self._reported += (key,)
        self._hub.herald.word_reported(self._outbox, word)
        return None

    def _detach(self) -> bool:
        """Stop serving this connection. Return False if that had happened already."""
        was_serving, self.ended = not self.ended, True
        self._hub.sessions.pop(self, None)
        self._leave_queue()
        return was_serving

    def _note_welcome_arrived(self) -> None:
        self._welcome_arrived = True

    def _set_tokens(self, digests: tuple[str, ...]) -> None:
        self._hub.tokens.assign(self._player, digests)
        if self._player.handle:
            self._player.handle.record_tokens(self._now, digests)

    def _check_free(self) -> Refusal | None:
        handle = self._player.handle
        return Refusal.ALREADY_IN_A_GAME if handle and handle.in_game else None

    def _charge_room(self) -> Refusal | None:
        allowed = self._rooms.take(self._now) and self._address.rooms.take(self._now)
        return None if allowed else Refusal.TOO_MANY_ROOMS

    def _open_room(self, bot: Level | None) -> Refusal | None:
        hub = self._hub
        if refusal := hub.check_serving() or hub.check_space() or self._stand_up():
            return refusal
        return self._enter(hub.open_room(self._now, bot), start=bot is not None)

    def _enter(self, room: Room, *, start: bool = False) -> Refusal | None:
        return Handle.to_free_seat(room).enter(self._now, self.as_newcomer(), start=start)

    def _stand_up(self) -> Refusal | None:
        self._leave_queue()
        handle = self._player.handle
        return handle.leave(self._now, for_another_room=True) if handle else None

    def _leave_queue(self) -> None:
        if self._hub.waiting is self:
            self._hub.waiting = None

    def _lobby_seat(self, bucket: Bucket) -> Handle | Refusal:
        if not bucket.take(self._now):
            return Refusal.TOO_FAST
        handle = self._player.handle
        return handle if handle and not handle.against_bot else Refusal.NOT_IN_A_ROOM

    def _game_seat(self) -> Handle | Refusal:
        if not self._actions.take(self._now):
            return Refusal.TOO_FAST
        return self._player.handle or Refusal.NOT_IN_A_GAME
