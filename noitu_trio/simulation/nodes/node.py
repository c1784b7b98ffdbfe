"""One node's machine, which can also freeze or lose its way to the store."""

import contextlib
import random
from collections.abc import AsyncIterator
from typing import TYPE_CHECKING, Any, cast

import trio

from noitu_trio.simulation.history import Fault
from noitu_trio.simulation.host import Host
from noitu_trio.simulation.nodes.freezing import Freezer
from noitu_trio.simulation.nodes.store import Connection, Store
from noitu_trio.storage import codec, shared
from noitu_trio.storage.backend import Change

if TYPE_CHECKING:
    from noitu_trio.cluster.hub import ClusterHub

_MAX_CLOCK_ERROR_MS = 300_000


class NodeHost(Host):
    def __init__(self, store: Store, *host: Any) -> None:  # noqa: ANN401 (as for Host)
        super().__init__(*host)
        self.store = store
        self._connection = Connection(store)
        self._freezer = Freezer()

    @property
    def hub(self) -> "ClusterHub":
        return cast("ClusterHub", self.server.hub)

    @contextlib.asynccontextmanager
    async def frozen(self) -> AsyncIterator[None]:
        await self._inject(Fault.FREEZE)
        self._freezer.freeze()
        try:
            yield
        finally:
            self._freezer.thaw()

    @contextlib.asynccontextmanager
    async def cut_off(self) -> AsyncIterator[None]:
        """Let nothing pass between it and the store, with no error."""
        await self._inject(Fault.CUT_OFF)
        mended = self._connection.mended = trio.Event()
        yield
        mended.set()

    def _held(self) -> dict[str, int]:
        hub = self.hub
        return super()._held() | {
            "visits": len(hub.visits.by_id),
            "stand-ins": len(hub.stand_ins.by_visit),
            "callers": len(hub.concierge.callers) + len(hub.desk.standing),
        }

    def _number_of(self, code: str) -> int:
        openings = ((room, codec.decode(log[0])) for room, log in self.store.model.logs.items())
        return next((room for room, event in openings if getattr(event, "code", "") == code), 0)

    async def _tell(self, change: Change) -> None:
        operator = Connection(self.store)
        await operator.commit(change)
        await shared.nudge(operator)

    def _connect(self) -> Connection:
        self._freezer.take_new_tasks()
        wrong_by = random.Random(self._outside.secret()).randint(0, _MAX_CLOCK_ERROR_MS)
        self._outside.unix_offset_ms -= wrong_by
        self._connection = Connection(self.store)
        return self._connection
