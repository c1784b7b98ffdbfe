"""The operating system's sockets, behind the few calls that a simulated network also offers."""

import contextlib
import errno
import socket
from collections.abc import Awaitable
from typing import Protocol

import structlog
import trio

_BACKLOG = 65_535  # The kernel lowers it to its own limit.
_OUT_OF_RESOURCES = {errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.ENOBUFS}
_RESOURCE_PAUSE_S = 0.1
_ACCEPTS_PER_TURN = 4

log = structlog.get_logger()


class Socket(Protocol):
    """A non-blocking connection: a call that cannot proceed raises BlockingIOError."""

    def send(self, data: bytes | bytearray, /) -> int: ...

    def recv(self, size: int, /) -> bytes: ...

    def readable(self) -> Awaitable[None]: ...

    async def writable(self) -> None: ...

    def send_eof(self) -> None: ...

    def close(self) -> None: ...


class Listener(Protocol):
    async def accept(self) -> tuple[Socket, str]:
        """Return the next connection and its peer's IP address."""


class TcpSocket(socket.socket):
    __slots__ = ()

    def readable(self) -> Awaitable[None]:
        return trio.lowlevel.wait_readable(self.fileno())  # noqa: ASYNC105 (one frame fewer)

    async def writable(self) -> None:
        await trio.lowlevel.wait_writable(self.fileno())

    def send_eof(self) -> None:
        self.shutdown(socket.SHUT_WR)

    def close(self) -> None:
        trio.lowlevel.notify_closing(self)
        super().close()


class TcpListener:
    def __init__(self, host: str, port: int) -> None:
        """Listen at once, on every interface if *host* is empty. Raise OSError if that fails."""
        everywhere = not host and socket.has_dualstack_ipv6()
        family = socket.AF_INET6 if everywhere or ":" in host else socket.AF_INET
        self._socket = socket.create_server(
            (host, port), family=family, backlog=_BACKLOG, dualstack_ipv6=everywhere
        )
        self._socket.setblocking(False)
        self._burst_left = 0
        self.port: int = self._socket.getsockname()[1]

    def close(self) -> None:
        self._socket.close()

    async def accept(self) -> tuple[Socket, str]:
        starved = False
        while True:
            # A few for each turn of the loop, so that a busy server still answers newcomers.
            if not self._burst_left:
                await trio.lowlevel.wait_readable(self._socket)
                self._burst_left = _ACCEPTS_PER_TURN
            self._burst_left -= 1
            try:
                plain, (peer, *_) = self._socket.accept()
            except OSError as error:  # Most often, there are no more.
                self._burst_left = 0
                if error.errno in _OUT_OF_RESOURCES:
                    if not starved:
                        log.warning("cannot accept connections for now", reason=error.strerror)
                    starved = True
                    await trio.sleep(_RESOURCE_PAUSE_S)
                continue
            connection = TcpSocket(plain.family, plain.type, plain.proto, plain.detach())
            connection.setblocking(False)
            with contextlib.suppress(OSError):
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return connection, peer
