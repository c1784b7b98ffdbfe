"""Giving an order that a server must carry out, now or when it next starts."""

import click

from noitu_trio.storage import orders
from noitu_trio.storage.backend import Backend, Change


async def give_order(backend: Backend, kind: str, target: str, *changes: Change) -> None:
    """Store the order, and with it *changes* that need no server."""
    if await backend.size(kind) >= orders.MAX_ORDERS:
        raise click.ClickException(
            f"{orders.MAX_ORDERS:,} such orders wait already; start the server to carry them out"
        )
    await backend.commit(orders.giving(kind, target), *changes)
