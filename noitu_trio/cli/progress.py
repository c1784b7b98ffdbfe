"""A progress bar, shown only to a person."""

import contextlib
import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

import click

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

T = TypeVar("T")

_READ_BYTES = 2**18


def with_progress(items: Iterable[T], length: int, label: str) -> Iterator[T]:
    with _bar(length, label) as advance:
        for item in items:
            yield item
            advance(1)


@contextlib.contextmanager
def reading_with_progress(file: io.BufferedReader, label: str) -> Iterator[io.BufferedReader]:
    """Give a reader of *file* that moves a bar as it goes."""
    with _bar(os.fstat(file.fileno()).st_size, label) as advance:
        yield io.BufferedReader(_Counted(file, advance), _READ_BYTES)


@contextlib.contextmanager
def _bar(length: int, label: str) -> Iterator[Callable[[int], None]]:
    hidden = not (length and sys.stderr.isatty())  # A pipe has no length.
    with click.progressbar(length=length, label=label, hidden=hidden, file=sys.stderr) as bar:
        yield bar.update


class _Counted(io.RawIOBase):
    def __init__(self, file: io.BufferedReader, advance: Callable[[int], None]) -> None:
        self._file = file
        self._advance = advance

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        count = self._file.readinto(buffer)
        self._advance(count)
        return count
