"""The real server on the simulated network: started, stopped, crashed, and its store upset."""

import contextlib
import random
import sqlite3
from collections.abc import AsyncIterator, Callable

import trio

from noitu_trio.rooms.outside import Outside
from noitu_trio.server import Server, open_server
from noitu_trio.settings import Settings
from noitu_trio.simulation.draws import Draws
from noitu_trio.simulation.findings import CheckFailedError
from noitu_trio.simulation.history import EPOCH_MS, Fault, Injected, Ordered, Revised, Started
from noitu_trio.simulation.network import Network
from noitu_trio.simulation.words import Words
from noitu_trio.storage import orders
from noitu_trio.storage.sqlite.backend import apply
from noitu_trio.storage.sqlite.database import FILE_NAME
from noitu_trio.storage.sqlite.writer import SLOWEST_RETRY_S

_GUARDED = {
    f"{change}_{table}": f"{change} ON {table}"
    for change in ("INSERT", "DELETE")
    for table in ("journal", "shelved")
}


async def _inline(work: Callable[[], None]) -> None:
    await trio.lowlevel.checkpoint()
    work()


class Host:
    def __init__(
        self, settings: Settings, words: Words, network: Network, nursery: trio.Nursery, seed: int
    ) -> None:
        self.settings = settings
        self.words = words
        self.draws = Draws()
        self.server: Server
        self._network = network
        self._nursery = nursery
        self._outside = Outside(EPOCH_MS, random.Random(f"server {seed}"), _inline)
        self._life = trio.CancelScope()
        self._told_to_stop = trio.Event()
        self._ended = trio.Event()
        self._task: trio.lowlevel.Task
        self._idle_tasks = 0

    async def start(self, words: Words | None = None) -> None:
        """Start a server on the data folder as it stands, perhaps with other *words*."""
        self.words = words or self.words
        self._life, self._told_to_stop, self._ended = trio.CancelScope(), trio.Event(), trio.Event()
        await self._network.own_instant()
        await self._nursery.start(self._serve)
        await self._network.own_instant()
        self._idle_tasks = self._idle_tasks or _count_tasks(self._task)

    async def stop(self) -> None:
        """Do as SIGTERM does, and return when the server has ended."""
        await self._inject(Fault.DRAIN, calm=True)
        self._told_to_stop.set()
        await self._ended.wait()
        self._network.calm = False

    async def crash(self) -> None:
        """End the server where it stands: nothing more is sent or stored."""
        await self._inject(Fault.CRASH)
        self._network.stop_listening()
        self.server.hub.stop()
        self._life.cancel()
        await self._ended.wait()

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

    async def revise(self, words: Words) -> None:
        """Change the dictionary, for each room's next game."""
        await self._network.own_instant()
        self._network.history.append(Revised(trio.current_time(), words))
        self.words, self.server.hub.wordbook = words, words.wordbook()

    async def order(self, kind: str, target: str) -> None:
        """Do as an operator's command does, with one of the kinds in `storage.orders`."""
        await self._network.own_instant()
        self._network.history.append(Ordered(trio.current_time(), kind, target))
        if kind == orders.CLOSE_ROOM:
            room = self.server.hub.find_room(target, self._outside.now())
            target = str(room.number if room else 0)
        with self._other_connection() as db:
            apply(db, [orders.giving(kind, target)])
        await self.server.hub.refresh()
        await self._network.own_instant()

    async def check_empty(self) -> None:
        """Raise CheckFailedError if the server holds anything for players."""
        hub, hall = self.server.hub, self.server.hub.hall
        held = {
            "rooms": len(hub.rooms),
            "stored rooms": len(await hub.backend.rooms()),
            "tokens": len(hub.tokens),
            "sessions": len(hub.sessions),
            "visitors": len({*hall.board.listed, *hall.board.readers, *hall.blocked}),
            "offers": len(hall.invitations) + bool(hall.queued),
            "connections": hub.door.connections,
            "tasks": _count_tasks(self._task) - self._idle_tasks,
        }
        if left := {name: count for name, count in held.items() if count}:
            raise CheckFailedError("leak", f"everyone has gone, and the server still has {left}")

    async def _serve(self, task_status: trio.TaskStatus[None]) -> None:
        self._task = trio.lowlevel.current_task()
        self._network.history.append(Started(trio.current_time(), self.words))
        wordbook = self.words.wordbook()
        with self._life:
            async with open_server(self.settings, wordbook, self._network, self._outside) as server:
                self.server, self._network.listening = server, True
                self.draws.watch(server.hub)
                task_status.started()
                await self._told_to_stop.wait()
                await server.drain()
        self._network.stop_listening()
        self._network.history.append(Injected(trio.current_time(), Fault.EXIT))
        self._ended.set()

    async def _inject(self, fault: Fault, *, calm: bool = False) -> None:
        if calm:  # Under this fault either order of a race is right, and the referee knows one.
            self._network.calm = True
            await trio.sleep(0.002)
        await self._network.own_instant()
        self._network.history.append(Injected(trio.current_time(), fault))

    async def _recover(self) -> None:
        if not self._ended.is_set():  # Or what the fault kept from the store is lost for good.
            await self._inject(Fault.STORE_WELL)

    def _other_connection(self) -> contextlib.closing[sqlite3.Connection]:
        db = sqlite3.connect(self.settings.data_dir / FILE_NAME, isolation_level=None)
        db.execute("PRAGMA synchronous = OFF")
        return contextlib.closing(db)


def _count_tasks(task: trio.lowlevel.Task) -> int:
    children = (child for nursery in task.child_nurseries for child in nursery.child_tasks)
    return 1 + sum(map(_count_tasks, children))
