"""The real server on the simulated network: started, stopped and crashed."""

import random
from collections.abc import Callable

import trio

from noitu_trio.rooms.outside import Outside
from noitu_trio.server import Server, open_server
from noitu_trio.settings import Settings
from noitu_trio.simulation.draws import Draws
from noitu_trio.simulation.findings import CheckFailedError
from noitu_trio.simulation.history import EPOCH_MS, Fault, Injected, Ordered, Revised, Started
from noitu_trio.simulation.network import Listener, Network
from noitu_trio.simulation.words import Words
from noitu_trio.storage import orders
from noitu_trio.storage.backend import Change
from noitu_trio.storage.shared import Shared


async def _inline(work: Callable[[], None]) -> None:
    await trio.lowlevel.checkpoint()
    work()


class Host:
    """What a lone server's machine and a node's have in common."""

    def __init__(
        self,
        settings: Settings,
        words: Words,
        network: Network,
        nursery: trio.Nursery,
        seed: int | str,
        node: int = 0,
    ) -> None:
        self.settings = settings
        self.words = words
        self.draws = Draws()
        self.server: Server
        self.listener = Listener(network, node)
        self._network = network
        self._nursery = nursery
        self._outside = Outside(EPOCH_MS, random.Random(f"server {seed}"), _inline)
        self._life = trio.CancelScope()
        self._told_to_stop = trio.Event()
        self._ended = trio.Event()
        self._task: trio.lowlevel.Task
        self._idle_tasks = 0

    @property
    def running(self) -> bool:
        return not self._ended.is_set()

    async def start(self, words: Words | None = None) -> None:
        """Start a server on the store as it stands, perhaps with other *words*."""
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
        self._halt()
        await self._ended.wait()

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
            target = str(self._number_of(target))
        await self._tell(orders.giving(kind, target))
        await self._network.own_instant()

    async def check_empty(self) -> None:
        """Raise CheckFailedError if the server holds anything for players."""
        held = {"stored rooms": len(await self.server.hub.backend.rooms()), **self._held()}
        if left := {name: count for name, count in held.items() if count}:
            raise CheckFailedError("leak", f"everyone has gone, and the server still has {left}")

    def _held(self) -> dict[str, int]:
        hub, hall = self.server.hub, self.server.hub.hall
        return {
            "rooms": len(hub.rooms),
            "tokens": len(hub.tokens),
            "sessions": len(hub.sessions),
            "visitors": len({*hall.board.listed, *hall.board.readers, *hall.blocked}),
            "offers": len(hall.invitations) + bool(hall.queued),
            "connections": hub.door.connections,
            "tasks": _count_tasks(self._task) - self._idle_tasks,
        }

    def _halt(self) -> None:
        self.listener.close()
        self.server.hub.stop()
        self._life.cancel()

    def _number_of(self, code: str) -> int:
        room = self.server.hub.find_room(code, self._outside.now())
        return room.number if room else 0

    async def _tell(self, change: Change) -> None:
        """Store *change* from outside, and have it taken up."""
        raise NotImplementedError

    def _connect(self) -> Shared | None:
        """Return the cluster's store, if there is one."""
        return None

    async def _serve(self, task_status: trio.TaskStatus[None]) -> None:
        self._task = trio.lowlevel.current_task()
        self._network.history.append(Started(trio.current_time(), self.words))
        parts = (self.settings, self.words.wordbook(), self.listener, self._outside)
        with self._life:
            async with open_server(*parts, self._connect()) as self.server:
                self.listener.open()
                self.draws.watch(self.server.hub)
                task_status.started()
                await self._told_to_stop.wait()
                await self.server.drain()
        self.listener.close()
        self._network.history.append(Injected(trio.current_time(), Fault.EXIT))
        self._ended.set()

    async def _inject(self, fault: Fault, *, calm: bool = False) -> None:
        if calm:  # Under this fault either order of a race is right, and the referee knows one.
            self._network.calm = True
            await trio.sleep(0.002)
        await self._network.inject(fault)


def _count_tasks(task: trio.lowlevel.Task) -> int:
    children = (child for nursery in task.child_nurseries for child in nursery.child_tasks)
    return 1 + sum(map(_count_tasks, children))
