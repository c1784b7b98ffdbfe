"""`games`: the finished games in the store."""

import contextlib
import os
import re
import sys
import textwrap
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from pathlib import Path

import click

from noitu_trio import settings
from noitu_trio.cli import exports, options, showing
from noitu_trio.cli.operating import Where, on_store
from noitu_trio.lexicon.text import clean
from noitu_trio.rooms.wordbook import Wordbook
from noitu_trio.rules.game import Game
from noitu_trio.rules.record import BadRecordError, replay
from noitu_trio.storage import games as stored
from noitu_trio.storage.backend import Backend, Change, DamageError, Remove, Row, StoreError, damage
from noitu_trio.storage.scanning import Pages

MAX_PAGE_GAMES = 10_000
_PRUNE_BATCH_GAMES = 100  # One commit, for which a server's moves wait.
_MAX_FAULT_CHARS = 300


@click.group(context_settings={"show_default": True})
def games() -> None:
    """List, show, export and prune finished games."""


@games.command("list")
@click.option("--limit", type=click.IntRange(1, MAX_PAGE_GAMES), default=20, help="Games a page.")
@click.option("--page", type=click.IntRange(1, 10**9), default=1, help="Which page.")
@on_store
async def list_games(where: Where, limit: int, page: int) -> None:
    """List finished games, the newest first."""
    async with where.open() as backend:
        total, skipped = await backend.size(stored.GAMES), (page - 1) * limit
        rows = await backend.page(stored.GAMES, limit, skip=skipped, descending=True)
        damaged: list[str] = []
        found = [game async for game in _sound(backend, rows, damaged)]
    if not rows:
        click.echo(f"no games on page {page}; the store has {total:,}", err=True)
        return
    showing.echo_list(found)
    if (last := skipped + len(rows)) < total:
        click.echo(f"{skipped + 1:,} to {last:,} of {total:,}; next is --page {page + 1}", err=True)
    _confess(damaged)


@games.command()
@click.argument("wanted", metavar="ID|LINK|FILE")
@options.dictionary
@on_store
async def show(where: Where, word_file: Path | None, wanted: str) -> None:
    """Show a game's words, meanings, scores, times and review.

    FILE is an export, or - for one on standard input. Its games are checked by replaying them.
    """
    if wanted == "-" or os.path.lexists(wanted):  # noqa: ASYNC240 (nothing else is waiting)
        found = _exported(wanted)
    elif where.exists:
        async with where.open() as backend:
            found = iter([await _replayed(backend, await _row(backend, wanted, "game or file"))])
    else:
        raise click.ClickException(f"no file is called {wanted!r}, and there is no store")
    wordbook = Wordbook.of(options.read_words(word_file))
    if where.exists:
        async with where.open() as backend:
            wordbook = await wordbook.revised(backend)
    for earlier, game in enumerate(found):
        if earlier:
            click.echo()
        showing.echo_game(game, wordbook)


@games.command()
@click.argument("wanted", metavar="[ID|LINK]...", nargs=-1)
@on_store
async def export(where: Where, wanted: Sequence[str]) -> None:
    """Print these games as JSON, or all of them, the oldest first."""

    async def chosen() -> AsyncIterator[Game]:
        for row in named:
            yield await _replayed(backend, row)
        if not named:
            async for rows in Pages(backend, stored.GAMES):
                async for game in _sound(backend, rows, damaged):
                    yield game

    damaged: list[str] = []
    async with where.open() as backend:
        named = [await _row(backend, each, "game") for each in wanted]
        await exports.write(chosen(), sys.stdout.buffer)
    _confess(damaged)


def _parse_age(text: str) -> int:
    # Elsewhere 3 is seconds and 3M minutes. Here they likely mean days and months.
    if "M" not in text and re.search(r"[a-z]$|^0$", text, re.IGNORECASE):
        with contextlib.suppress(ValueError):
            return settings.parse_duration(text)
    raise ValueError("expected an age with its unit, such as 12h, 90d or 52w")


@games.command()
@click.option(
    "--older-than",
    "age_ms",
    type=options.Parsed("age", _parse_age, required=True),
    required=True,
    help="Such as 12h, 90d or 52w. The unit m is minutes.",
)
@on_store
async def prune(where: Where, age_ms: int) -> None:
    """Delete for good the games that ended more than AGE ago. At a terminal, it asks first."""
    cutoff, deleted = max(0, round(time.time() * 1000) - age_ms), 0
    which = f"that ended before {showing.moment(cutoff)}"
    async with where.open() as backend:
        if sys.stdin and sys.stdin.isatty():
            click.confirm(f"Delete every game {which}?", abort=True, err=True)
        async for rows in Pages(backend, stored.GAMES, _PRUNE_BATCH_GAMES):
            if not (old := [row for row in rows if row.rank < cutoff]):
                break
            await backend.commit(*(change for row in old for change in _dropping(backend, row)))
            deleted += len(old)
        kept = await backend.size(stored.GAMES)
    click.echo(f"games {which}: {deleted:,} deleted, {kept:,} newer kept")


def _dropping(backend: Backend, row: Row) -> list[Change]:
    try:
        return stored.dropping(backend, row)
    except StoreError:  # A damaged game must not stand in the way of every later pruning.
        return [Remove(stored.GAMES, row.key)]


async def _row(backend: Backend, id_or_link: str, kind: str) -> Row:
    game_id = re.sub(r".*/replay/|/?([?#].*)?$", "", clean(id_or_link).lower())
    if row := await backend.get(stored.GAMES, game_id):
        return row
    raise click.ClickException(f"no {kind} is called {id_or_link!r}; see `games list`")


async def _replayed(backend: Backend, row: Row) -> Game:
    try:
        return replay(await stored.read(backend, row))
    except BadRecordError as error:
        raise damage(backend.name, f"game {row.key}: {error}") from None


async def _sound(backend: Backend, rows: list[Row], damaged: list[str]) -> AsyncIterator[Game]:
    """Yield the games that replay, and add the ids of the rest to *damaged*."""
    for row in rows:
        try:
            game = await _replayed(backend, row)
        except DamageError:
            damaged.append(row.key)
        else:
            yield game


def _confess(damaged: list[str]) -> None:
    if damaged:
        ids = textwrap.shorten(" ".join(damaged), _MAX_FAULT_CHARS)
        raise click.ClickException(f"left out {len(damaged):,} damaged: {ids}; see `games show`")


def _exported(name: str) -> Iterator[Game]:
    try:
        with click.open_file(name, "rb") as file:
            return exports.read(file)
    except OSError as error:
        fault = f"cannot be read: {error.strerror}"
    except exports.ExportError as error:
        fault = textwrap.shorten(clean(str(error)), _MAX_FAULT_CHARS)
    raise click.ClickException(f"{name!r}: {fault}")
