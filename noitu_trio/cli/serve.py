"""The default command: serve until told to stop."""

import contextlib
import gc
import os
import signal
import sys
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any

import attrs
import click
import structlog
import trio

from noitu_trio import settings as parse
from noitu_trio.cli import options
from noitu_trio.cli.operating import ADDRESS_FILE
from noitu_trio.cli.options import Command, setting
from noitu_trio.rooms.outside import Outside
from noitu_trio.rooms.wordbook import Wordbook
from noitu_trio.server import open_server
from noitu_trio.settings import Settings
from noitu_trio.storage.backend import StoreError
from noitu_trio.transport.pacing import Pacer
from noitu_trio.transport.sockets import TcpListener

DEFAULT_ADDRESS = ("127.0.0.1", 8080)
_OTHER_FILES = 64  # The store, the listener, trio's own, and static files being read.
# Players' objects live long and seldom form cycles, so collections can be rare.
_GC_THRESHOLDS = (10_000, 20, 100)

log = structlog.get_logger()

_OPTIONS = (
    setting("addr", "address", "host:port", parse.parse_address,
            "Where to listen; :8080 is every interface.  [default: 127.0.0.1:8080]"),
    setting("turn-limit", "turn_limit_ms", "duration", parse.parse_turn_limit,
            "The time for one turn.  [default: 30s]"),
    setting("grace", "grace_ms", "duration", parse.parse_wait,
            "How long a dropped player keeps their seat.  [default: 30s]"),
    options.dictionary,
    options.data_dir,
    setting("allowed-origins", "allowed_origins", "hosts", parse.parse_origins,
            "Other sites whose pages may connect, with commas between; globs work."),
    setting("trusted-proxies", "trusted_proxies", "networks", parse.parse_networks,
            "Whose X-Forwarded-For counts.  [default: 127.0.0.1,::1]"),
    setting("max-rooms", "max_rooms", "count", parse.parse_cap, "[default: 10000]"),
    setting("max-connections", "max_connections", "count", parse.parse_cap, "[default: 20000]"),
    setting("max-connections-per-ip", "max_connections_per_ip", "count", parse.parse_count,
            "0 is no limit.  [default: 500]"),
    setting("max-store", "max_store_bytes", "size", parse.parse_size,
            "Past this, no new game starts.  [default: 10GB]"),
    setting("drain-timeout", "drain_timeout_ms", "duration", parse.parse_wait,
            "How long a stop waits for running games.  [default: 0s]"),
    setting("web-dir", "web_dir", "folder", parse.parse_web_dir,
            "Another built client to serve in place of ours."),
)  # fmt: skip


def serving_options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def serve(
    address: tuple[str, int] = DEFAULT_ADDRESS,
    word_file: Path | None = None,
    data_dir: Path | None = None,
    **choices: Any,  # noqa: ANN401 (from click)
) -> None:
    asked = Settings(data_dir=options.data_folder(data_dir), **choices)
    wordbook = Wordbook.of(options.read_words(word_file))
    host, port = address
    try:
        listener = TcpListener(host, port)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise click.ClickException(
            f"{options.named('addr')}: cannot listen on {host}:{port}: {reason.lower()}"
        ) from None
    with contextlib.closing(listener):
        try:
            trio.run(_serve_until_signal, asked, wordbook, listener, host)
        except* StoreError as group:
            raise _first(group) from None


async def _serve_until_signal(
    asked: Settings, wordbook: Wordbook, listener: TcpListener, host: str
) -> None:
    settings = _fit_open_files(asked)
    with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
        async with (
            open_server(settings, wordbook, listener, Outside.real()) as server,
            _address_published(settings.data_dir, host, listener.port),
        ):
            trio.lowlevel.add_instrument(Pacer(server.hub.door))
            gc.freeze()
            gc.set_threshold(*_GC_THRESHOLDS)
            gc.enable()
            log.info(
                f"serving on {_url(host, listener.port)}",
                words=len(server.hub.wordbook.lexicon.words),
                restored_rooms=len(server.hub.rooms),
                data=str(settings.data_dir),
            )
            if settings.max_connections < asked.max_connections:
                log.info(
                    "lowered the caps to fit the open-file limit",
                    max_connections=settings.max_connections,
                    max_rooms=settings.max_rooms,
                )
            await anext(signals)
            log.info("stopping")
            async with trio.open_nursery() as nursery:
                nursery.start_soon(_hurry_on_second_signal, signals, server.hub.hurry)
                await server.drain()
                nursery.cancel_scope.cancel()


@contextlib.asynccontextmanager
async def _address_published(folder: Path, host: str, port: int) -> AsyncIterator[None]:
    """Leave word for operators' commands of where to find this server."""
    path = folder / ADDRESS_FILE
    path.write_text(_url(host, port).removeprefix("http://"), "utf-8")
    try:
        yield
    finally:
        path.unlink(missing_ok=True)


async def _hurry_on_second_signal(signals: AsyncIterator[int], hurry: Callable[[], None]) -> None:
    await anext(signals)
    hurry()


def _fit_open_files(asked: Settings) -> Settings:
    """Raise the open-file limit as far as is needed and allowed, and lower the caps to it."""
    if sys.platform == "win32":
        return asked
    import resource

    limit, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = asked.max_connections + asked.max_http_sockets + _OTHER_FILES
    wanted = needed if ceiling == resource.RLIM_INFINITY else min(needed, ceiling)
    if limit != resource.RLIM_INFINITY and limit < wanted:
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
            limit = wanted
    if limit == resource.RLIM_INFINITY or limit >= needed:
        return asked
    http_sockets = min(asked.max_http_sockets, limit // 8)
    connections = max(1, min(asked.max_connections, limit - http_sockets - _OTHER_FILES))
    return attrs.evolve(
        asked,
        max_http_sockets=http_sockets,
        max_connections=connections,
        max_rooms=min(asked.max_rooms, connections),
    )


def _url(host: str, port: int) -> str:
    shown = "localhost" if host in {"", "0.0.0.0", "::"} else host  # noqa: S104 (only compared)
    return f"http://[{shown}]:{port}" if ":" in shown else f"http://{shown}:{port}"


def _first(error: BaseException) -> BaseException:
    return _first(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error
