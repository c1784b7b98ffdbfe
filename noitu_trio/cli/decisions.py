"""`dictionary reports`, and the three commands that decide on a word."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import attrs
import click

from noitu_trio.cli import options
from noitu_trio.cli.operating import Where, on_store
from noitu_trio.cli.sources import changes_in, echo_table
from noitu_trio.lexicon.spelling import plain_spelling
from noitu_trio.lexicon.text import clean
from noitu_trio.lexicon.wordfile import Listing
from noitu_trio.rooms.wordbook import read_changes
from noitu_trio.storage import words
from noitu_trio.storage.backend import Backend
from noitu_trio.storage.reports import REPORTS, VOTES
from noitu_trio.storage.scanning import Pages
from noitu_trio.storage.words import MAX_WORDS_PER_VERDICT, Verdict

_typed_words = click.argument("typed", metavar="WORD...", nargs=-1, required=True)


@click.command()
@click.option("--all", "with_refused", is_flag=True, help="Include rejected and removed words.")
@options.dictionary
@on_store
async def reports(where: Where, word_file: Path | None, with_refused: bool) -> None:
    """List the words that players have reported, the most reported first."""
    async with where.open() as backend:
        changes = await read_changes(backend, {})
        lexicon = await changes.applied_to(options.read_words(word_file))
        refused = dict.fromkeys(await words.decided(backend, Verdict.REJECTED), "rejected")
        refused |= dict.fromkeys(changes.removed, "removed")
        votes = await _ranks(backend, VOTES)
        rows = [
            (
                str(row.rank),
                str(votes.get(row.key, 0)),
                refused.get(row.key) or ("listed" if lexicon.find(row.key) else "missing"),
                clean(row.value.decode()),
            )
            async for page in Pages(backend, REPORTS, descending=True)
            for row in page
            if with_refused or row.key not in refused
        ]
    if rows:
        echo_table([("reports", "votes", "status", "word"), *rows])
    else:
        click.echo("no reports wait for a decision", err=True)


@click.command()
@_typed_words
@on_store
async def approve(where: Where, typed: Sequence[str]) -> None:
    """Accept each WORD from now on, even one that was removed."""
    for word in typed:
        if re.search("[,;|]", word):
            raise click.UsageError(f"{word!r} is a list; give each word in its own quotes")
    await _decide(where, _spellings(typed), Verdict.APPROVED)


@click.command()
@_typed_words
@on_store
async def reject(where: Where, typed: Sequence[str]) -> None:
    """Turn down the reports of each WORD, later ones too, and take back any approval."""
    await _decide(where, _spellings(typed), Verdict.REJECTED)


@click.command()
@_typed_words
@options.dictionary
@on_store
async def remove(where: Where, word_file: Path | None, typed: Sequence[str]) -> None:
    """Refuse each WORD from now on, whichever layer lists it."""
    spellings = _spellings(typed)
    base, changes = options.read_words(word_file), await changes_in(where)
    before = await changes.applied_to(base)
    after = await attrs.evolve(changes, removed={**changes.removed, **spellings}).applied_to(base)
    if not after.is_playable():
        raise click.ClickException("nothing removed: no word would be left to open a game on")
    await _decide(where, spellings, Verdict.REMOVED)
    for key, spelling in spellings.items():
        if not (before.find(key) or key in changes.removed):
            click.echo(f"note: no layer lists {spelling!r}, so check its spelling", err=True)


def _spellings(typed: Sequence[str]) -> dict[str, str]:
    listing = Listing()
    for word in typed:
        listing.add(plain_spelling(clean(word)), "")
        for reason in listing.skipped:
            raise click.UsageError(f"{word!r} is {reason}; give each word in its own quotes")
    return listing.spellings


async def _decide(where: Where, spellings: Mapping[str, str], wanted: Verdict) -> None:
    async with where.open(make=True) as backend:
        earlier = {key: await words.verdict_on(backend, key) for key in spellings}
        new = sum(verdict is not wanted for verdict in earlier.values())
        if await backend.size(wanted.value) + new > MAX_WORDS_PER_VERDICT:
            limit = f"{MAX_WORDS_PER_VERDICT:,} {wanted.name.lower()} words"
            raise click.ClickException(f"this would pass the limit of {limit}")
        for key, spelling in spellings.items():
            # To turn a report down is no reason to bring a removed word back.
            stays_removed = earlier[key] is Verdict.REMOVED and wanted is Verdict.REJECTED
            verdict = Verdict.REMOVED if stays_removed else wanted
            await backend.commit(*words.deciding(key, spelling, verdict, earlier[key]))
            again = " already" if verdict is earlier[key] else ""
            click.echo(f"{verdict.name.lower()}{again}: {spelling}")
    await where.nudge()


async def _ranks(backend: Backend, shelf: str) -> dict[str, int]:
    return {row.key: row.rank async for page in Pages(backend, shelf) for row in page}
