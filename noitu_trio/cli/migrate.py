"""`migrate`: a data folder into a cluster."""

import sys

import click

from noitu_trio.cli import options
from noitu_trio.cli.operating import Where, on_store, open_cluster
from noitu_trio.storage import copying, orders
from noitu_trio.storage.backend import Backend, Clear, Erase, StoreError
from noitu_trio.storage.shared import Shared
from noitu_trio.storage.sqlite.database import sole_server


@click.command()
@options.cluster_durable
@on_store
async def migrate(where: Where, durable: bool | None) -> None:
    """Copy the data folder into an empty cluster, and check the copy. Stop the server first."""
    if not where.cluster_url:
        raise click.UsageError(f"name the cluster with {options.named('cluster-url')}")
    cluster = open_cluster(where.cluster_url, durable=bool(options.chosen("durable", durable)))
    async with Where(where.folder).open() as source, cluster as target:
        await target.check_safety()
        with sole_server(where.folder):
            await _make_empty(target)
            total = await _copy_and_check(source, target)
    click.echo(f"copied and checked {total:,} rooms and rows; {str(where.folder)!r} is as it was")


async def _make_empty(target: Shared) -> None:
    """Clear what an unfinished copy has left, and nothing else."""
    rooms, shelves = await target.rooms(), await target.shelves()
    if await target.members():
        raise StoreError(f"{target.name} has running nodes; stop them first")
    if (rooms or shelves) and orders.WAIT_FOR_COPY not in shelves:
        raise StoreError(f"{target.name} holds data already; name an empty one")
    await target.commit(
        *map(Erase, rooms), *map(Clear, shelves), orders.giving(orders.WAIT_FOR_COPY, "")
    )


async def _copy_and_check(source: Backend, target: Shared) -> int:
    total = await copying.count(source)
    with click.progressbar(
        length=2 * total, hidden=not sys.stderr.isatty(), file=sys.stderr
    ) as bar:
        await copying.copy(source, target, bar.update)
        if part := await copying.first_difference(source, target, bar.update):
            raise StoreError(f"the copy in {target.name} differs in {part}; run migrate again")
    await target.commit(orders.done(orders.WAIT_FOR_COPY, ""))
    return total
