"""What a WebSocket's peer sends: metered, then served at once or left for trio-websocket."""

from collections.abc import Awaitable, Callable

import trio

from noitu_trio.transport import frames
from noitu_trio.transport.link import SocketLink

# Frames that come to no message, such as pings and empty fragments, escape the frame bucket.
MAX_SPARE_FRAMES = 200
SPARE_FRAMES_PER_S = 8
_READ_BYTES = 1024
_FRAMES_IN_A_ROW = 2  # Of one read. The rest each wait for a turn.
_NOTHING_YET = frames.measure(b"")
_USUAL_GOODBYES = (b"", (1000).to_bytes(2), (1001).to_bytes(2))

# Serves a message, and returns what is left to await, if anything.
Serve = Callable[[bytes | str], Awaitable[None] | None]


class Reader:
    """It serves whole binary messages, pings, pongs and the usual goodbyes."""

    __slots__ = ("_forgiven_at", "_in_step", "_link", "_unread", "serve")

    def __init__(self, link: SocketLink, serve: Serve) -> None:
        self.serve: Serve | None = serve  # Unset once the library reads the messages.
        self._link = link
        self._unread = b""
        self._in_step = True  # Whether it knows where the next frame begins.
        self._forgiven_at = 0.0  # When every spare frame so far will have been.

    async def next_unusual(self) -> bytes:
        """Return the next of any other kind, or nothing at the end. It is safe to cancel."""
        link, pipe, in_a_row = self._link, self._link.pipe, 0
        while self._in_step and not link.closing:
            data = self._unread
            if (extent := frames.measure(data) if data else _NOTHING_YET) is None:
                self._in_step, self._unread = False, b""
                return data
            if len(data) < extent[1]:
                if not (more := await pipe.read(_READ_BYTES)):
                    break
                self._unread, in_a_row = data + more, 0
                continue
            if (in_a_row := in_a_row + 1) > _FRAMES_IN_A_ROW:
                await pipe.wait_turn()
            start, end = extent
            self._unread, payload = data[end:], frames.unmasked(data, start, end)
            if data[0] == frames.WHOLE_BINARY and self.serve:
                if rest := self.serve(payload):
                    await rest
            elif not self._control(data[0], payload):
                return data[:end]
        return b"" if self._in_step else await pipe.read(_READ_BYTES)

    def _control(self, kind: int, payload: bytes) -> bool:
        """Serve a control frame, or return False if this is none that is served here."""
        link, small = self._link, len(payload) <= frames.MAX_CONTROL_BYTES
        if kind & frames.CONTROL or not payload:
            self._charge()
        if kind == frames.PONG and small:
            link.hear_pong(payload)
        elif kind == frames.PING and small:
            link.pipe.write(frames.frame(payload, frames.PONG))
        elif kind == frames.CLOSE and payload in _USUAL_GOODBYES and self.serve:
            link.say_goodbye(payload)
        else:
            return False
        return True

    def _charge(self) -> None:
        now = trio.current_time()
        self._forgiven_at = max(self._forgiven_at, now) + 1 / SPARE_FRAMES_PER_S
        if self._forgiven_at - now > MAX_SPARE_FRAMES / SPARE_FRAMES_PER_S:
            self._link.pipe.abort()
            self._link.close()
