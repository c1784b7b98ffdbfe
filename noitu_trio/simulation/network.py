"""A network in memory that delays, splits, stalls and cuts connections.

It does one thing at a time, each a tick of the mock clock after the last. So the order of its
history is the order in which the server met things, whatever order trio gives the tasks.
"""

import heapq
import itertools
import random
from collections import deque
from collections.abc import Callable

import attrs
import trio

from noitu_trio.simulation.history import (
    EPOCH_MS,
    Fault,
    Happening,
    History,
    Injected,
    OnWire,
    unix_ms,
)
from noitu_trio.transport.sockets import Socket

_TICK_S = 1e-7
# In ticks: the server's clock reads the new millisecond, and its timers have yet to wake.
_RACE = -1
_BINARY_FRAME = b"\x82"


@attrs.frozen(kw_only=True)
class Weather:
    """What a connection is like, the same each way."""

    delay_ms: int = 0
    jitter_ms: int = 0  # Up to this much more delay.
    split_chance: float = 0  # That a write arrives in two parts.
    window_bytes: int = 64 * 1024  # How much the server can send before the client has read it.


class Network:
    """Carries wires, and deals new ones to the listeners in turn, as a load balancer would."""

    def __init__(self, rng: random.Random, history: History) -> None:
        self.rng = rng
        self.history = history
        self.wires: list[Wire] = []
        self.listeners: list[Listener] = []  # Those that are open.
        # While set, no request shares an instant with a timer or with another request.
        self.calm = False
        self._agenda: list[tuple[float, int, Callable[[], object]]] = []
        self._order = itertools.count()
        self._wait = trio.CancelScope()

    async def run(self) -> None:
        free_from = 0.0
        while True:
            due = max(free_from, self._agenda[0][0]) if self._agenda else float("inf")
            if trio.current_time() >= due:
                heapq.heappop(self._agenda)[2]()
                free_from = trio.current_time() + _TICK_S
            else:
                with trio.CancelScope(deadline=due) as self._wait:
                    await trio.sleep_forever()

    def schedule(self, at_ms: int, action: Callable[[], object], *, ticks: float = 1) -> None:
        """Call *action* just after the timers of *at_ms*, or so many *ticks* from them."""
        instant = (at_ms - EPOCH_MS) / 1000 + ticks * _TICK_S
        heapq.heappush(self._agenda, (instant, next(self._order), action))
        self._wait.deadline = min(self._wait.deadline, instant)

    async def own_instant(self) -> None:
        """Return at an instant at which nothing else happens."""
        reached = trio.Event()
        self.schedule(unix_ms(trio.current_time()), reached.set)
        await reached.wait()

    async def inject(self, fault: Fault) -> None:
        """Return at the instant for *fault*, which is then in the history."""
        await self.own_instant()
        self.history.append(Injected(trio.current_time(), fault))

    def dial(self, name: str, address: str, weather: Weather, node: int | None = None) -> "Wire":
        """Return a new connection, or raise ConnectionRefusedError while no server runs."""
        listeners = [each for each in self.listeners if node in {None, each.node}]
        if not listeners:
            raise ConnectionRefusedError
        listener = listeners[len(self.wires) % len(listeners)]
        wire = Wire(self, f"{name}#{len(self.wires) + 1}", address, weather, listener.node)
        self.wires.append(wire)
        listener.offer(wire)
        return wire


class Listener:
    """One server's port."""

    def __init__(self, network: Network, node: int) -> None:
        self.node = node
        self._network = network
        self._dialled: deque[Wire] = deque()
        self._accepting = trio.lowlevel.ParkingLot()

    def open(self) -> None:
        self._network.listeners.append(self)

    def offer(self, wire: "Wire") -> None:
        self._dialled.append(wire)
        self._accepting.unpark()

    async def accept(self) -> tuple[Socket, str]:
        while not self._dialled:
            await self._accepting.park()
        wire = self._dialled.popleft()
        return wire.server_end, wire.address

    def close(self) -> None:
        """Refuse new connections, and end those that the server has not closed itself."""
        if self in self._network.listeners:
            self._network.listeners.remove(self)
        self._dialled.clear()
        for wire in self._network.wires:
            if wire.node == self.node:
                wire.server_end.close()


class _Lane:
    """One direction of a wire. An empty chunk is the end."""

    def __init__(self, wire: "Wire", arrived: Callable[[bytes], None] | None = None) -> None:
        self.buffer = bytearray()
        self.unread_bytes = 0  # In the buffer or on the way.
        self.ended = False
        self.changed = trio.lowlevel.ParkingLot()
        self.free_at_ms = 0
        self._wire = wire
        self._arrived = arrived
        self._chunks: deque[tuple[int, bytes, bool]] = deque()

    def put(
        self, data: bytes, *, aim_ms: int | None = None, ticks: float = 1, apart: bool = False
    ) -> None:
        network, weather = self._wire.network, self._wire.weather
        self.unread_bytes += len(data)
        parts = [data]
        if aim_ms is None and len(data) > 1 and network.rng.random() < weather.split_chance:
            cut = network.rng.randrange(1, len(data))
            parts = [data[:cut], data[cut:]]
        for part in parts:
            delay_ms = weather.delay_ms + int(network.rng.random() * (weather.jitter_ms + 1))
            due_ms = aim_ms or unix_ms(trio.current_time()) + delay_ms
            self.free_at_ms = max(self.free_at_ms, due_ms)
            self._chunks.append((self.free_at_ms, part, apart))
            network.schedule(self.free_at_ms, self._deliver, ticks=_RACE if aim_ms else ticks)

    def take(self, size: int) -> bytes:
        data = bytes(self.buffer[:size])
        del self.buffer[:size]
        self.unread_bytes -= len(data)
        self.changed.unpark_all()
        return data

    def end(self) -> None:
        self.ended = True
        self.changed.unpark_all()

    async def wait_readable(self) -> None:
        if self.buffer or self.ended:
            await trio.lowlevel.checkpoint()
        while not (self.buffer or self.ended):
            await self.changed.park()

    def _deliver(self) -> None:
        now_ms = unix_ms(trio.current_time())
        if not self._chunks or self._chunks[0][0] > now_ms:
            return  # It went with the one before.
        data = self._chunks.popleft()[1]
        while self._can_join(data, now_ms):
            data += self._chunks.popleft()[1]
        if self.ended or self._wire.silent:
            return
        if self._arrived:
            self._arrived(data)
        self.buffer += data
        self.ended = not data
        self.changed.unpark_all()

    def _can_join(self, data: bytes, now_ms: int) -> bool:
        """Whether the next chunk may arrive in the same read as *data*."""
        if not self._chunks or self._wire.network.calm:
            return False
        due_ms, following, apart = self._chunks[0]
        return due_ms <= now_ms and not apart and data[:1] == following[:1] == _BINARY_FRAME


class Wire(trio.abc.Stream):
    """One connection, and the client's end of it."""

    def __init__(
        self, network: Network, name: str, address: str, weather: Weather, node: int
    ) -> None:
        self.network = network
        self.node = node
        self.name = name
        self.address = address
        self.weather = weather
        self.silent = False  # Set to leave it half open: nothing arrives, and neither end is told.
        self.aim_ms: int | None = None  # Set to have the next write or cut arrive just then.
        self.apart = False  # Set to have the next write share no read with the one before.
        self.broke_at_ms: int | None = None  # When the server learned that it had ended.
        self.inbound = _Lane(self, self._reached_server)
        self.outbound = _Lane(self)
        self.server_end = _ServerEnd(self)
        # Its opening sets the phase of its keepalive, which must not fall on anything else's.
        self._ticks = 1 + 1 / (len(network.wires) + 2)

    def stall(self, seconds: float) -> None:
        """Hold up whatever is sent from now on, both ways, until *seconds* have passed."""
        until_ms = unix_ms(trio.current_time() + seconds)
        for lane in (self.inbound, self.outbound):
            lane.free_at_ms = max(lane.free_at_ms, until_ms)

    def cut(self) -> None:
        """End it with no goodbye. The client knows at once, and the server after the delay."""
        if not self.outbound.ended or not self.inbound.ended:
            self.outbound.end()
            self._put(b"")

    def reset(self) -> None:
        """End it for both at once, whatever was on its way."""
        if not self.inbound.ended:
            self._reached_server(b"")
        self.inbound.end()
        self.outbound.end()

    def note(self, what: Happening, data: bytes = b"") -> None:
        self.network.history.append(OnWire(trio.current_time(), self.name, what, data))

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        await trio.lowlevel.checkpoint_if_cancelled()
        if self.outbound.ended and not self.outbound.buffer:
            raise trio.BrokenResourceError
        self._put(bytes(data))

    async def wait_send_all_might_not_block(self) -> None:
        await trio.lowlevel.checkpoint()

    async def receive_some(self, max_bytes: int | None = None) -> bytes:
        await self.outbound.wait_readable()
        return self.outbound.take(max_bytes or 4096)

    async def aclose(self) -> None:
        self.cut()
        await trio.lowlevel.checkpoint()

    def _put(self, data: bytes) -> None:
        aim_ms = None if self.network.calm else self.aim_ms
        self.inbound.put(data, aim_ms=aim_ms, ticks=self._ticks, apart=self.apart)
        self.aim_ms, self._ticks, self.apart = None, 1, False

    def _reached_server(self, data: bytes) -> None:
        self.note(Happening.RECEIVED if data else Happening.BROKE, data)
        if not data:
            self.broke_at_ms = unix_ms(trio.current_time())


@attrs.define(eq=False)
class _ServerEnd:
    _wire: Wire
    _finished: bool = False

    def send(self, data: bytes | bytearray, /) -> int:
        wire = self._wire
        if self._finished:
            raise BrokenPipeError
        sent = bytes(data[: wire.weather.window_bytes - wire.outbound.unread_bytes])
        if len(sent) < len(data):
            wire.note(Happening.BACKED_UP)
        if not sent:
            raise BlockingIOError
        wire.note(Happening.SENT, sent)
        wire.outbound.put(sent)
        return len(sent)

    def recv(self, size: int, /) -> bytes:
        return self._wire.inbound.take(size)

    async def readable(self) -> None:
        await self._wire.inbound.wait_readable()

    async def writable(self) -> None:
        await trio.lowlevel.checkpoint()
        while self._wire.outbound.unread_bytes >= self._wire.weather.window_bytes:
            await self._wire.outbound.changed.park()

    def send_eof(self) -> None:
        if not self._finished:
            self._finished = True
            self._wire.outbound.put(b"")

    def close(self) -> None:
        self.send_eof()
        self._wire.inbound.end()
