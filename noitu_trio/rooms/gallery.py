"""A room's watchers, who are one listener to it and all hear the same."""

from typing import TYPE_CHECKING

import attrs

from noitu_trio.rooms.fanout import Send
from noitu_trio.rooms.outbox import Outbox
from noitu_trio.rules.refusals import Refusal

if TYPE_CHECKING:
    from noitu_trio.rooms.room import Room

MAX_WATCHERS = 1_000
HEADCOUNT_EVERY_MS = 1_000
GALLERY = ""  # Its place among the seats of an audience.


@attrs.define(eq=False)
class Watch:
    gallery: "Gallery"
    outbox: Outbox
    stopped: bool = False

    @property
    def code(self) -> str:
        return self.gallery.room.table.opened.code

    @property
    def live(self) -> bool:
        return self in self.gallery.watches

    def catch_up(self, now: int) -> None:
        self.gallery.room.catch_up(now)

    def stop(self) -> None:
        self.stopped = True
        self.gallery.release(self)


class Gallery:
    __slots__ = ("headcount_due", "room", "watches")

    def __init__(self, room: "Room") -> None:
        self.watches: dict[Watch, None] = {}
        self.headcount_due: int | None = None  # When the seats are next told how many watch.
        self.room = room

    def check_admission(self) -> Refusal | None:
        if not self.room.table.options.allow_watchers:
            return Refusal.WATCHING_OFF
        return Refusal.TOO_MANY_WATCHERS if len(self.watches) >= MAX_WATCHERS else None

    def admit(self, outbox: Outbox) -> Watch:
        room, watch = self.room, Watch(self, outbox)
        self.watches[watch] = None
        room.audience[GALLERY] = self
        self._note_headcount()
        room.hub.herald.room_state({GALLERY: outbox}, room.table, room.hub.terms, len(self.watches))
        if game := room.table.running_game:
            room.hub.herald.replay(outbox, GALLERY, game, room.wordbook.lexicon)
        return watch

    def release(self, watch: Watch) -> None:
        if watch.live:
            del self.watches[watch]
            if not self.watches:
                del self.room.audience[GALLERY]
            self._note_headcount()

    def dismiss(self, notice: Refusal) -> None:
        if self.watches:
            self.room.hub.herald.error(self, notice)
            self.watches = {}
            del self.room.audience[GALLERY]

    def send(self, message: bytes) -> None:
        self._post(Outbox.send, message)

    def send_extra(self, message: bytes) -> None:
        self._post(Outbox.send_extra, message)

    def send_passing(self, message: bytes) -> None:
        self._post(Outbox.send_passing, message)

    def _post(self, send: Send, message: bytes) -> None:
        batch = ((watch.outbox, message) for watch in list(self.watches) if not watch.stopped)
        self.room.hub.fanout.post(send, batch)

    def _note_headcount(self) -> None:
        room = self.room
        if self.headcount_due is None and not room.hub.stopped:
            self.headcount_due = room.hub.outside.now() + HEADCOUNT_EVERY_MS
            room.arm()
