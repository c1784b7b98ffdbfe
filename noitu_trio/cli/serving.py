"""The server as a process: its signals, its open files and its garbage collector."""

import contextlib
import gc
import signal
import sys
from collections.abc import AsyncIterator, Callable
from typing import TYPE_CHECKING

import attrs
import structlog
import trio

from noitu_trio.cli.operating import ADDRESS_FILE, open_cluster
from noitu_trio.rooms.outside import Outside
from noitu_trio.rooms.wordbook import Wordbook
from noitu_trio.server import Server, open_server
from noitu_trio.settings import Settings
from noitu_trio.storage.sqlite.database import explained
from noitu_trio.transport.collecting import Collector
from noitu_trio.transport.pacing import Pacer
from noitu_trio.transport.sockets import TcpListener

if TYPE_CHECKING:
    from noitu_trio.metrics import Metrics

_OTHER_FILES = 64  # The store, the listener, trio's own, and static files being read.

log = structlog.get_logger()


@attrs.frozen
class Serving:
    asked: Settings
    wordbook: Wordbook
    listener: TcpListener
    host: str
    metrics: "Metrics | None"
    cluster_url: str | None
    durable: bool

    async def until_signal(self) -> None:
        settings = _fit_open_files(self.asked)
        with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
            async with self._open(settings) as server, trio.open_nursery() as nursery:
                if self.metrics:
                    await nursery.start(self.metrics.watch, server.hub)
                self._announce(settings, server)
                await anext(signals)
                log.info("stopping")
                nursery.start_soon(_hurry_on_second_signal, signals, server.hub.hurry)
                await server.drain()
                nursery.cancel_scope.cancel()

    @contextlib.asynccontextmanager
    async def _open(self, settings: Settings) -> AsyncIterator[Server]:
        async with contextlib.AsyncExitStack() as stack:
            shared = None
            if self.cluster_url:
                cluster = open_cluster(self.cluster_url, durable=self.durable)
                shared = await stack.enter_async_context(cluster)
            server = await stack.enter_async_context(
                open_server(
                    settings, self.wordbook, self.listener, Outside.real(), shared, self.metrics
                )
            )
            if not shared:  # Word for operators' commands of where to find this server.
                path = settings.data_dir / ADDRESS_FILE
                address = _url(self.host, self.listener.port).removeprefix("http://")
                with explained(path):
                    path.write_text(address, "utf-8")
                stack.callback(path.unlink, missing_ok=True)
            trio.lowlevel.add_instrument(Pacer(server.hub.door))
            trio.lowlevel.add_instrument(Collector(server.hub.door))
            gc.disable()
            gc.freeze()
            yield server

    def _announce(self, settings: Settings, server: Server) -> None:
        log.info(
            f"serving on {_url(self.host, self.listener.port)}",
            words=len(server.hub.wordbook.lexicon.words),
            restored_rooms=len(server.hub.rooms),
            data=server.hub.backend.name,
        )
        if settings.max_connections < self.asked.max_connections:
            log.info(
                "lowered the caps to fit the open-file limit",
                max_connections=settings.max_connections,
                max_rooms=settings.max_rooms,
            )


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
