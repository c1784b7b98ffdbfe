"""A lone server, and the ways to upset its SQLite store."""

import contextlib
import sqlite3
from collections.abc import AsyncIterator

import trio

from noitu_trio.simulation.history import Fault
from noitu_trio.simulation.host import Host
from noitu_trio.storage.backend import Change
from noitu_trio.storage.sqlite.backend import apply
from noitu_trio.storage.sqlite.database import FILE_NAME
from noitu_trio.storage.sqlite.writer import SLOWEST_RETRY_S

_GUARDED = {
    f"{change}_{table}": f"{change} ON {table}"
    for change in ("INSERT", "DELETE")
    for table in ("journal", "shelved")
}


class LoneHost(Host):
    @contextlib.asynccontextmanager
    async def store_busy(self) -> AsyncIterator[None]:
        """Hold the store's write lock, as another process might."""
        await self._inject(Fault.STORE_BUSY)
        with self._other_connection() as db:
            db.execute("BEGIN IMMEDIATE")
            yield
        await trio.sleep(2 * SLOWEST_RETRY_S)
        await self._recover()

    @contextlib.asynccontextmanager
    async def store_failing(self) -> AsyncIterator[None]:
        """Have every write to the store fail."""
        await self._inject(Fault.STORE_FAILING, calm=True)
        with self._other_connection() as db:
            for name, change in _GUARDED.items():
                failure = "SELECT RAISE(FAIL, 'disk I/O error')"
                db.execute(f"CREATE TRIGGER {name} BEFORE {change} BEGIN {failure}; END")
            yield
            await self._recover()
            for name in _GUARDED:
                db.execute(f"DROP TRIGGER {name}")
        self._network.calm = False

    async def _tell(self, change: Change) -> None:
        with self._other_connection() as db:
            apply(db, [change])
        await self.server.hub.refresh()

    async def _recover(self) -> None:
        if self.running:  # Or what the fault kept from the store is lost for good.
            await self._inject(Fault.STORE_WELL)

    def _other_connection(self) -> contextlib.closing[sqlite3.Connection]:
        db = sqlite3.connect(self.settings.data_dir / FILE_NAME, isolation_level=None)
        db.execute("PRAGMA synchronous = OFF")
        return contextlib.closing(db)
