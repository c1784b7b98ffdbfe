"""`profiles`: players' profiles."""

import click

from noitu_trio.cli.operating import Where, on_store
from noitu_trio.cli.ordering import give_order
from noitu_trio.lexicon.text import clean
from noitu_trio.storage import orders
from noitu_trio.storage import profiles as stored


@click.group()
def profiles() -> None:
    """Remove a player's profile."""


@profiles.command()
@click.argument("typed", metavar="ID")
@on_store
async def remove(where: Where, typed: str) -> None:
    """Delete a profile and its history for good, and blank its name in stored games."""
    profile_id = clean(typed).lower()
    async with where.open() as backend:
        profile = await stored.find(backend, profile_id)
        if profile is None:
            raise click.ClickException(f"no profile has the id {typed!r}; see `rooms list`")
        # Only a server can take it off the seats and connections that wear it.
        await give_order(backend, orders.REMOVE_PROFILE, profile_id, *stored.deleting(profile_id))
    await where.nudge()
    click.echo(f"removed profile {profile_id} ({clean(profile.name)})")
