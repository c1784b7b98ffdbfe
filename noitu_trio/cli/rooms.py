"""`rooms`: the rooms that have not ended, as the journal has them."""

from collections.abc import AsyncIterator

import click

from noitu_trio.cli.operating import Where, on_store
from noitu_trio.cli.ordering import give_order
from noitu_trio.cli.showing import echo_clean_table
from noitu_trio.rooms.hub import plain_code
from noitu_trio.rules.table import Table
from noitu_trio.storage import journal, orders
from noitu_trio.storage.backend import Backend

_BATCH_ROOMS = 200


@click.group()
def rooms() -> None:
    """List the open rooms, or close one."""


@rooms.command("list")
@on_store
async def list_rooms(where: Where) -> None:
    """List the open rooms, the oldest first, with a line for each seat."""
    async with where.open() as backend:
        closing = await orders.pending(backend, orders.CLOSE_ROOM)
        rows = [
            (
                table.opened.code or "-",
                "closing" if str(number) in closing else _state(table),
                _kind(table),
                seat.id,
                seat.look.profile if seat.look else "-",
                seat.name,
            )
            async for number, table in _tables(backend)
            for seat in table.seats.values()
        ]
    if rows:
        echo_clean_table([("code", "state", "kind", "seat", "profile", "name"), *rows])
    else:
        click.echo("no room is open", err=True)


@rooms.command()
@click.argument("typed", metavar="CODE")
@on_store
async def close(where: Where, typed: str) -> None:
    """Close a room and tell its players. Its chat and any unfinished game are deleted."""
    code = plain_code(typed)
    async with where.open() as backend:
        numbers = {table.opened.code: number async for number, table in _tables(backend)}
        if not code or code not in numbers:
            raise click.ClickException(f"no open room has the code {typed!r}; see `rooms list`")
        await give_order(backend, orders.CLOSE_ROOM, str(numbers[code]))
    await where.nudge()
    click.echo(f"closed room {code}")


async def _tables(backend: Backend) -> AsyncIterator[tuple[int, Table]]:
    numbers = await backend.rooms()
    for start in range(0, len(numbers), _BATCH_ROOMS):
        for room in await journal.restore(backend, numbers[start : start + _BATCH_ROOMS]):
            yield room.number, room.table


def _state(table: Table) -> str:
    return "playing" if table.running_game else "lobby"


def _kind(table: Table) -> str:
    if table.opened.bot:
        return f"bot:{table.opened.bot}"
    if table.opened.pin:
        return "device"
    return "public" if table.options.public else "private"
