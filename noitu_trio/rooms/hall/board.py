"""The hall's listings, and the pages of them that people are looking at."""

import bisect
import itertools
from operator import attrgetter

import attrs
import trio

from noitu_trio.rooms.fanout import Batch, Fanout
from noitu_trio.rooms.hall.cards import RoomCard, Visitor
from noitu_trio.rooms.herald import Herald
from noitu_trio.rooms.outbox import Outbox
from noitu_trio.rooms.outside import Outside

ROOMS_PER_PAGE = 10
PLAYERS_PER_PAGE = 20
PUBLISH_EVERY_MS = 1_000
_TICK_LAG_S = 0.0005  # Between two milliseconds, so that a tick has no tie with a timer.
_AGE = attrgetter("opened_at", "code")


@attrs.define
class _Reader:
    page: int
    last_sent: bytes


class Board:
    def __init__(self, herald: Herald, fanout: Fanout, outside: Outside) -> None:
        self.listed: dict[Visitor, int] = {}  # Each with its turn in the order of listing.
        self.idle: dict[str, Visitor] = {}  # Those of them who hold no seat, by id.
        self.readers: dict[Visitor, _Reader] = {}
        self._herald = herald
        self._fanout = fanout
        self._outside = outside
        self._turns = itertools.count()
        self._cards: dict[str, RoomCard] = {}
        self._rooms_in_order: list[RoomCard] = []
        self._idle_in_order: list[Visitor] = []
        self._changed = trio.Event()

    def show_room(self, code: str, card: RoomCard | None) -> None:
        rooms = self._rooms_in_order
        if old := self._cards.pop(code, None):
            del rooms[bisect.bisect_left(rooms, _AGE(old), key=_AGE)]
        if card:
            self._cards[code] = card
            bisect.insort(rooms, card, key=_AGE)
        self._changed.set()

    def show_player(self, visitor: Visitor, *, listed: bool) -> None:
        players, turn_of = self._idle_in_order, self.listed.__getitem__
        if self.idle.pop(visitor.id, None):
            del players[bisect.bisect_left(players, turn_of(visitor), key=turn_of)]
            self._changed.set()
        if not listed:
            self.listed.pop(visitor, None)
            return
        self.listed.setdefault(visitor, next(self._turns))
        if visitor.handle is None:
            self.idle[visitor.id] = visitor
            bisect.insort(players, visitor, key=turn_of)
            self._changed.set()

    def add_reader(self, visitor: Visitor, page: int) -> None:
        self.readers[visitor] = _Reader(page, self._render(page))
        visitor.outbox.send(self.readers[visitor].last_sent)

    async def publish(self) -> None:
        """Send the pages that have changed, on the second after a change, until cancelled."""
        due = 0
        while True:
            await self._changed.wait()
            now = max(self._outside.now(), due + 1)
            due = now + -now % PUBLISH_EVERY_MS
            if self._outside.instant(due) + _TICK_LAG_S <= trio.current_time():
                due += PUBLISH_EVERY_MS
            await trio.sleep_until(self._outside.instant(due) + _TICK_LAG_S)
            self._changed = trio.Event()
            self._fanout.post(Outbox.send, self._updates())

    def _updates(self) -> Batch:
        pages: dict[int, bytes] = {}
        for visitor, reader in list(self.readers.items()):
            page = min(reader.page, self._count_pages() - 1)
            if page not in pages:
                pages[page] = self._render(page)
            if self.readers.get(visitor) is reader and reader.last_sent != pages[page]:
                reader.last_sent = pages[page]
                yield visitor.outbox, pages[page]

    def _count_pages(self) -> int:
        last_room, last_player = len(self._cards) - 1, len(self.idle) - 1
        return 1 + max(0, last_room // ROOMS_PER_PAGE, last_player // PLAYERS_PER_PAGE)

    def _render(self, page: int) -> bytes:
        page = min(page, (pages := self._count_pages()) - 1)
        rooms = self._rooms_in_order[page * ROOMS_PER_PAGE : (page + 1) * ROOMS_PER_PAGE]
        players = self._idle_in_order[page * PLAYERS_PER_PAGE : (page + 1) * PLAYERS_PER_PAGE]
        return self._herald.hall_page(rooms, players, page, pages)
