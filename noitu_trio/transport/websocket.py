"""One WebSocket, from its upgrade to its close.

trio-websocket does the handshake, reads frames, and answers pings and closes. Our messages are
framed here and written straight to the pipe, which spares each a task switch.
"""

import contextlib
import itertools
import struct
from collections.abc import Awaitable, Callable

import h11
import structlog
import trio
from trio_websocket import ConnectionClosed, WebSocketConnection, wrap_server_stream

from noitu_trio.rooms.handle import Pending
from noitu_trio.rooms.hub import Hub
from noitu_trio.rooms.limits import Address
from noitu_trio.rooms.outbox import Close
from noitu_trio.rooms.session import Session
from noitu_trio.rules.refusals import Refusal
from noitu_trio.storage.backend import StoreError
from noitu_trio.transport.pipe import LINGER_S, Pipe
from noitu_trio.wire import requests

MAX_MESSAGE_BYTES = 4096
HELLO_TIMEOUT_S = 10
PENDING_TIMEOUT_S = 12
PING_EVERY_S = 20
MAX_UNANSWERED_PINGS = 2
# Bytes that come to no message, such as pings and empty fragments, escape the frame bucket.
MAX_OVERHEAD_BYTES = 16 * 1024
OVERHEAD_BYTES_PER_S = 512
_FRAME_HEADER_BYTES = 8  # The most that a client needs for a message that we accept.
_CLOSE = 0x88  # The first byte of a close frame.
_MALFORMED = (1002, 1007)
_READ_BYTES = 1024  # The library parses a whole read before anyone else runs.
_HANDSHAKE_HEADERS = (b"connection", b"upgrade", b"sec-websocket-key", b"sec-websocket-version")

log = structlog.get_logger()


def frame(message: bytes) -> bytes:
    """Return *message* as one binary frame from a server (RFC 6455, section 5.2)."""
    size = len(message)
    if size < 126:
        return struct.pack("!BB", 0x82, size) + message
    if size < 2**16:
        return struct.pack("!BBH", 0x82, 126, size) + message
    return struct.pack("!BBQ", 0x82, 127, size) + message


def handshake_of(request: h11.Request) -> bytes:
    """Return *request* with just what the library needs, since odd headers make it raise."""
    headers = (
        b"%s: %s\r\n" % header for header in request.headers if header[0] in _HANDSHAKE_HEADERS
    )
    return b"GET /ws HTTP/1.1\r\nhost: noitu\r\n%s\r\n" % b"".join(headers)


class _LibraryStream(trio.abc.Stream):
    """What trio-websocket takes for the socket."""

    __slots__ = ("_counted_at", "_handshake", "_pipe", "_scope", "overhead", "sent_close")

    def __init__(self, pipe: Pipe, handshake: bytes, scope: trio.CancelScope) -> None:
        self.overhead = 0.0
        self.sent_close = False
        self._counted_at = trio.current_time()
        self._pipe = pipe
        self._handshake = handshake
        self._scope = scope

    async def receive_some(self, max_bytes: int | None = None) -> bytes:
        if self._handshake:
            data, self._handshake = self._handshake, b""
            return data
        data = await self._pipe.read(_READ_BYTES)
        self.overhead = max(self.overhead, 0) + len(data)
        if self.overhead > MAX_OVERHEAD_BYTES:
            now = trio.current_time()
            forgiven = (now - self._counted_at) * OVERHEAD_BYTES_PER_S
            self.overhead -= min(forgiven, MAX_OVERHEAD_BYTES)
            self._counted_at = now
            if self.overhead > MAX_OVERHEAD_BYTES:
                self._pipe.abort()
                return b""
        return data

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        self.sent_close |= data[0] == _CLOSE
        self._pipe.write(bytes(data))

    async def wait_send_all_might_not_block(self) -> None:
        await trio.lowlevel.checkpoint()

    async def aclose(self) -> None:
        self._scope.cancel()  # The socket itself is closed by whoever accepted it.
        await trio.lowlevel.checkpoint()


class _Link:
    """A WebSocket as its session's outbox sees it."""

    __slots__ = ("_nursery", "_pings", "_pipe", "_socket", "closing", "listening", "unanswered")

    def __init__(self, socket: WebSocketConnection, pipe: Pipe, nursery: trio.Nursery) -> None:
        self.listening = trio.CancelScope()
        self.closing: Close | None = None
        self.unanswered = 0
        self._socket = socket
        self._pipe = pipe
        self._nursery = nursery
        self._pings = itertools.count()

    def send(self, message: bytes) -> None:
        if not (self.closing or self._socket.closed):
            self._pipe.write(frame(message))

    def send_replay(self, messages: list[bytes]) -> None:
        if not (self.closing or self._socket.closed):
            self._pipe.write_all(b"".join(map(frame, messages)))

    def is_behind(self) -> bool:
        return self._pipe.is_behind

    def ping(self, answered: Callable[[], None] | None = None) -> None:
        if not self.closing:
            self._nursery.start_soon(self._await_pong, answered)

    def close(self, why: Close) -> None:
        self.closing = self.closing or why
        self.listening.cancel()

    async def _await_pong(self, answered: Callable[[], None] | None) -> None:
        with contextlib.suppress(ConnectionClosed):
            await self._socket.ping(b"%d" % next(self._pings))
            self.unanswered = 0
            if answered:
                answered()


async def serve_websocket(pipe: Pipe, handshake: bytes, hub: Hub, address: Address) -> None:
    """Serve one session. Whatever the peer does, this returns and raises nothing."""
    try:
        async with trio.open_nursery() as nursery:
            stream = _LibraryStream(pipe, handshake, nursery.cancel_scope)
            with trio.fail_after(HELLO_TIMEOUT_S):
                socket = await (
                    await wrap_server_stream(nursery, stream, 0, MAX_MESSAGE_BYTES)
                ).accept()
            link = _Link(socket, pipe, nursery)
            session = Session(hub, link, address)
            try:
                with link.listening, contextlib.suppress(ConnectionClosed):
                    await _listen(socket.get_message, stream, link, session)
            finally:
                link.close(Close.BREACH)
                session.drop()
                # The library ends a malformed stream without telling the peer why.
                if socket.closed and socket.closed.code in _MALFORMED and not stream.sent_close:
                    pipe.write(struct.pack("!BBH", _CLOSE, 2, socket.closed.code))
            with trio.move_on_after(LINGER_S):
                await socket.aclose(link.closing or Close.BREACH)
            nursery.cancel_scope.cancel()
    except* Exception as faults:  # noqa: BLE001 (see below)
        # The library's own reader raises on some broken peers, and so only this guard sees it.
        log.debug("a connection broke", reason=repr(faults.exceptions[0]))


async def _listen(
    receive: Callable[[], Awaitable[bytes | str]],
    stream: _LibraryStream,
    link: _Link,
    session: Session,
) -> None:
    """Serve messages until the peer falls silent. Between them, keep the connection's time."""
    opened = trio.current_time()
    for deadline in itertools.chain(
        [opened + HELLO_TIMEOUT_S], itertools.count(opened + PING_EVERY_S, PING_EVERY_S)
    ):
        with trio.move_on_at(deadline):
            while True:
                message = await receive()
                stream.overhead -= len(message) + _FRAME_HEADER_BYTES
                try:
                    if pending := requests.serve(session, message):
                        await _finish(pending, session)
                except Exception:
                    log.exception("a request failed, and its connection was closed")
                    session.end(Close.OUR_FAULT, Refusal.BUSY)
        if not session.id:
            session.end(Close.BREACH, Refusal.HANDSHAKE_REQUIRED)
        elif link.unanswered == MAX_UNANSWERED_PINGS:
            return
        elif deadline >= opened + PING_EVERY_S:
            link.unanswered += 1
            link.ping()


async def _finish(pending: Pending, session: Session) -> None:
    refusal: Refusal | None = Refusal.BUSY
    # Shielded from the connection's own clock, which would otherwise cut a request in two.
    with trio.move_on_after(PENDING_TIMEOUT_S, shield=True), contextlib.suppress(StoreError):
        refusal = await pending()
    if refusal:
        session.refuse(refusal)
