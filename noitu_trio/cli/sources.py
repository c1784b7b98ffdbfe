"""`dictionary import` and `dictionary sources`: where the words come from."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from noitu_trio.cli import options
from noitu_trio.cli.operating import Where, on_store
from noitu_trio.cli.progress import reading_with_progress
from noitu_trio.lexicon import bundled
from noitu_trio.lexicon.text import clean
from noitu_trio.lexicon.wordfile import opened
from noitu_trio.rooms.wordbook import Changes, read_changes
from noitu_trio.storage import imports
from noitu_trio.storage.imports import MAX_IMPORTS, Import
from noitu_trio.storage.words import Verdict

MAX_LABEL_CHARS = 40
_WIKTIONARY = ("Wiktionary", "CC BY-SA 4.0")
_BUNDLED = (
    ("words.txt", "GPL-2.0-only", "the word lists of Hồ Ngọc Đức and others"),
    ("supplement.txt", "Apache-2.0", "the model-written supplement"),
    ("glosses.txt", "Apache-2.0", "the model-written meanings"),
)


@click.command("import")
@click.argument("file", type=click.Path(readable=False, path_type=Path))
@click.option("--name", default="", help="Whom its meanings credit.  [default: the file's name]")
@click.option("--licence", "--license", default="", help="Its terms, shown with the name.")
@on_store
async def import_file(where: Where, file: Path, name: str, licence: str) -> None:
    """Add the words of FILE: a word file or kaikki.org's Wiktionary extract, plain or gzipped."""
    from noitu_trio.lexicon import importing

    with opened(file) as plain, reading_with_progress(plain, "reading") as counted:
        layer, skipped, from_wiktionary = importing.read_import(counted)
    usual_name, usual_licence = _WIKTIONARY if from_wiktionary else (file.name, "")
    parts = imports.parts_of(layer)
    new = Import(
        imports.id_of(parts),
        _label(name) or _label(usual_name),
        _label(licence) or usual_licence,
        len(layer.senses),
        importing.size_in_chars(layer.senses),
    )
    async with where.open(make=True) as backend:
        earlier = await imports.listed(backend)
        if same := [one for one in earlier if one.id == new.id]:
            click.echo(f"nothing changed: these words are imported already, as {_title(same[0])}")
            return
        together = [*earlier, new]
        for amount, limit, unit in (
            (len(together), MAX_IMPORTS, "imports"),
            (sum(one.words for one in together), importing.MAX_IMPORTED_WORDS, "imported words"),
            (sum(one.chars for one in together), importing.MAX_IMPORTED_CHARS, "characters"),
        ):
            if amount > limit:
                raise click.ClickException(
                    f"this would pass the limit of {limit:,} {unit} in all; "
                    "drop an import with `dictionary sources --drop`"
                )
        await imports.add(backend, new, parts)
    explained = sum(map(bool, layer.senses.values()))
    click.echo(f"imported {new.words:,} words, {explained:,} with meanings, as {_title(new)}")
    for reason, count in skipped.most_common():
        click.echo(f"skipped {count:,}: {reason}")
    await where.nudge()


@click.command()
@click.option("--drop", metavar="ID", help="Drop the import with this id or name.")
@options.dictionary
@on_store
async def sources(where: Where, word_file: Path | None, drop: str | None) -> None:
    """List the dictionary's layers with their licences, or drop an import."""
    if drop is not None:
        await _drop(where, clean(drop))
        return
    if path := options.chosen("word_file", word_file):
        layers = [("file", len(options.read_words(word_file).words), "", clean(str(path)))]
    else:
        layers = [(file, len(bundled.entries(file)), terms, name) for file, terms, name in _BUNDLED]
    if where.exists:
        async with where.open() as backend:
            listed = await imports.listed(backend)
            layers += [(one.id, one.words, one.licence, one.name) for one in listed]
            for verdict in (Verdict.APPROVED, Verdict.REMOVED):
                if size := await backend.size(verdict.value):
                    layers.append((verdict.name.lower(), size, "", "your decisions"))
    layers.append(("vulgar.txt", len(bundled.vulgar_list()), "Apache-2.0", "the vulgar list"))
    rows = [(layer, f"{size:,}", terms or "-", name) for layer, size, terms, name in layers]
    echo_table([("layer", "entries", "licence", "from"), *rows])


def credit_lines(word_file: Path | None, imported: Iterable[Import]) -> list[str]:
    """Return whom to credit for the words in use, and on what terms."""
    ours = () if options.chosen("word_file", word_file) else _BUNDLED
    return [f"{name}, {terms}" for _, terms, name in ours] + [one.credit for one in imported]


async def changes_in(where: Where) -> Changes:
    """Return what the store says of words. Where there is none, this makes none."""
    if not where.exists:
        return Changes()
    async with where.open() as backend:
        return await read_changes(backend, {})


def echo_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())


async def _drop(where: Where, wanted: str) -> None:
    async with where.open() as backend:
        fitting = [one for one in await imports.listed(backend) if wanted in (one.id, one.name)]
        if not fitting:
            raise click.ClickException(f"no import is called {wanted!r}; see `dictionary sources`")
        if len(fitting) > 1:
            ids = ", ".join(one.id for one in fitting)
            raise click.ClickException(f"several imports are called {wanted!r}; give one of {ids}")
        await imports.drop(backend, fitting[0])
    click.echo(f"dropped {_title(fitting[0])}")
    await where.nudge()


def _label(text: str) -> str:
    return clean(text)[:MAX_LABEL_CHARS].rstrip()


def _title(one: Import) -> str:
    return f"{one.id} ({one.credit})"
