"""A progress bar, shown only to a person."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

import click

T = TypeVar("T")


def with_progress(items: Iterable[T], length: int, label: str) -> Iterator[T]:
    hidden = not sys.stderr.isatty()
    with click.progressbar(items, length, label, hidden=hidden, file=sys.stderr) as bar:
        yield from bar
