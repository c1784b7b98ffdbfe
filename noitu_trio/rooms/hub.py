"""The hub owns every room, and is where a code, a token or a match is looked up."""

import contextlib
import itertools
import re
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import Concatenate, TypeVar, cast

import structlog
import trio

from noitu_trio.bots import Level
from noitu_trio.rooms import seating, upkeep
from noitu_trio.rooms.actions import presence
from noitu_trio.rooms.fanout import Fanout
from noitu_trio.rooms.hall.cards import RoomCard, Visitor
from noitu_trio.rooms.hall.hall import Hall
from noitu_trio.rooms.handle import Answer, P, Pending
from noitu_trio.rooms.herald import Herald
from noitu_trio.rooms.limits import Door
from noitu_trio.rooms.outbox import Close, Gate
from noitu_trio.rooms.outside import Outside
from noitu_trio.rooms.room import Room
from noitu_trio.rooms.session import Session
from noitu_trio.rooms.terms import Terms
from noitu_trio.rooms.tokens import Player, Tokens, digest
from noitu_trio.rooms.wordbook import Wordbook
from noitu_trio.rules.events import RoomOpened
from noitu_trio.rules.refusals import Refusal
from noitu_trio.rules.table import Table
from noitu_trio.rules.values import WordFacts
from noitu_trio.storage import journal, profiles, reports
from noitu_trio.storage.backend import Backend, StoreError, Writer

CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 6

T = TypeVar("T")
Errand = Callable[[Session, Room], Refusal | None]
HallRequest = Callable[Concatenate[Hall, Visitor, P], Refusal | None]

log = structlog.get_logger()


def plain_code(typed: str) -> str:
    return re.sub(r"[\W_]", "", typed).upper()


class Hub:
    """A lone server's. In a cluster, a subclass also looks on the other nodes."""

    def __init__(
        self,
        terms: Terms,
        wordbook: Wordbook,
        store: tuple[Backend, Writer],
        herald: Herald,
        door: Door,
        outside: Outside,
    ) -> None:
        self.terms = terms
        self.wordbook = wordbook
        self.backend, self.writer = store
        self.journal = journal.Journal(self.writer)
        self.herald = herald
        self.door = door
        self.outside = outside
        self.gate = Gate(self.writer)
        self.fanout = Fanout()
        self.tokens = Tokens(outside)
        self.thinking_slot = trio.Lock()
        self.rooms: dict[int, Room] = {}
        self.sessions: dict[str, Session] = {}  # Those that have been greeted, by id.
        self.profiles_being_deleted: set[str] = set()
        self.draining = False
        self.stopped = False
        self.hall: Hall
        self.nursery: trio.Nursery
        self._by_code: dict[str, Room] = {}
        self._playing: set[Room] = set()
        self._quiet = trio.Event()
        self._refreshing = trio.Lock()
        self._room_numbers: Iterator[int]

    # Its life.

    async def run(self, task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED) -> None:
        """Restore the rooms in the journal, then own all rooms until cancelled."""
        async with trio.open_nursery() as services:
            services.start_soon(self.tokens.forget_lapsed)
            services.start_soon(self.fanout.run)
            self.wordbook = await self.wordbook.revised(self.backend)
            async with trio.open_nursery() as nursery:
                self.nursery, self.hall = nursery, Hall(self, nursery)
                await self._begin()
                nursery.start_soon(self.prepare, self.wordbook)
                task_status.started()
                try:
                    await trio.sleep_forever()
                finally:
                    self.stop()

    async def _begin(self) -> None:
        numbers = await self.backend.rooms()
        self._room_numbers = itertools.count(max(numbers, default=0) + 1)
        await self.restore(numbers)
        await upkeep.obey_orders(self)

    async def refresh(self) -> None:
        """Take up what operators have changed."""
        async with self._refreshing:
            if not self.stopped:
                await upkeep.obey_orders(self)
                await upkeep.revise_words(self)

    async def prepare(self, wordbook: Wordbook) -> None:
        await self.work_through(None for _ in wordbook.mind.prepare())

    async def work_through(self, steps: Generator[None, None, T]) -> T:
        """Take each of *steps* in its turn with the bots, and return what they come to."""
        try:
            while True:
                async with self.thinking_slot:
                    next(steps)
        except StopIteration as end:
            return cast("T", end.value)

    async def drain(self, timeout_ms: int) -> None:
        """Start nothing new, let games finish for a time, then send everyone away."""
        self.draining = True
        with trio.move_on_after(timeout_ms / 1000):
            if self._playing:
                await self._quiet.wait()
        self.stop()
        await self._hand_over()
        for session in list(self.sessions.values()):
            session.end(Close.STOPPING, Refusal.SERVER_RESTARTING)

    async def _hand_over(self) -> None:
        """Leave the rooms in the journal, for the next server."""

    def hurry(self) -> None:
        """Have a drain wait no longer."""
        self._quiet.set()

    def stop(self) -> None:
        """Change no room again, so that the next server finds each as its players last heard it."""
        self.stopped = True
        self.nursery.cancel_scope.cancel()

    def check_serving(self) -> Refusal | None:
        return Refusal.SERVER_RESTARTING if self.draining else None

    def check_online(self) -> Refusal | None:
        return None

    def check_store(self) -> Refusal | None:
        return self.check_online() or (Refusal.SERVER_FULL if self.writer.is_full() else None)

    def check_space(self) -> Refusal | None:
        return (
            Refusal.SERVER_FULL if len(self.rooms) >= self.terms.max_rooms else self.check_store()
        )

    # What may be anywhere in a cluster.

    def check_hosting(self) -> Refusal | None:
        """Refuse if two who meet in the hall could not have a room."""
        return self.check_serving() or self.check_space()

    def seek_room(self, session: Session, typed_code: str, errand: Errand) -> Answer:
        room = self.find_room(typed_code, session.now)
        return errand(session, room) if room else seating.miss(session)

    def seek_seat(self, session: Session, used: str, new_token: str) -> Answer:
        """Welcome *session*, to the seat of the token with the digest *used* if that has one."""
        returning = self.find_player(used, session.now)
        if returning and returning.handle:
            return self.seat_again(session, returning, used, new_token)
        return self.seat_nobody(session, used, new_token)

    def ask_hall(
        self, request: HallRequest[P], session: Session, /, *args: P.args, **kwargs: P.kwargs
    ) -> Answer:
        session.in_hall = True
        self.hall.invitations.catch_up(self.outside.now())
        return request(self.hall, session, *args, **kwargs)

    def meet(self, host: Session, guest: Visitor, *, start: bool) -> None:
        """Seat two who have no seat in a new room."""
        assert isinstance(guest, Session)
        guest.now = self.outside.now()
        if refusal := seating.enter(self.open_room(guest.now), host, guest, start=start):
            guest.refuse(refusal)

    def summon(self, guest: Session, code: str) -> Pending | None:
        guest.catch_up()
        if isinstance(answer := self.seek_room(guest, code, seating.sit), Refusal):
            guest.refuse(answer)
            return None
        return answer

    def show_room(self, code: str, card: RoomCard | None) -> None:
        self.hall.board.show_room(code, card)

    def delete_profile(self, profile_id: str) -> None:
        self.writer.write(None, *profiles.deleting(profile_id))
        self.profiles_being_deleted.add(profile_id)
        upkeep.unmask(self, profile_id)

    # Its own rooms.

    def find_room(self, typed_code: str, now: int) -> Room | None:
        room = self._by_code.get(plain_code(typed_code))
        if room:
            room.catch_up(now)
        return None if room is None or room.closed else room

    def find_player(self, token_digest: str, now: int) -> Player | None:
        player = self.tokens.find(token_digest, now)
        if player and player.handle:
            player.handle.catch_up(now)
        return self.tokens.find(token_digest, now)

    def seat_again(self, session: Session, returning: Player, used: str, new_token: str) -> Answer:
        # The used token stays until this Welcome is known to have arrived.
        name = returning.handle.name if returning.handle else ""
        handle = session.take_over(returning, (used, digest(new_token)))
        session.welcome_back(new_token, name)
        return handle.ask(presence.resume, session.now, session.outbox)

    def seat_nobody(self, session: Session, used: str, new_token: str) -> Refusal:
        known = self.tokens.find(used, session.now)
        if known and known.session:
            known.session.give_way()
        session.welcome(new_token)
        return Refusal.GAME_ALREADY_OVER if known else Refusal.SESSION_NOT_RESUMABLE

    def open_room(self, now: int, bot: Level | None = None, pin: str = "") -> Room:
        opened = RoomOpened(now, "" if bot or pin else self._unused_code(), bot, pin)
        number = next(self._room_numbers)
        self.journal.append(number, 0, opened)
        return self._add(Room(self, number, Table.open(opened), logged_events=1))

    def note_room(self, room: Room) -> None:
        """Hear that *room* has begun or ended a game, or that its lobby has changed."""
        public = room.table.options.public and not room.closed
        card = RoomCard.of(room.table, self.terms.turn_limit_ms) if public else None
        if card != room.card:
            room.card = card
            self.show_room(room.table.opened.code, card)
        if room.table.running_game and not room.closed:
            self._playing.add(room)
            return
        self._playing.discard(room)
        if self.draining and not self._playing:
            self._quiet.set()

    def remove(self, room: Room) -> None:
        del self.rooms[room.number]
        self._by_code.pop(room.table.opened.code, None)
        self.note_room(room)

    def report_voted(self, word: WordFacts, votes: int) -> None:
        async def report() -> None:
            with contextlib.suppress(StoreError):  # Whatever else writes will say so.
                if await reports.has_room(self.backend, word.key):
                    self.writer.write(None, *reports.reporting(word.key, word.spelling, votes))

        self.nursery.start_soon(report)

    def sweep_if_deleted(self, profile_id: str) -> None:
        async def sweep(being_deleted: bool) -> None:
            with contextlib.suppress(StoreError):
                if being_deleted or not await profiles.find(self.backend, profile_id):
                    self.writer.write(None, *profiles.deleting(profile_id))

        self.nursery.start_soon(sweep, profile_id in self.profiles_being_deleted)

    async def restore(self, numbers: Sequence[int]) -> None:
        """Run these rooms from their logs, with everyone away."""
        restored = await journal.restore(self.backend, numbers)
        if self.stopped:
            return
        now = self.outside.now()  # After the reading, so that it costs nobody any grace.
        for number, table, logged_events in restored:
            room = self._add(Room(self, number, table, logged_events))
            for seat in table.seats.values():
                table.drop(seat.id, now=now, grace_ms=self.terms.grace_ms)
                room.bind(seat.id, player := Player())
                self._claim_tokens(player, seat.tokens)
            self.note_room(room)
            if table.spent and not self.writer.failure:
                room.close()

    def writes_confirmed(self) -> None:
        self.profiles_being_deleted.clear()
        self.gate.release()

    async def writes_failed(self, numbers: list[int]) -> None:
        """Put these rooms back to what the journal has, which is all that anyone has heard."""
        self.profiles_being_deleted.clear()
        self.gate.discard()
        self.fanout.discard()
        for room in [self.rooms[number] for number in numbers if number in self.rooms]:
            for watch in room.gallery.watches:
                watch.outbox.link.close(Close.OUR_FAULT)
            for player in room.unseat().values():
                self.tokens.revoke(player)
                if player.session:
                    player.session.end(Close.OUR_FAULT, Refusal.BUSY)
        for number in [] if self.stopped else numbers:
            try:
                await self.restore([number])
            except StoreError as error:
                log.error("a room could not be read back", room=number, reason=str(error))

    def _claim_tokens(self, player: Player, digests: tuple[str, ...]) -> None:
        for token_digest in digests:
            # Someone whose leaving was never written is still here, and must come back to it.
            stray = self.tokens.find(token_digest, self.outside.now())
            if stray and stray.session:
                stray.session.end(Close.OUR_FAULT, Refusal.BUSY)
        self.tokens.assign(player, digests)

    def _add(self, room: Room) -> Room:
        self.rooms[room.number] = room
        if room.table.opened.code:
            self._by_code[room.table.opened.code] = room
        self.nursery.start_soon(room.run)
        return room

    def _is_taken(self, code: str) -> bool:
        return code in self._by_code

    def _unused_code(self) -> str:
        while True:
            code = "".join(self.outside.entropy.choices(CODE_ALPHABET, k=CODE_LENGTH))
            if not self._is_taken(code):
                return code
