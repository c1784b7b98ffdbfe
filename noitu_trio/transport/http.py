"""HTTP/1.1 on a pipe: h11 reads each request, and an ASGI app answers it."""

from http import HTTPStatus
from urllib.parse import unquote

import h11
import trio
from starlette.types import ASGIApp, Message

from noitu_trio.transport.pipe import Pipe

REQUEST_TIMEOUT_S = 10
SEND_TIMEOUT_S = 30  # For each part of a response.
MAX_REQUEST_BYTES = 32 * 1024


class Exchange:
    """The requests and responses of one connection."""

    def __init__(self, pipe: Pipe) -> None:
        self._pipe = pipe
        self._http = h11.Connection(h11.SERVER, max_incomplete_event_size=MAX_REQUEST_BYTES)
        self._head_only = False

    async def next_request(self) -> h11.Request | None:
        """Return the next request, or None when the connection is done with. Bodies are refused."""
        if self._http.states == {h11.CLIENT: h11.DONE, h11.SERVER: h11.DONE}:
            self._http.start_next_cycle()
            self._head_only = False
        if self._http.our_state is not h11.IDLE:
            return None
        with trio.move_on_after(REQUEST_TIMEOUT_S):
            try:
                request = await self._next_event()
                if not isinstance(request, h11.Request):
                    return None
                self._head_only = request.method == b"HEAD"
                if isinstance(await self._next_event(), h11.EndOfMessage):
                    return request
                self.refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
            except h11.RemoteProtocolError as error:
                self.refuse(HTTPStatus(error.error_status_hint))
        return None

    def refuse(self, status: HTTPStatus, reason: str = "") -> None:
        """Answer with one line of text, and end the connection."""
        self._start(status, [(b"content-type", b"text/plain"), (b"connection", b"close")])
        self._write_body(f"{reason or status.phrase}\n".encode())
        self._pipe.write(self._http.send(h11.EndOfMessage()))

    async def respond(self, request: h11.Request, client: str, app: ASGIApp) -> None:
        path, _, query = request.target.partition(b"?")

        async def receive() -> Message:
            return {"type": "http.request"}

        async def send(message: Message) -> None:
            if message["type"] == "http.response.start":
                self._start(HTTPStatus(message["status"]), message["headers"])
                return
            self._write_body(message.get("body", b""))
            if not message.get("more_body"):
                self._pipe.write(self._http.send(h11.EndOfMessage()))
            await self._drain()

        scope = {
            "type": "http",
            "asgi": {"version": "3.0", "spec_version": "2.4"},
            "http_version": request.http_version.decode(),
            "method": request.method.decode(),
            "path": unquote(path),
            "client": (client, 0),
            "query_string": query,
            "headers": list(request.headers),
        }
        await app(scope, receive, send)
        if self._http.trailing_data[0]:  # Pipelined requests need no read between them.
            await self._pipe.wait_turn()

    async def _drain(self) -> None:
        if self._pipe.is_behind:  # A scope for every response would swell trio's heap of deadlines.
            with trio.move_on_after(SEND_TIMEOUT_S):
                await self._pipe.drain()
                return
            self._pipe.abort()

    def _start(self, status: HTTPStatus, headers: list[tuple[bytes, bytes]]) -> None:
        response = h11.Response(status_code=status, reason=status.phrase, headers=headers)
        self._pipe.write(self._http.send(response))

    def _write_body(self, data: bytes) -> None:
        if not self._head_only:
            self._pipe.write_all(self._http.send(h11.Data(data)))

    async def _next_event(self) -> object:
        while (event := self._http.next_event()) is h11.NEED_DATA:
            self._http.receive_data(await self._pipe.read())
            await self._pipe.wait_turn()
        return event
