"""The two ways to get a `Client`."""

import functools
import re
import ssl
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from urllib.parse import SplitResult, urlsplit

import trio
from wsproto.events import Request

from noitu_trio.client.player import Client, Tap
from noitu_trio.client.websocket import WebSocket

OPEN_TIMEOUT_SECONDS = 10
_URL = re.compile(
    r"wss?://(?:\[[0-9A-Fa-f:.]+\]|(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?)(?::\d+)?(?:/[!-~]*)?"
)
_tls_context = functools.cache(ssl.create_default_context)  # Each loads every root certificate.


def parse_url(url: str) -> SplitResult:
    """Return the parts of a server's address, or raise ValueError."""
    parts = urlsplit(url)
    if not (_URL.fullmatch(url) and parts.port != 0):  # Reading the port checks it.
        raise ValueError(f"{url!r} is not an address like ws://127.0.0.1:8080/ws")
    return parts


@asynccontextmanager
async def connect(
    url: str,
    *,
    headers: Mapping[str, str] | None = None,
    tap: Tap | None = None,
    read_ahead: bool = True,
) -> AsyncIterator[Client]:
    """Connect to a ``ws://`` or ``wss://`` *url*, or raise `OSError`; then as `connect_over`."""
    parts = parse_url(url)
    with trio.fail_after(OPEN_TIMEOUT_SECONDS):
        stream = await _open_stream(parts)
    path = parts._replace(scheme="", netloc="", fragment="").geturl() or "/ws"
    async with connect_over(
        stream, host=parts.netloc, path=path, headers=headers, tap=tap, read_ahead=read_ahead
    ) as client:
        yield client


@asynccontextmanager
async def connect_over(
    stream: trio.abc.Stream,
    *,
    host: str = "localhost",
    path: str = "/ws",
    headers: Mapping[str, str] | None = None,
    tap: Tap | None = None,
    read_ahead: bool = True,
) -> AsyncIterator[Client]:
    """Speak the protocol over *stream*, and close it on the way out.

    A refused upgrade raises `trio_websocket.ConnectionRejected`, an unanswered one
    `trio.TooSlowError` and a broken one `ClosedError`. These, and errors from the block, come bare,
    not in a group. *tap* is called with each envelope as it is sent or read. Without *read_ahead*
    the client has no task of its own, and reads and answers pings only while it is being read.
    """
    extra_headers = [(name.encode(), value.encode()) for name, value in (headers or {}).items()]
    try:
        with trio.fail_after(OPEN_TIMEOUT_SECONDS):
            socket = await WebSocket.open(stream, Request(host, path, extra_headers=extra_headers))
        async with trio.open_nursery() as nursery:
            if read_ahead:
                socket.read_ahead(nursery)
            yield Client(socket, tap)
            await socket.close()
            nursery.cancel_scope.cancel()
    except BaseExceptionGroup as group:
        if len(group.exceptions) > 1:
            raise
        error = group.exceptions[0]
        raise error from error.__cause__
    finally:
        await trio.aclose_forcefully(stream)


async def _open_stream(parts: SplitResult) -> trio.abc.Stream:
    assert parts.hostname
    if parts.scheme == "ws":
        return await trio.open_tcp_stream(parts.hostname, parts.port or 80)
    stream = await trio.open_ssl_over_tcp_stream(
        parts.hostname, parts.port or 443, https_compatible=True, ssl_context=_tls_context()
    )
    try:
        await stream.do_handshake()
    except BaseException as error:
        await trio.aclose_forcefully(stream)
        if isinstance(error, trio.BrokenResourceError):
            raise ConnectionError(f"TLS failed: {error.__cause__}") from error.__cause__
        raise
    return stream
