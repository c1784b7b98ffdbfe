"""A socket as a stream whose writes never wait, so that a slow reader delays nobody."""

import contextlib

import trio

from noitu_trio.transport.sockets import Socket

MAX_BACKLOG_BYTES = 256 * 1024  # Beyond what the kernel holds.
LINGER_S = 2
_MAX_LINGER_READS = 8
_LINGER_READ_BYTES = 64 * 1024
_READ_BYTES = 4096


class Pipe:
    __slots__ = ("_allowance", "_backlog", "_drained", "_nursery", "_socket", "_turns")

    def __init__(self, socket: Socket, nursery: trio.Nursery, turns: trio.Lock) -> None:
        """Take *socket*. If it breaks or backs up too far, all of *nursery* is cancelled."""
        self._socket = socket
        self._nursery = nursery
        self._turns = turns
        self._backlog = bytearray()
        self._allowance = MAX_BACKLOG_BYTES
        self._drained: trio.Event | None = None

    @property
    def is_behind(self) -> bool:
        return self._drained is not None

    def write(self, data: bytes) -> None:
        if self._drained is None:
            try:
                sent = self._socket.send(data)
            except BlockingIOError:
                sent = 0
            except OSError:
                self.abort()
                return
            if sent == len(data) or self._nursery.cancel_scope.cancel_called:
                return
            data = data[sent:]
            self._drained = trio.Event()
            self._nursery.start_soon(self._flush, self._drained)
        if len(self._backlog) + len(data) > self._allowance:
            self.abort()
        else:
            self._backlog += data

    def write_all(self, data: bytes) -> None:
        """Write, and do not count *data* against the backlog's limit."""
        self._allowance += len(data)
        self.write(data)
        if self._drained is None:
            self._allowance = MAX_BACKLOG_BYTES

    async def read(self, size: int = _READ_BYTES) -> bytes:
        """Return what has arrived, or nothing once the peer has closed or reset."""
        while True:
            await self._socket.readable()  # First, since most reads would otherwise fail once.
            try:
                return self._socket.recv(size)
            except BlockingIOError:
                continue
            except OSError:
                return b""

    async def wait_turn(self) -> None:
        """Wait in the line for all work but play, of which each turn of the loop does one piece."""
        async with self._turns:
            pass

    async def drain(self) -> None:
        if self._drained is not None:
            await self._drained.wait()

    async def linger(self) -> None:
        """End politely: closing on unread data resets, and can wipe out our last words."""
        with trio.move_on_after(LINGER_S):
            await self.drain()
            with contextlib.suppress(OSError):
                self._socket.send_eof()
            for _ in range(_MAX_LINGER_READS):
                await self.wait_turn()
                if not await self.read(_LINGER_READ_BYTES):
                    break

    def abort(self) -> None:
        # Nothing more may leave, or the peer would see a gap.
        self._allowance = 0
        if self._drained is None:
            self._drained = trio.Event()
        self._nursery.cancel_scope.cancel()

    async def _flush(self, drained: trio.Event) -> None:
        while self._backlog:
            await self._socket.writable()
            try:
                del self._backlog[: self._socket.send(self._backlog)]
            except BlockingIOError:
                continue
            except OSError:
                self.abort()
        await trio.lowlevel.checkpoint_if_cancelled()
        self._allowance, self._drained = MAX_BACKLOG_BYTES, None
        drained.set()
