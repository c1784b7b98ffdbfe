"""The one port: accepts sockets, and gives each a nursery whose failure is its own."""

from http import HTTPStatus

import attrs
import structlog
import trio
from starlette.types import ASGIApp

from noitu_trio.rooms.hub import Hub
from noitu_trio.rooms.limits import Address
from noitu_trio.transport.access import Access, header
from noitu_trio.transport.http import Exchange
from noitu_trio.transport.library import handshake_of
from noitu_trio.transport.pipe import Pipe
from noitu_trio.transport.sockets import Listener, Socket
from noitu_trio.transport.websocket import Connection

log = structlog.get_logger()


@attrs.define(eq=False)
class Port:
    hub: Hub
    site: ASGIApp
    access: Access
    max_http_sockets: int
    # Sockets that have not upgraded, the longest silent first. That one makes way for a newcomer.
    _http_sockets: dict[Pipe, None] = attrs.Factory(dict)
    _turns: trio.Lock = attrs.Factory(trio.Lock)

    async def accept(self, listener: Listener, connections: trio.Nursery) -> None:
        """Start a task in *connections* for each socket, until cancelled."""
        while True:
            connections.start_soon(self._serve, *await listener.accept())

    def drop_http_sockets(self) -> None:
        for pipe in self._http_sockets:
            pipe.abort()

    async def _serve(self, socket: Socket, peer: str) -> None:
        try:
            async with trio.open_nursery() as nursery:
                pipe = Pipe(socket, nursery, self._turns)
                try:
                    if upgrade := await self._serve_http(pipe, peer):
                        await self._serve_upgrade(pipe, *upgrade)
                    await pipe.linger()
                finally:
                    self._http_sockets.pop(pipe, None)
                    pipe.abort()
        except Exception:
            log.exception("a connection failed and was closed")
        finally:
            socket.close()

    async def _serve_upgrade(self, pipe: Pipe, handshake: bytes, address: Address) -> None:
        self._http_sockets.pop(pipe, None)
        try:
            await Connection(pipe, self.hub, address).serve(handshake)
        finally:
            self.hub.door.release(address, self.hub.outside.now())
        if not self.hub.stopped:
            self._note_http(pipe)  # Its descriptor counts until it has lingered.

    async def _serve_http(self, pipe: Pipe, peer: str) -> tuple[bytes, Address] | None:
        """Answer requests. Return the handshake and address of an upgrade that is let in."""
        exchange = Exchange(pipe)
        self._note_http(pipe)
        while request := await exchange.next_request():
            if request.target.partition(b"?")[0] != b"/ws" or request.method != b"GET":
                self._note_http(pipe)
                await exchange.respond(request, self.access.client_of(peer, request), self.site)
            elif header(request, b"upgrade").lower() != "websocket":
                exchange.refuse(HTTPStatus.UPGRADE_REQUIRED, "This address takes WebSockets.")
            elif not self.access.allows_origin(request):
                exchange.refuse(HTTPStatus.FORBIDDEN, "This origin is not allowed.")
            elif address := self.hub.door.admit(self.access.client_of(peer, request)):
                return handshake_of(request), address
            else:
                exchange.refuse(HTTPStatus.SERVICE_UNAVAILABLE, "Too many connections.")
        return None

    def _note_http(self, pipe: Pipe) -> None:
        self._http_sockets.pop(pipe, None)
        self._http_sockets[pipe] = None
        if len(self._http_sockets) > self.max_http_sockets:
            oldest = next(iter(self._http_sockets))
            del self._http_sockets[oldest]
            oldest.abort()
