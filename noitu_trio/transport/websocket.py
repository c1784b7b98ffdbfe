"""One WebSocket, from its upgrade to its close.

trio-websocket does the handshake, pings, closes, fragments and whatever is malformed. Ordinary
messages go around it, both ways: see `frames`.
"""

import contextlib
import itertools
from collections.abc import Awaitable, Callable
from functools import partial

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
from noitu_trio.transport.frames import MAX_MESSAGE_BYTES, close_frame, frame
from noitu_trio.transport.inbound import LibraryStream, Serve
from noitu_trio.transport.pipe import LINGER_S, Pipe
from noitu_trio.wire import requests

HELLO_TIMEOUT_S = 10
PENDING_TIMEOUT_S = 12
PING_EVERY_S = 20
MAX_UNANSWERED_PINGS = 2
_MALFORMED = (1002, 1007)
_HANDSHAKE_HEADERS = (b"connection", b"upgrade", b"sec-websocket-key", b"sec-websocket-version")

log = structlog.get_logger()


def handshake_of(request: h11.Request) -> bytes:
    """Return *request* with just what the library needs, since odd headers make it raise."""
    headers = (
        b"%s: %s\r\n" % header for header in request.headers if header[0] in _HANDSHAKE_HEADERS
    )
    return b"GET /ws HTTP/1.1\r\nhost: noitu\r\n%s\r\n" % b"".join(headers)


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

    def send_passing(self, message: bytes) -> None:
        if not self._pipe.is_behind:
            self.send(message)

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
            stream = LibraryStream(pipe, handshake, nursery.cancel_scope)
            with trio.fail_after(HELLO_TIMEOUT_S):
                socket = await (
                    await wrap_server_stream(nursery, stream, 0, MAX_MESSAGE_BYTES)
                ).accept()
            link = _Link(socket, pipe, nursery)
            session = Session(hub, link, address)
            stream.open(serve := partial(_serve, session, link))
            try:
                with link.listening, contextlib.suppress(ConnectionClosed):
                    await _listen(socket.get_message, serve, stream, link, session)
            finally:
                link.close(Close.BREACH)
                session.drop()
                # The library ends a malformed stream without telling the peer why.
                if socket.closed and socket.closed.code in _MALFORMED and not stream.sent_close:
                    pipe.write(close_frame(socket.closed.code))
            with trio.move_on_after(LINGER_S):
                await socket.aclose(link.closing or Close.BREACH)
            nursery.cancel_scope.cancel()
    except* Exception as faults:  # noqa: BLE001 (see below)
        # The library's own reader raises on some broken peers, and so only this guard sees it.
        log.debug("a connection broke", reason=repr(faults.exceptions[0]))


async def _listen(
    receive: Callable[[], Awaitable[bytes | str]],
    serve: Serve,
    stream: LibraryStream,
    link: _Link,
    session: Session,
) -> None:
    """Keep the connection's time, and serve what the library reads, until the peer falls silent."""
    opened = trio.current_time()
    for deadline in itertools.chain(
        [opened + HELLO_TIMEOUT_S], itertools.count(opened + PING_EVERY_S, PING_EVERY_S)
    ):
        with trio.move_on_at(deadline):
            while True:
                message = await receive()
                stream.credit(message)
                if rest := serve(message):
                    await rest
        if not session.id:
            session.end(Close.BREACH, Refusal.HANDSHAKE_REQUIRED)
        elif link.unanswered == MAX_UNANSWERED_PINGS:
            return
        elif deadline >= opened + PING_EVERY_S:
            link.unanswered += 1
            link.ping()


def _serve(session: Session, link: _Link, message: bytes | str) -> Awaitable[None] | None:
    try:
        pending = None if link.closing else requests.serve(session, message)
    except Exception:  # noqa: BLE001 (`_fail` logs it)
        _fail(session)
        return None
    return _finish(pending, session) if pending else None


async def _finish(pending: Pending, session: Session) -> None:
    refusal: Refusal | None = Refusal.BUSY
    # Shielded from the connection's own clock, which would otherwise cut a request in two.
    with trio.move_on_after(PENDING_TIMEOUT_S, shield=True):
        try:
            refusal = await pending()
        except StoreError as error:
            log.error("a read from the store failed", reason=str(error))
        except Exception:  # noqa: BLE001 (`_fail` logs it)
            _fail(session)
    if refusal:
        session.refuse(refusal)


def _fail(session: Session) -> None:
    log.exception("a request failed, and its connection was closed")
    session.end(Close.OUR_FAULT, Refusal.BUSY)
