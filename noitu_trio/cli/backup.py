"""`backup`: a copy of the store that a server can start from."""

import os
import tempfile
from pathlib import Path

import click

from noitu_trio.cli.operating import Where, on_store
from noitu_trio.storage import copying
from noitu_trio.storage.sqlite.backend import open_folder
from noitu_trio.storage.sqlite.backup import copy_folder


@click.command()
@click.argument("destination", type=click.Path(readable=False, path_type=Path))
@on_store
async def backup(where: Where, destination: Path) -> None:
    """Copy the store into DESTINATION, a new folder. To restore, serve with it as --data-dir."""
    named = repr(str(destination))
    if os.path.lexists(destination):  # noqa: ASYNC240 (nothing else is waiting)
        raise click.ClickException(f"{named} exists already; name a new folder")
    try:
        # The copy is private from the start, and gets its name only once it is whole.
        with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=destination.parent) as folder:
            await _copy_store(where, Path(folder))
            Path(folder).rename(destination)  # noqa: ASYNC240 (as above)
    except OSError as error:
        raise click.ClickException(f"cannot back up to {named}: {error.strerror}") from None
    click.echo(f"backed up to {named}")


async def _copy_store(where: Where, empty_folder: Path) -> None:
    """Make a data folder of *empty_folder*. This alone knows which back end is in use."""
    async with where.open() as source:
        if where.cluster_url:
            with open_folder(empty_folder) as target:
                await copying.copy(source, target, lambda _: None)
        else:
            copy_folder(where.folder, empty_folder)
