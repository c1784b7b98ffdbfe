"""`dictionary`: the words in use."""

import sys
from pathlib import Path

import click

from noitu_trio.cli import options
from noitu_trio.lexicon import export_lines


@click.group()
def dictionary() -> None:
    """Look at the words in use."""


@dictionary.command()
@options.dictionary
def export(word_file: Path | None) -> None:
    """Print every word, commonest first, as a word file."""
    sys.stdout.writelines(f"{line}\n" for line in export_lines(options.read_words(word_file)))
    sys.stdout.flush()
