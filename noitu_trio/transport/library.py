"""trio-websocket, which opens each WebSocket, and takes one over at its first unusual frame.

In between it is not kept, since it would double what a player costs in memory.
"""

import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable

import h11
import trio
from trio_websocket import WebSocketConnection, wrap_server_stream

from noitu_trio.transport import frames
from noitu_trio.transport.link import SocketLink
from noitu_trio.transport.pipe import Pipe

_HANDSHAKE_HEADERS = (b"connection", b"upgrade", b"sec-websocket-key", b"sec-websocket-version")
_MALFORMED = (1002, 1007)


def handshake_of(request: h11.Request) -> bytes:
    """Return *request* with just what the library needs, since odd headers make it raise."""
    headers = (
        b"%s: %s\r\n" % header for header in request.headers if header[0] in _HANDSHAKE_HEADERS
    )
    return b"GET /ws HTTP/1.1\r\nhost: noitu\r\n%s\r\n" % b"".join(headers)


async def shake_hands(pipe: Pipe, handshake: bytes) -> bool:
    """Answer an upgrade, and return whether it was accepted."""
    async with trio.open_nursery() as nursery:
        await _accept(nursery, _Stream(handshake, _never, pipe.write, nursery.cancel_scope.cancel))
        nursery.cancel_scope.cancel()
        return True
    return False


@contextlib.asynccontextmanager
async def taking_over(
    link: SocketLink, handshake: bytes, unusual: bytes, read: Callable[[], Awaitable[bytes]]
) -> AsyncIterator[WebSocketConnection]:
    """Give the library the *unusual* frame, and all that *read* returns after it."""
    accepted = trio.Event()

    async def receive() -> bytes:
        nonlocal unusual
        await accepted.wait()
        data, unusual = unusual, b""
        await link.pipe.wait_turn()
        return data or await read()

    def send(data: bytes) -> None:
        if data[0] == frames.CLOSE:  # Its answer to the handshake went long ago.
            link.say_goodbye(data[2:])

    async with trio.open_nursery() as nursery:
        socket = await _accept(nursery, _Stream(handshake, receive, send, link.close))
        accepted.set()
        yield socket
        # The library ends a malformed stream without telling the peer why.
        if socket.closed and socket.closed.code in _MALFORMED:
            link.say_goodbye(socket.closed.code.to_bytes(2))
        nursery.cancel_scope.cancel()


async def _accept(nursery: trio.Nursery, stream: "_Stream") -> WebSocketConnection:
    return await (await wrap_server_stream(nursery, stream, 0, frames.MAX_MESSAGE_BYTES)).accept()


async def _never() -> bytes:
    await trio.sleep_forever()


class _Stream(trio.abc.Stream):
    """What the library takes for the socket, which is itself closed by whoever accepted it."""

    def __init__(
        self,
        handshake: bytes,
        receive: Callable[[], Awaitable[bytes]],
        send: Callable[[bytes], None],
        close: Callable[[], None],
    ) -> None:
        self._handshake = handshake
        self._receive = receive
        self._send = send
        self._close = close

    async def receive_some(self, max_bytes: int | None = None) -> bytes:
        data, self._handshake = self._handshake, b""
        return data or await self._receive()

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        self._send(bytes(data))

    async def wait_send_all_might_not_block(self) -> None:
        await trio.lowlevel.checkpoint()

    async def aclose(self) -> None:
        self._close()
        await trio.lowlevel.checkpoint()
