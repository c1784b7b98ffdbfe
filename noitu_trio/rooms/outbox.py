"""The way out to a connection, which no message takes before the journal has what it follows."""

import enum
from collections import deque
from collections.abc import Callable, Container
from functools import partial
from typing import Protocol

import attrs
import trio

from noitu_trio.storage.backend import Writer

MAX_HELD_MESSAGES = 1_000  # For one connection.


class Close(enum.IntEnum):
    """Why the server ends a connection, as its WebSocket close code."""

    REPLACED = 1000
    STOPPING = 1001
    BREACH = 1008
    OUR_FAULT = 1011


class Link(Protocol):
    """One connection. No call waits, raises, or calls back before it returns."""

    def send(self, message: bytes) -> None:
        """Send, or drop the connection if it has fallen too far behind."""

    def send_replay(self, messages: list[bytes]) -> None:
        """Send, however much it is."""

    def send_passing(self, message: bytes) -> None:
        """Send, unless it would have to wait."""

    def ping(self, answered: Callable[[], None]) -> None: ...

    def close(self, why: Close) -> None:
        """Close after what has been sent."""


class Listener(Protocol):
    """Someone, or a crowd, who hears a room."""

    def send(self, message: bytes) -> None: ...

    def send_extra(self, message: bytes) -> None:
        """Send a kind of message that only an extended client knows."""

    def send_passing(self, message: bytes) -> None:
        """As `send_extra`, but drop it rather than have it wait."""


class Gate:
    """Holds everyone's messages, in order, while the journal is behind."""

    def __init__(self, writer: Writer) -> None:
        self.writer = writer
        self._held: deque[tuple[int, Outbox | None, Callable[[], None]]] = deque()
        self.released_at = 0.0

    def hold(self, outbox: "Outbox", delivery: Callable[[], None]) -> None:
        outbox.held += 1
        if outbox.held <= MAX_HELD_MESSAGES:
            self._held.append((self.writer.position, outbox, delivery))
        else:
            outbox.link.close(Close.OUR_FAULT)

    def after_writes(self, call: Callable[[], None]) -> None:
        """Call once the write just made is confirmed, and all that waited for it has been sent."""
        self._held.append((self.writer.position, None, call))

    def release(self) -> None:
        self.released_at, confirmed = trio.current_time(), self.writer.confirmed
        while self._held and self._held[0][0] <= confirmed:
            _, outbox, delivery = self._held.popleft()
            if outbox:
                outbox.held -= 1
            delivery()

    def discard(self, spared: Container["Outbox"] = ()) -> None:
        """Drop all that is held, and the connections that would have had a gap. They resume."""
        while self._held:
            if outbox := self._held.popleft()[1]:
                outbox.held = 0
                if outbox not in spared:
                    outbox.link.close(Close.OUR_FAULT)


@attrs.define(eq=False)
class Outbox:
    link: Link
    gate: Gate
    extended: bool = False
    held: int = 0

    def send(self, message: bytes) -> None:
        # As `_deliver`, written out because every message comes this way.
        writer = self.gate.writer
        if writer.confirmed == writer.position:
            self.link.send(message)
        else:
            self.gate.hold(self, partial(self.link.send, message))

    def send_extra(self, message: bytes) -> None:
        if self.extended:
            self.send(message)

    def send_passing(self, message: bytes) -> None:
        if self.extended:
            self._deliver(partial(self.link.send_passing, message))

    def send_replay(self, messages: list[bytes]) -> None:
        self._deliver(partial(self.link.send_replay, messages))

    def ping(self, answered: Callable[[], None]) -> None:
        self._deliver(partial(self.link.ping, answered))

    def close(self, why: Close) -> None:
        self._deliver(partial(self.link.close, why))

    def _deliver(self, delivery: Callable[[], None]) -> None:
        if self.gate.writer.confirmed == self.gate.writer.position:
            delivery()
        else:
            self.gate.hold(self, delivery)
