"""The client's end of a WebSocket: wsproto on a stream.

trio-websocket passes every message from a reader task to its user. That hop is optional here, so
that one core can be ten thousand players.
"""

import contextlib
from collections import deque
from typing import Self

import trio
from trio_websocket import ConnectionRejected
from wsproto import events
from wsproto.connection import CLIENT, Connection
from wsproto.frame_protocol import CloseReason
from wsproto.handshake import H11Handshake
from wsproto.utilities import LocalProtocolError, RemoteProtocolError

CLOSE_TIMEOUT_SECONDS = 1
# Past this the client stops reading, pings included, until its user catches up.
UNREAD_LIMIT_MESSAGES = 1024
MAX_MESSAGE_BYTES = 2**20
_READ_BYTES = 4096
_STREAM_ENDED = (trio.BrokenResourceError, trio.ClosedResourceError)


class ClosedError(Exception):
    """The socket has closed with the WebSocket status *code*; 1006 means that it broke."""

    def __init__(self, code: int) -> None:
        super().__init__(f"the connection closed with code {code:d}")
        self.code = int(code)


class WebSocket:
    def __init__(self, stream: trio.abc.Stream, protocol: Connection) -> None:
        self.stream = stream
        self.close_code: int | None = None
        self._protocol = protocol
        self._unread: deque[bytes] = deque()
        self._partial = b""
        self._sending = trio.StrictFIFOLock()
        # Where the reader task, if there is one, and its user wait for each other.
        self._handover: trio.lowlevel.ParkingLot | None = None

    @classmethod
    async def open(cls, stream: trio.abc.Stream, request: events.Request) -> Self:
        """Upgrade *stream*, or raise `ConnectionRejected` or `ClosedError`."""
        handshake = H11Handshake(CLIENT)
        try:
            await stream.send_all(handshake.send(request))
            while handshake.connection is None:
                if not (data := await stream.receive_some(_READ_BYTES)):
                    raise ClosedError(CloseReason.ABNORMAL_CLOSURE)
                handshake.receive_data(bytes(data))
                for event in handshake.events():
                    if isinstance(event, events.RejectConnection):
                        raise ConnectionRejected(event.status_code, tuple(event.headers), None)
        except _STREAM_ENDED:
            raise ClosedError(CloseReason.ABNORMAL_CLOSURE) from None
        except RemoteProtocolError:
            raise ClosedError(CloseReason.PROTOCOL_ERROR) from None
        socket = cls(stream, handshake.connection)
        await socket._take_events()  # Frames may have come with the answer.
        return socket

    def read_ahead(self, nursery: trio.Nursery) -> None:
        """From now on, read and answer pings in a task, whether or not anyone calls `receive`."""
        self._handover = trio.lowlevel.ParkingLot()
        nursery.start_soon(self._keep_reading, self._handover)

    async def send(self, message: bytes) -> None:
        if self.close_code or not await self._write(events.BytesMessage(message)):
            await trio.lowlevel.checkpoint()
            raise ClosedError(self.close_code or CloseReason.ABNORMAL_CLOSURE)

    async def receive(self) -> bytes:
        if self._unread and self._handover is None:
            # They came in one read, and a task switch for each would slow down a replay.
            await trio.lowlevel.checkpoint_if_cancelled()
        elif self._unread or self.close_code:
            await trio.lowlevel.checkpoint()
        while not self._unread:
            if self.close_code:
                raise ClosedError(self.close_code)
            await (self._read() if self._handover is None else self._handover.park())
        if self._handover is not None:
            self._handover.unpark_all()
        return self._unread.popleft()

    async def close(self) -> None:
        """Say goodbye, and wait a moment for the answer."""
        with trio.move_on_after(CLOSE_TIMEOUT_SECONDS), contextlib.suppress(ClosedError):
            if await self._write(events.CloseConnection(CloseReason.NORMAL_CLOSURE)):
                while True:
                    await self.receive()
        self.close_code = self.close_code or int(CloseReason.NORMAL_CLOSURE)

    async def _keep_reading(self, handover: trio.lowlevel.ParkingLot) -> None:
        while not self.close_code:
            if len(self._unread) > UNREAD_LIMIT_MESSAGES:
                await handover.park()
            else:
                await self._read()
                handover.unpark_all()

    async def _read(self) -> None:
        try:
            data = await self.stream.receive_some(_READ_BYTES)
        except _STREAM_ENDED:
            data = b""
        self._protocol.receive_data(bytes(data) or None)
        await self._take_events()

    async def _take_events(self) -> None:
        for event in self._protocol.events():
            match event:
                case events.BytesMessage():
                    self._partial += event.data
                    if len(self._partial) > MAX_MESSAGE_BYTES:
                        await self._end(CloseReason.MESSAGE_TOO_BIG)
                    elif event.message_finished:
                        self._unread.append(self._partial)
                        self._partial = b""
                case events.Ping():
                    await self._answer(event.response())
                case events.CloseConnection():
                    await self._end(event.code)
                case events.TextMessage():
                    await self._end(CloseReason.UNSUPPORTED_DATA)
            if self.close_code:
                return

    async def _end(self, code: int) -> None:
        self.close_code = int(code)
        await self._answer(events.CloseConnection(code))

    async def _answer(self, event: events.Event) -> None:
        # Shielded, or cancelling a read could tear the frame.
        with trio.move_on_after(CLOSE_TIMEOUT_SECONDS, shield=True):
            await self._write(event)

    async def _write(self, event: events.Event) -> bool:
        """Return whether *event* could be sent."""
        try:
            self._sending.acquire_nowait()  # Waiting for a free lock would cost a task switch.
        except trio.WouldBlock:
            await self._sending.acquire()
        try:
            await self.stream.send_all(self._protocol.send(event))
        except (*_STREAM_ENDED, LocalProtocolError):  # The last means that a close has begun.
            return False
        finally:
            self._sending.release()
        return True
