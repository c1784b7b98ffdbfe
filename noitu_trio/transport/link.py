"""A WebSocket as its session's outbox sees it."""

from collections.abc import Callable

import trio

from noitu_trio.rooms.outbox import Close
from noitu_trio.transport.frames import CLOSE, PING, frame
from noitu_trio.transport.pipe import Pipe


class SocketLink:
    __slots__ = (
        "_awaited", "_pings", "closing", "listening", "pipe", "said_goodbye", "unanswered",
    )  # fmt: skip

    def __init__(self, pipe: Pipe) -> None:
        self.pipe = pipe
        self.listening: trio.CancelScope | None = None
        self.closing: Close | None = None
        self.said_goodbye = False
        self.unanswered = 0
        self._pings = 0
        self._awaited: tuple[int, Callable[[], None]] | None = None

    def send(self, message: bytes) -> None:
        if not self.closing:
            self.pipe.write(frame(message))

    def send_replay(self, messages: list[bytes]) -> None:
        if not self.closing:
            self.pipe.write_all(b"".join(map(frame, messages)))

    def send_passing(self, message: bytes) -> None:
        if not self.pipe.is_behind:
            self.send(message)

    def ping(self, answered: Callable[[], None] | None = None) -> None:
        if not self.closing:
            self._pings += 1
            self._awaited = (self._pings, answered) if answered else self._awaited
            self.pipe.write(frame(b"%d" % self._pings, PING))

    def hear_pong(self, payload: bytes) -> None:
        """Take it as the answer to the ping that it names, and to all before that."""
        number = int(payload) if payload.isdigit() else 0
        if 0 < number <= self._pings:
            self.unanswered = 0
            if self._awaited and self._awaited[0] <= number:
                (_, answered), self._awaited = self._awaited, None
                answered()

    def close(self, why: Close = Close.BREACH) -> None:
        self.closing, self._awaited = self.closing or why, None
        if self.listening:
            self.listening.cancel()

    def say_goodbye(self, payload: bytes) -> None:
        """Send the close frame, unless one has gone."""
        self.close()
        if not self.said_goodbye:
            self.said_goodbye = True
            self.pipe.write(frame(payload, CLOSE))
