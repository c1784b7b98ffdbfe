"""The model as a server on the simulated network, which can be slow, away or forgetful."""

import contextlib
import copy
import random
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Sequence
from typing import TypeVar

import attrs
import trio

from noitu_trio.simulation.history import Fault, unix_ms
from noitu_trio.simulation.network import Network
from noitu_trio.simulation.nodes.ledger import Ledger
from noitu_trio.simulation.nodes.model import Model
from noitu_trio.storage.backend import Change, Row, StoreError
from noitu_trio.storage.shared import Batch, FencedError, Receipt, Roll

T = TypeVar("T")


class Store:
    def __init__(self, network: Network, rng: random.Random) -> None:
        self.model = Model()
        self.ledger = Ledger()
        self.rng = rng
        self.delay_s = 0.0  # Up to this much, each way.
        self.up = True
        self.unsafe = False  # As a Redis that came back with other settings.
        self.restarts = 0
        self.readers: defaultdict[str, trio.lowlevel.ParkingLot] = defaultdict(
            trio.lowlevel.ParkingLot
        )
        self._network = network

    async def slow_down(self, delay_s: float) -> None:
        await self._network.inject(Fault.STORE_SLOW)
        self.delay_s = delay_s

    @contextlib.asynccontextmanager
    async def down(self) -> AsyncIterator[None]:
        """Break every connection and refuse new ones, as a restart does."""
        await self._network.inject(Fault.STORE_DOWN)
        self._break_connections()
        self.up = False
        yield
        self.up = True
        await self._network.inject(Fault.STORE_WELL)

    @contextlib.asynccontextmanager
    async def forgetting(self) -> AsyncIterator[None]:
        """Restart at the block's end without what was written in it, as after a power cut."""
        await self._network.inject(Fault.STORE_FORGETS)
        kept, since = copy.deepcopy(self.model), trio.current_time()
        yield
        self._break_connections()
        self.model = kept
        self.ledger.forget(since)

    def wake_readers(self) -> None:
        for node, member in self.model.members.items():
            if member.mail:
                self.readers[node].unpark_all()

    def _break_connections(self) -> None:
        self.restarts += 1
        for readers in self.readers.values():
            readers.unpark_all()


@attrs.define(eq=False)
class Connection:
    """One process's way to the store: a `Shared`."""

    store: Store
    name: str = "the model store"
    mended: trio.Event | None = None  # Until this is set, nothing passes and nobody is told.

    async def get(self, shelf: str, key: str) -> Row | None:
        return await self._ask(lambda model: model.shelves[shelf].get(key))

    async def page(
        self,
        shelf: str,
        limit: int,
        *,
        after: Row | None = None,
        skip: int = 0,
        descending: bool = False,
    ) -> list[Row]:
        rows = await self._ask(lambda model: model.page(shelf, after, descending=descending))
        return rows[skip : skip + limit]

    async def size(self, shelf: str) -> int:
        return await self._ask(lambda model: len(model.shelves[shelf]))

    async def shelves(self) -> list[str]:
        return await self._ask(lambda model: [name for name, rows in model.shelves.items() if rows])

    async def rooms(self) -> list[int]:
        return await self._ask(lambda model: sorted(model.logs))

    async def logs(self, rooms: Sequence[int]) -> list[list[bytes]]:
        return await self._ask(lambda model: [list(model.logs.get(room, ())) for room in rooms])

    async def commit(self, *changes: Change) -> None:
        await self._ask(lambda model: model.apply(changes))

    async def check_safety(self) -> None:
        if await self._ask(lambda _: self.store.unsafe):
            raise StoreError(f"{self.name} may evict keys")

    async def join(self, node: str, predecessor: str) -> Receipt:
        return await self._ask(lambda model: model.join(node, predecessor, _now()))

    async def report(self, node: str, batch: Batch) -> Receipt:
        def step(model: Model) -> Receipt | None:
            if receipt := model.report(node, batch, _now()):
                self.store.ledger.note(batch.changes)
            return receipt

        if receipt := await self._ask(step):
            return receipt
        raise FencedError(f"{self.name} has ended this node's lease")

    async def evict(self, node: str, *, if_overdue: bool) -> None:
        await self._ask(lambda model: model.evict(node, _now(), if_overdue=if_overdue))

    async def receive(self, node: str) -> list[bytes | Roll]:
        store, restarts = self.store, self.store.restarts
        await self._travel(restarts)
        if not (mail := store.model.take_mail(node)):
            await store.readers[node].park()
            mail = store.model.take_mail(node)
        await self._travel(restarts)
        return mail

    async def last_batch(self, node: str) -> int:
        return await self._ask(lambda model: model.batches.get(node, 0))

    async def members(self) -> list[str]:
        return await self._ask(lambda model: model.live(_now()))

    async def raise_revision(self) -> int:
        self.store.model.revision += 1
        return await self._ask(lambda model: model.revision)

    async def revisions_seen(self) -> list[int]:
        return await self._ask(lambda model: [model.members[n].seen for n in model.live(_now())])

    async def is_full(self, max_bytes: int) -> bool:
        logs = await self._ask(lambda model: model.logs.values())
        return sum(len(event) for log in logs for event in log) >= max_bytes

    async def _ask(self, step: Callable[[Model], T]) -> T:
        restarts = self.store.restarts
        await self._travel(restarts)
        answer = step(self.store.model)
        self.store.wake_readers()
        await self._travel(restarts)
        return answer

    async def _travel(self, restarts: int) -> None:
        store = self.store
        if store.delay_s:
            await trio.sleep(store.rng.uniform(0, store.delay_s))
        else:
            await trio.lowlevel.checkpoint_if_cancelled()
        if self.mended is not None:
            await self.mended.wait()
        if not store.up or store.restarts != restarts:
            raise StoreError(f"{self.name} cannot be used: connection refused")


def _now() -> int:
    return unix_ms(trio.current_time())
