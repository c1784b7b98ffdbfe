"""`dictionary`: the words in use."""

import sys
from pathlib import Path

import click

from noitu_trio.cli import decisions, options, sources
from noitu_trio.cli.operating import Where, on_store
from noitu_trio.lexicon import export_lines


@click.group()
def dictionary() -> None:
    """Look at the words in use, add to them, and decide on players' reports."""


@dictionary.command()
@options.dictionary
@on_store
async def export(where: Where, word_file: Path | None) -> None:
    """Print every word with its senses, commonest first, as a word file."""
    changes = await sources.changes_in(where)
    lines = export_lines(await changes.applied_to(options.read_words(word_file)))
    sys.stdout.write(f"{next(lines)}\n")
    # Their licences ask that the credits go wherever the words go.
    for credit in sources.credit_lines(word_file, changes.imported):
        sys.stdout.write(f"# From {credit}\n")
    sys.stdout.writelines(f"{line}\n" for line in lines)
    sys.stdout.flush()


dictionary.add_command(sources.import_file)
dictionary.add_command(sources.sources)
dictionary.add_command(decisions.reports)
dictionary.add_command(decisions.approve)
dictionary.add_command(decisions.reject)
dictionary.add_command(decisions.remove)
