"""The hub owns every room, and is where a code, a token or a match is looked up."""

import itertools
import re
from typing import TYPE_CHECKING

import attrs
import structlog
import trio

from noitu_trio.bots import Level
from noitu_trio.rooms.handle import Handle
from noitu_trio.rooms.herald import Herald
from noitu_trio.rooms.outbox import Close, Gate
from noitu_trio.rooms.outside import Outside
from noitu_trio.rooms.room import Room
from noitu_trio.rooms.tokens import Player, Tokens
from noitu_trio.rooms.wordbook import Wordbook
from noitu_trio.rules.events import Event, RoomOpened
from noitu_trio.rules.refusals import Refusal
from noitu_trio.rules.table import Table
from noitu_trio.storage.database import StoreError, damage
from noitu_trio.storage.store import Store

if TYPE_CHECKING:
    from noitu_trio.rooms.session import Session

CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 6

log = structlog.get_logger()


@attrs.frozen(kw_only=True)
class Terms:
    turn_limit_ms: int
    grace_ms: int
    max_rooms: int


class Hub:
    def __init__(
        self, terms: Terms, wordbook: Wordbook, store: Store, herald: Herald, outside: Outside
    ) -> None:
        self.terms = terms
        self.wordbook = wordbook
        self.store = store
        self.herald = herald
        self.outside = outside
        self.gate = Gate(store.writer)
        self.tokens = Tokens(outside)
        self.thinking_slot = trio.Lock()
        self.rooms: dict[int, Room] = {}
        self.sessions: dict[Session, None] = {}  # Those that have been greeted, in order.
        self.waiting: Session | None = None  # The quick-match queue: a second one makes a pair.
        self.draining = False
        self.stopped = False
        self._by_code: dict[str, Room] = {}
        self._playing: set[Room] = set()
        self._quiet = trio.Event()
        self._room_numbers = itertools.count(1)
        self._nursery: trio.Nursery

    async def run(self, task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED) -> None:
        """Restore the rooms in the journal, then own all rooms until cancelled."""
        async with trio.open_nursery() as services:
            services.start_soon(self.store.writer.run, self, self.outside.background)
            services.start_soon(self.tokens.forget_lapsed)
            async with trio.open_nursery() as self._nursery:
                tables = [(number, self._rebuild(events)) for number, events in self.store.logs()]
                self._room_numbers = itertools.count(tables[-1][0] + 1 if tables else 1)
                now = self.outside.now()  # After the reading, so that it costs nobody any grace.
                for number, (table, logged_events) in tables:
                    self._restore(number, table, logged_events, now)
                task_status.started()
                try:
                    await trio.sleep_forever()
                finally:
                    self.stop()

    async def drain(self, timeout_ms: int) -> None:
        """Start nothing new, let games finish for a time, then send everyone away."""
        self.draining = True
        with trio.move_on_after(timeout_ms / 1000):
            if self._playing:
                await self._quiet.wait()
        self.stop()
        for session in list(self.sessions):
            session.end(Close.STOPPING, Refusal.SERVER_RESTARTING)

    def hurry(self) -> None:
        """Have a drain wait no longer."""
        self._quiet.set()

    def stop(self) -> None:
        """Change no room again, so that the next server finds each as its players last heard it."""
        self.stopped = True
        self._nursery.cancel_scope.cancel()

    def check_serving(self) -> Refusal | None:
        return Refusal.SERVER_RESTARTING if self.draining else None

    def check_store(self) -> Refusal | None:
        return Refusal.SERVER_FULL if self.store.is_full() else None

    def check_space(self) -> Refusal | None:
        return (
            Refusal.SERVER_FULL if len(self.rooms) >= self.terms.max_rooms else self.check_store()
        )

    def find_room(self, typed_code: str, now: int) -> Room | None:
        room = self._by_code.get(re.sub(r"[\W_]", "", typed_code).upper())
        if room:
            room.catch_up(now)
        return None if room is None or room.closed else room

    def find_player(self, token_digest: str, now: int) -> Player | None:
        player = self.tokens.find(token_digest, now)
        if player and player.handle:
            player.handle.room.catch_up(now)
        return self.tokens.find(token_digest, now)

    def open_room(self, now: int, bot: Level | None = None) -> Room:
        opened = RoomOpened(now, "" if bot else self._unused_code(), bot)
        number = next(self._room_numbers)
        self.store.append(number, 0, opened)
        return self._add(Room(self, number, Table.open(opened), logged_events=1))

    def note_game(self, room: Room) -> None:
        """Hear that *room* has begun or ended a game."""
        if room.table.running_game and not room.closed:
            self._playing.add(room)
            return
        self._playing.discard(room)
        if self.draining and not self._playing:
            self._quiet.set()

    def remove(self, room: Room) -> None:
        del self.rooms[room.number]
        self._by_code.pop(room.table.opened.code, None)
        self.note_game(room)

    def writes_confirmed(self) -> None:
        self.gate.release()

    def writes_failed(self, rooms: list[int]) -> None:
        """Put *rooms* back to what the journal has, which is all that anyone has heard."""
        self.gate.discard()
        for number in rooms:
            if number in self.rooms:
                self.rooms[number].forget()
        if self.stopped:
            return
        for number in rooms:
            try:
                for _, events in self.store.logs(number):
                    self._restore(number, *self._rebuild(events), self.outside.now())
            except StoreError as error:
                log.error("a room could not be read back", room=number, reason=str(error))

    def _rebuild(self, events: list[Event]) -> tuple[Table, int]:
        try:
            return Table.restore(events), len(events)
        except (AssertionError, LookupError, StopIteration):
            raise damage(self.store.path, "a room's log is out of order") from None

    def _restore(self, number: int, table: Table, logged_events: int, now: int) -> None:
        room = self._add(Room(self, number, table, logged_events))
        for seat in table.seats.values():
            table.drop(seat.id, now=now, grace_ms=self.terms.grace_ms)
            player = Player()
            Handle(room, seat.id).bind(player)
            for token_digest in seat.tokens:
                # Someone whose leaving was never written is still here, and must come back to it.
                stray = self.tokens.find(token_digest, now)
                if stray and stray.session:
                    stray.session.end(Close.OUR_FAULT, Refusal.BUSY)
            self.tokens.assign(player, seat.tokens)
        self.note_game(room)
        if table.spent and not self.store.writer.failure:
            room.close()

    def _add(self, room: Room) -> Room:
        self.rooms[room.number] = room
        if room.table.opened.code:
            self._by_code[room.table.opened.code] = room
        self._nursery.start_soon(room.run)
        return room

    def _unused_code(self) -> str:
        while True:
            code = "".join(self.outside.entropy.choices(CODE_ALPHABET, k=CODE_LENGTH))
            if code not in self._by_code:
                return code
