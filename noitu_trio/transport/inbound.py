"""What a WebSocket's peer sends: metered, then served at once or passed to trio-websocket."""

from collections.abc import Awaitable, Callable

import trio

from noitu_trio.transport import frames
from noitu_trio.transport.pipe import Pipe

# Bytes that come to no message, such as pings and empty fragments, escape the frame bucket.
MAX_OVERHEAD_BYTES = 16 * 1024
OVERHEAD_BYTES_PER_S = 512
_FRAME_HEADER_BYTES = 8  # The most that a client needs for a message that we accept.
_READ_BYTES = 1024  # A whole read is served before anyone else runs.

# Serves a message, and returns what is left to await, if anything.
Serve = Callable[[bytes | str], Awaitable[None] | None]


class LibraryStream(trio.abc.Stream):
    """What trio-websocket takes for the socket.

    Its reader task serves whole binary messages in passing. The library sees control frames, and
    from the first frame of any other kind it sees everything, so that messages keep their order.
    """

    __slots__ = (
        "_counted_at", "_handshake", "_opened", "_overhead", "_pipe", "_scope", "_serve",
        "_unread", "sent_close",
    )  # fmt: skip

    def __init__(self, pipe: Pipe, handshake: bytes, scope: trio.CancelScope) -> None:
        self.sent_close = False
        self._overhead = 0.0
        self._counted_at = trio.current_time()
        self._pipe = pipe
        self._handshake = handshake
        self._scope = scope
        self._unread = b""
        self._serve: Serve | None = None
        self._opened: trio.Event | None = trio.Event()

    def open(self, serve: Serve) -> None:
        assert self._opened is not None
        self._opened.set()
        self._serve, self._opened = serve, None

    def credit(self, message: bytes | str) -> None:
        """Hear that the library has made a message of what it was given."""
        self._overhead -= len(message) + _FRAME_HEADER_BYTES

    async def receive_some(self, max_bytes: int | None = None) -> bytes:
        if self._handshake:
            data, self._handshake = self._handshake, b""
            return data
        if self._opened is not None:
            await self._opened.wait()
        if self._serve is None:
            return self._metered(await self._pipe.read(_READ_BYTES))
        data, self._unread = self._unread, b""
        if data:  # The first lets a pong wake whoever awaits it, and the second lets them run.
            await trio.lowlevel.checkpoint()
            await trio.lowlevel.checkpoint()
        while extent := frames.measure(data):
            start, end = extent
            if len(data) < end:
                if not (more := await self._pipe.read(_READ_BYTES)):
                    return b""
                data += more
            elif data[0] == frames.WHOLE_BINARY:
                if rest := self._serve(frames.unmasked(data, start, end)):
                    await rest
                data = data[end:]
            else:
                self._unread = data[end:]
                return self._metered(data[:end])
        self._serve = None
        return self._metered(data)

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        self.sent_close |= data[0] == frames.CLOSE
        self._pipe.write(bytes(data))

    async def wait_send_all_might_not_block(self) -> None:
        await trio.lowlevel.checkpoint()

    async def aclose(self) -> None:
        self._scope.cancel()  # The socket itself is closed by whoever accepted it.
        await trio.lowlevel.checkpoint()

    def _metered(self, data: bytes) -> bytes:
        self._overhead = max(self._overhead, 0) + len(data)
        if self._overhead > MAX_OVERHEAD_BYTES:
            now = trio.current_time()
            forgiven = (now - self._counted_at) * OVERHEAD_BYTES_PER_S
            self._overhead -= min(forgiven, MAX_OVERHEAD_BYTES)
            self._counted_at = now
            if self._overhead > MAX_OVERHEAD_BYTES:
                self._pipe.abort()
                return b""
        return data
