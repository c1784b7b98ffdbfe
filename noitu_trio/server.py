"""The whole server, wired together. Serving and simulating both run this.

server
├── listener
├── connections: a nursery for each socket
└── hub: the store's writer, and a nursery for each room
"""

import contextlib
from collections.abc import AsyncIterator

import attrs
import trio

from noitu_trio.rooms.herald import Herald
from noitu_trio.rooms.hub import Hub
from noitu_trio.rooms.limits import Door
from noitu_trio.rooms.outside import Outside
from noitu_trio.rooms.terms import Terms
from noitu_trio.rooms.wordbook import Wordbook
from noitu_trio.settings import Settings
from noitu_trio.storage.shared import Shared
from noitu_trio.storage.sqlite.writer import take_folder
from noitu_trio.transport.access import Access
from noitu_trio.transport.port import Port
from noitu_trio.transport.site import make_site
from noitu_trio.transport.sockets import Listener
from noitu_trio.wire.herald import ProtobufHerald

GOODBYE_TIMEOUT_S = 2


@attrs.frozen(eq=False)
class Server:
    hub: Hub
    _drain_timeout_ms: int

    async def drain(self) -> None:
        """Let games finish for the drain timeout, then send every player away."""
        await self.hub.drain(self._drain_timeout_ms)


@contextlib.asynccontextmanager
async def open_server(
    settings: Settings,
    wordbook: Wordbook,
    listener: Listener,
    outside: Outside,
    shared: Shared | None = None,
    herald: Herald | None = None,
) -> AsyncIterator[Server]:
    """Restore what the store holds, and serve until the block ends.

    With a *shared* store it is one node of a cluster, and otherwise it has the data folder. Raises
    StoreError, in a group if it is found while restoring, when the store is unfit.
    """
    parts = (settings, wordbook, herald or ProtobufHerald(), outside)
    async with _open_node(*parts, shared) if shared else _open_hub(*parts) as hub:
        access = Access(settings.allowed_origins, settings.trusted_proxies)
        port = Port(hub, make_site(hub, settings.web_dir), access, settings.max_http_sockets)
        async with trio.open_nursery() as connections:
            async with trio.open_nursery() as accepting:
                accepting.start_soon(port.accept, listener, connections)
                try:
                    yield Server(hub, settings.drain_timeout_ms)
                finally:
                    hub.stop()
                accepting.cancel_scope.cancel()
            port.drop_http_sockets()
            connections.cancel_scope.relative_deadline = GOODBYE_TIMEOUT_S


@contextlib.asynccontextmanager
async def _open_hub(
    settings: Settings, wordbook: Wordbook, herald: Herald, outside: Outside
) -> AsyncIterator[Hub]:
    with take_folder(settings.data_dir, max_bytes=settings.max_store_bytes) as (backend, writer):
        door = Door(settings.max_connections, settings.max_connections_per_ip)
        hub = Hub(_terms(settings), wordbook, (backend, writer), herald, door, outside)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(writer.run, hub, outside.background)
            await nursery.start(hub.run)
            yield hub
            nursery.cancel_scope.cancel()


@contextlib.asynccontextmanager
async def _open_node(
    settings: Settings, wordbook: Wordbook, herald: Herald, outside: Outside, shared: Shared
) -> AsyncIterator[Hub]:
    from noitu_trio.cluster.gossip import Gossip  # noqa: PLC0415 (a lone server starts sooner)
    from noitu_trio.cluster.hub import ClusterHub  # noqa: PLC0415
    from noitu_trio.cluster.node import Node  # noqa: PLC0415

    node = Node(shared, outside, settings.max_store_bytes)
    door = Gossip(node, settings.max_connections, settings.max_connections_per_ip)
    hub = ClusterHub(_terms(settings), wordbook, (shared, node), herald, door, outside)
    async with trio.open_nursery() as nursery:
        await nursery.start(hub.run)
        await nursery.start(node.run, hub)
        yield hub
        nursery.cancel_scope.cancel()


def _terms(settings: Settings) -> Terms:
    return Terms(
        turn_limit_ms=settings.turn_limit_ms,
        grace_ms=settings.grace_ms,
        max_rooms=settings.max_rooms,
    )
