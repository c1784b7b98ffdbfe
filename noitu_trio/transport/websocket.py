"""One WebSocket, from its upgrade to its close."""

import contextlib
from collections.abc import Awaitable, Callable
from functools import partial

import structlog
import trio
from trio_websocket import ConnectionClosed, WebSocketConnection

from noitu_trio.rooms.handle import Pending
from noitu_trio.rooms.hub import Hub
from noitu_trio.rooms.limits import Address
from noitu_trio.rooms.outbox import Close
from noitu_trio.rooms.session import Session
from noitu_trio.rules.refusals import Refusal
from noitu_trio.storage.backend import StoreError
from noitu_trio.transport import library
from noitu_trio.transport.inbound import Reader
from noitu_trio.transport.link import SocketLink
from noitu_trio.transport.pipe import LINGER_S, Pipe
from noitu_trio.wire import requests

HELLO_TIMEOUT_S = 10
PENDING_TIMEOUT_S = 12
PING_EVERY_S = 20
MAX_UNANSWERED_PINGS = 2

log = structlog.get_logger()


class Connection:
    __slots__ = ("_checks", "_link", "_opened", "_session")

    def __init__(self, pipe: Pipe, hub: Hub, address: Address) -> None:
        self._link = SocketLink(pipe)
        self._session = Session(hub, self._link, address)
        self._opened = trio.current_time()
        self._checks = 0  # Of its time: the first for Hello, and then one for each ping.

    async def serve(self, handshake: bytes) -> None:
        """Serve one session. Whatever the peer does, this returns and raises nothing."""
        link = self._link
        try:
            if not await library.shake_hands(link.pipe, handshake):
                return
            reader = Reader(link, self._serve_message)
            if unusual := await self._keeping_time(reader.next_unusual):
                reader.serve = None
                async with library.taking_over(
                    link, handshake, unusual, reader.next_unusual
                ) as socket:
                    await self._keeping_time(partial(self._serve_from, socket))
        except* Exception as faults:  # noqa: BLE001 (see below)
            # The library's own reader raises on some broken peers, and so only this guard sees it.
            log.debug("a connection broke", reason=repr(faults.exceptions[0]))
        finally:
            why = link.closing
            link.close()
            self._session.drop()
        if why and not link.said_goodbye:
            link.say_goodbye(why.to_bytes(2))
            with trio.move_on_after(LINGER_S):
                await link.pipe.read()  # The peer's own goodbye, most likely.

    async def _keeping_time(self, read: Callable[[], Awaitable[bytes]]) -> bytes:
        """Call *read*, and again after each check that cuts it short, unless the link closes."""
        link = self._link
        while not link.closing:
            deadline = self._opened + (self._checks * PING_EVERY_S or HELLO_TIMEOUT_S)
            with trio.CancelScope(deadline=deadline) as link.listening:
                return await read()
            if not link.closing:
                self._check()
        return b""

    def _check(self) -> None:
        link = self._link
        if not self._session.id:
            self._session.end(Close.BREACH, Refusal.HANDSHAKE_REQUIRED)
        elif link.unanswered == MAX_UNANSWERED_PINGS:
            link.close()
        elif self._checks:
            link.unanswered += 1
            link.ping()
        self._checks += 1

    async def _serve_from(self, socket: WebSocketConnection) -> bytes:
        with contextlib.suppress(ConnectionClosed):
            while True:
                if rest := self._serve_message(await socket.get_message()):
                    await rest
        return b""

    def _serve_message(self, message: bytes | str) -> Awaitable[None] | None:
        try:
            pending = None if self._link.closing else requests.serve(self._session, message)
        except Exception:  # noqa: BLE001 (`_fail` logs it)
            _fail(self._session)
            return None
        return _finish(pending, self._session) if pending else None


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
