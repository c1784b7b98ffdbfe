"""One node's membership, and all that it writes under it.

A membership lasts for one term. A term ends at the first doubt about the store: a refusal, an error
or a late answer. The node then forgets its rooms, and joins again under a new name.
"""

import math
from collections import deque
from typing import Protocol

import structlog
import trio

from noitu_trio.cluster import letters
from noitu_trio.cluster.letters import Letter
from noitu_trio.rooms.outside import Outside
from noitu_trio.storage import orders
from noitu_trio.storage.backend import Change, StoreError
from noitu_trio.storage.shared import LEASE_MS, Batch, Receipt, Roll, Shared

HEARTBEAT_S = 0.5
ANSWER_TIMEOUT_S = 2
REJOIN_EVERY_S = 0.25
CHECK_SPACE_EVERY_S = 10
MAX_REMEMBERED_BATCHES = 50_000  # How far back a loss in the store can be traced to its rooms.
_STEPS_PER_TURN = 32
_LEASE_S = LEASE_MS / 1000

log = structlog.get_logger()


async def share_loop(steps_done: int) -> None:
    """Keep a long job from holding up the lease's renewal."""
    if steps_done % _STEPS_PER_TURN == 0:
        await trio.lowlevel.checkpoint()


class Owner(Protocol):
    async def hear_roll(self, roll: Roll) -> None: ...

    def hear_letter(self, sender: str, letter: Letter) -> None: ...

    def post_letters(self) -> None:
        """Post whatever has been gathering, since a batch is about to leave."""

    def writes_confirmed(self) -> None: ...

    def term_ended(self, confirmed: int) -> None:
        """Hear that the rooms are lost, and that no write past *confirmed* can be relied on."""

    def still_cut_off(self) -> None:
        """Hear that the store has been away for so long that other nodes may have the rooms."""

    async def refresh(self) -> None: ...


class Node:
    """The `Writer` of a server in a cluster."""

    def __init__(self, store: Shared, outside: Outside, max_bytes: int) -> None:
        self.name = ""
        self.members: list[str] = []  # Empty between terms.
        self.position = 0
        self.failure: str | None = None
        self._store = store
        self._outside = outside
        self._max_bytes = max_bytes
        self._confirmed = 0
        self._sure_until = math.inf
        self._changes: list[Change] = []
        self._rooms: set[int | None] = set()
        self._letters: dict[str, list[Letter]] = {}
        self._batches: deque[tuple[int, set[int | None]]] = deque(maxlen=MAX_REMEMBERED_BATCHES)
        self._last_receipt = 0  # The number of the batch that it was for.
        self._revision = 0
        self._full = False
        self._starting: trio.TaskStatus[None] | None = None  # Until the first roll is taken up.
        self._leaving = False
        self._wanted = trio.Event()
        self._left = trio.Event()

    @property
    def confirmed(self) -> int:
        # A node that was frozen past its lease wakes with timers and requests due before it has
        # heard from the store. This keeps all that they would say behind the gate.
        return self._confirmed if trio.current_time() < self._sure_until else -1

    @property
    def others(self) -> list[str]:
        return [member for member in self.members if member != self.name]

    def write(self, room: int | None, *changes: Change) -> None:
        self.position += 1
        self._changes += changes
        self._rooms.add(room)
        self._wanted.set()

    def post(self, recipient: str, letter: Letter) -> None:
        """Send *letter* in the same step as the writes so far. Between terms it is lost."""
        if self.members:
            self._letters.setdefault(recipient, []).append(letter)
            self._wanted.set()

    def last_letter(self, recipient: str) -> Letter | None:
        """Return the latest that has yet to leave, which may still be added to."""
        return self._letters[recipient][-1] if recipient in self._letters else None

    def wake(self) -> None:
        self._wanted.set()

    def is_full(self) -> bool:
        return self._full

    async def run(self, owner: Owner, task_status: trio.TaskStatus[None]) -> None:
        """Serve one term after another. The first has to begin, or this raises StoreError."""
        if await self._store.size(orders.WAIT_FOR_COPY):
            raise StoreError(f"{self._store.name} holds an unfinished copy; run migrate again")
        self._starting, receipt = task_status, await self._join()
        while not self._leaving:
            try:
                await self._serve_term(owner, receipt)
            except* StoreError as faults:
                if self._starting:
                    raise
                self._end_term(owner, str(faults.exceptions[0]))
            receipt = await self._rejoin(owner) or receipt
        self.members, self._sure_until = [], math.inf
        self._left.set()

    async def leave(self) -> None:
        """Write what is left, and hand the rooms to the others, if the store can be reached."""
        self._leaving = True
        self._wanted.set()
        with trio.move_on_after(2 * ANSWER_TIMEOUT_S):
            await self._left.wait()

    async def _join(self) -> Receipt:
        await self._store.check_safety()  # Each time, since it may have restarted otherwise.
        # If the answer is lost, the name is a member until someone evicts it.
        name, asked_at = self._outside.secret(), trio.current_time()
        receipt = await self._store.join(name, self.name)
        self.name = name
        self._outside.set_clock(receipt.now_ms, (asked_at + trio.current_time()) / 2)
        self._sure_until = asked_at + _LEASE_S
        return receipt

    async def _rejoin(self, owner: Owner) -> Receipt | None:
        patient_until = trio.current_time() + ANSWER_TIMEOUT_S
        if not (self._last_receipt or self._leaving):  # It may admit nodes and take no writes.
            await trio.sleep(REJOIN_EVERY_S)
        while not self._leaving:
            if trio.current_time() >= patient_until:
                owner.still_cut_off()
            try:
                with trio.move_on_after(ANSWER_TIMEOUT_S):
                    await self._condemn_shortened_rooms()
                    return await self._join()
            except StoreError as error:
                if self.failure != str(error):
                    self.failure = str(error)
                    log.error("this node cannot join again yet", reason=self.failure)
                await trio.sleep(REJOIN_EVERY_S)
        return None

    async def _condemn_shortened_rooms(self) -> None:
        """Have every room closed whose players heard more than the store now holds."""
        kept = await self._store.last_batch(self.name)
        lost = {room for number, rooms in self._batches if number > kept for room in rooms if room}
        # A batch with no receipt may just never have arrived, unless others are missing too.
        if lost and kept < self._last_receipt:
            await self._store.commit(
                *(orders.giving(orders.CLOSE_ROOM, str(n)) for n in sorted(lost))
            )
            log.error("the store has lost writes, so their rooms are closed", rooms=len(lost))
        self._batches.clear()
        self._last_receipt = 0

    async def _serve_term(self, owner: Owner, first: Receipt) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._read_mail, owner)
            nursery.start_soon(self._watch_space)
            await self._report(owner, first, nursery)
            nursery.cancel_scope.cancel()
        await self._store.evict(self.name, if_overdue=False)

    async def _report(self, owner: Owner, receipt: Receipt, nursery: trio.Nursery) -> None:
        """Send one batch after another, each with all that gathered during the last."""
        # After an outage every lease has ended, and the others need as long to come back.
        evicts_from, number, heeded = trio.current_time() + _LEASE_S, 0, self._revision
        while not (self._leaving and self._confirmed == self.position and number):
            if receipt.revision != heeded:
                nursery.start_soon(self._take_up, owner, heeded := receipt.revision)
            for node in receipt.overdue if trio.current_time() >= evicts_from else ():
                await self._store.evict(node, if_overdue=True)
            if not self._wanted.is_set():
                with trio.move_on_after(HEARTBEAT_S):
                    await self._wanted.wait()
            receipt = await self._send_batch(owner, number := number + 1)

    async def _send_batch(self, owner: Owner, number: int) -> Receipt:
        owner.post_letters()
        parcels = [(to, letters.pack(self.name, each)) for to, each in self._letters.items()]
        not_after = self._outside.now() + ANSWER_TIMEOUT_S * 1000 // 2
        batch = Batch(number, not_after, self._changes, parcels, self._revision)
        position, rooms, sent_at = self.position, self._rooms, trio.current_time()
        self._changes, self._rooms, self._letters, self._wanted = [], set(), {}, trio.Event()
        if rooms:
            self._batches.append((number, rooms))
        receipt = None
        with trio.move_on_after(ANSWER_TIMEOUT_S):
            receipt = await self._store.report(self.name, batch)
        if receipt is None or trio.current_time() >= sent_at + _LEASE_S:
            raise StoreError(f"{self._store.name} did not answer in time")
        self._last_receipt = number
        self._confirmed, self._sure_until = position, sent_at + _LEASE_S
        self._outside.follow_clock(receipt.now_ms, sent_at, trio.current_time())
        owner.writes_confirmed()
        return receipt

    async def _read_mail(self, owner: Owner) -> None:
        read = 0
        while True:
            for mail in await self._store.receive(self.name):
                if isinstance(mail, Roll):
                    if self.failure:
                        log.info("this node is a member again")
                    self.failure = None
                    await owner.hear_roll(mail)
                    if starting := self._starting:
                        self._starting = None
                        starting.started()
                    continue
                sender, parcel = letters.unpack(mail)
                for letter in parcel:
                    owner.hear_letter(sender, letter)
                    await share_loop(read := read + 1)

    async def _take_up(self, owner: Owner, revision: int) -> None:
        await owner.refresh()
        self._revision = revision
        self._wanted.set()

    async def _watch_space(self) -> None:
        while True:
            self._full = await self._store.is_full(self._max_bytes)
            await trio.sleep(CHECK_SPACE_EVERY_S)

    def _end_term(self, owner: Owner, reason: str) -> None:
        log.error("this node has lost its rooms, and waits for the store", reason=reason)
        confirmed, self._confirmed = self._confirmed, self.position
        self.members, self.failure, self._sure_until = [], reason, math.inf
        self._changes, self._rooms, self._letters = [], set(), {}
        owner.term_ended(confirmed)
