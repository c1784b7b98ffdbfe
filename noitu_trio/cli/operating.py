"""What every operator's command needs: the store, and a way to tell its server of a change."""

import contextlib
import functools
import http.client
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import attrs
import click
import trio

from noitu_trio.cli import options
from noitu_trio.storage import shared
from noitu_trio.storage.backend import Backend, StoreError
from noitu_trio.storage.sqlite.backend import open_folder
from noitu_trio.storage.sqlite.database import FILE_NAME

if TYPE_CHECKING:
    from noitu_trio.storage.redis.backend import RedisBackend

ADDRESS_FILE = "server.address"
_NUDGE_TIMEOUT_S = 60


@attrs.frozen
class Where:
    """The store that the settings name."""

    folder: Path
    cluster_url: str | None = None

    @property
    def exists(self) -> bool:
        return bool(self.cluster_url) or (self.folder / FILE_NAME).exists()

    @contextlib.asynccontextmanager
    async def open(self, *, make: bool = False) -> AsyncIterator[Backend]:
        """Open it beside any running server. Unless *make*, it must exist."""
        if not (make or self.exists):
            raise StoreError(f"{self.folder} holds no store")
        if self.cluster_url:
            async with open_cluster(self.cluster_url) as cluster:
                yield cluster
        else:
            is_new = not self.exists
            with open_folder(self.folder) as backend:
                if is_new:  # Perhaps by a slip in its name, and then no server will read it.
                    click.echo(f"note: made a new store in {str(self.folder)!r}", err=True)
                yield backend

    async def nudge(self) -> None:
        """Return once a running server has taken up what was changed in the store."""
        if self.cluster_url:
            async with open_cluster(self.cluster_url) as cluster:
                await shared.nudge(cluster)
        else:
            await trio.to_thread.run_sync(self._post_nudge)

    def _post_nudge(self) -> None:
        # With no server there is nobody to tell: the next one reads the store as it starts.
        with contextlib.suppress(FileNotFoundError, ConnectionError, http.client.HTTPException):
            address = (self.folder / ADDRESS_FILE).read_text("utf-8")
            connection = http.client.HTTPConnection(address, timeout=_NUDGE_TIMEOUT_S)
            with contextlib.closing(connection):
                try:
                    connection.request("POST", "/nudge")
                    connection.getresponse()
                except (TimeoutError, socket.gaierror):
                    raise click.ClickException(
                        f"the change is stored, but the server at {address!r} did not answer"
                    ) from None


def open_cluster(url: str, *, durable: bool = False) -> "AbstractAsyncContextManager[RedisBackend]":
    from noitu_trio.storage.redis.backend import open_redis  # Its client is slow to import.

    return open_redis(url, durable=durable)


def on_store(command: Callable[..., Awaitable[None]]) -> Callable[..., None]:
    """Give an async *command* the store's options, and run it with a `Where` as first argument."""

    @options.data_dir
    @options.cluster_url
    @functools.wraps(command)
    def run(data_dir: Path | None, cluster_url: str | None, **arguments: Any) -> None:  # noqa: ANN401 (from click)
        where = Where(options.data_folder(data_dir), options.chosen("cluster_url", cluster_url))
        trio.run(functools.partial(command, where, **arguments))

    return run
