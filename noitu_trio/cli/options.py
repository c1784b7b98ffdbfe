"""Settings as options: each is a flag and a variable, and the flag wins."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click
import platformdirs

from noitu_trio import settings
from noitu_trio.lexicon import Lexicon, WordFileError, load_lexicon

T = TypeVar("T")
Command = TypeVar("Command", bound=Callable[..., Any])


def _variable(flag: str) -> str:
    return f"NOITU_{flag.upper().replace('-', '_')}"


def named(flag: str) -> str:
    """Name a setting both ways, since either may be the one in use."""
    return f"--{flag} ({_variable(flag)})"


class Parsed(click.ParamType[Any]):
    """A value read by one of the parsers in `settings`. Unless required, blank is no value."""

    def __init__(
        self, name: str, parse: Callable[[str], object], *, required: bool = False
    ) -> None:
        self._required = required
        self.name = name
        self._parse = parse

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> object:
        try:
            return self._parse(value.strip()) if value.strip() or self._required else None
        except (ValueError, OSError) as error:
            assert param is not None
            flag = param.opts[0]
            name = named(flag.removeprefix("--")) if param.envvar else flag
            shown = "wrong" if self.name == "url" else repr(value)  # A URL may hold a password.
            raise click.UsageError(f"{name} is {shown}: {error}") from None


def setting(
    flag: str, field: str, kind: str, parse: Callable[[str], object], meaning: str
) -> Callable[[Command], Command]:
    """Declare a setting. The command gets None for *field* when it is unset."""
    return click.option(
        f"--{flag}", field, envvar=_variable(flag), type=Parsed(kind, parse), help=meaning
    )


data_dir = setting(
    "data-dir", "data_dir", "folder", settings.parse_path, "Where everything is stored."
)
cluster_url = setting(
    "cluster-url", "cluster_url", "url", settings.parse_cluster_url,
    "The Redis of a cluster, which then stores everything in place of the data folder.",
)  # fmt: skip
cluster_durable = setting(
    "cluster-durable", "durable", "yes|no", settings.parse_switch,
    "That Redis is durable without an append-only file.  [default: no]",
)  # fmt: skip
dictionary = setting(
    "dictionary", "word_file", "file", settings.parse_path, "A word file to use in place of ours."
)


def chosen(field: str, value: T | None) -> T | None:
    """Return a setting, whether its flag came before the subcommand's name or after it."""
    context = click.get_current_context()
    given_here = context.get_parameter_source(field) is click.core.ParameterSource.COMMANDLINE
    return value if given_here else context.find_root().params[field]


def data_folder(data_dir: Path | None) -> Path:
    return chosen("data_dir", data_dir) or platformdirs.user_data_path(
        "noitu_trio", appauthor=False
    )


def read_words(word_file: Path | None) -> Lexicon:
    try:
        return load_lexicon(chosen("word_file", word_file))
    except WordFileError as error:
        raise click.UsageError(f"{named('dictionary')}: {error}") from None
