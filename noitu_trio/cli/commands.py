"""The tree of commands, and how their faults are shown."""

import gc
import importlib
import os
from typing import Any

import click

from noitu_trio import __version__
from noitu_trio.cli import options
from noitu_trio.cli.logs import configure_logging
from noitu_trio.cli.serve import serve, serving_options
from noitu_trio.lexicon import WordFileError
from noitu_trio.storage.backend import StoreError

_INTERRUPTED = 130
# Each is the function of that name in the module of that name.
_COMMANDS = ["backup", "dictionary", "games", "load", "migrate", "profiles", "rooms", "simulate"]


class _LazyGroup(click.Group):
    """Imports a command only when it is asked for, so that the server starts sooner."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(
            importlib.import_module(f"noitu_trio.cli.{cmd_name}"), cmd_name
        )
        return command


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="%(version)s")
@serving_options
@click.pass_context
def noitu_trio(context: click.Context, /, **settings: Any) -> None:  # noqa: ANN401 (from click)
    """Serve nối từ, the Vietnamese word-chain game, until Ctrl-C.

    Each option can also be set by its variable, such as NOITU_TURN_LIMIT for --turn-limit.
    """
    configure_logging(settings.pop("log_format"))
    if context.invoked_subcommand is None:
        serve(**{name: value for name, value in settings.items() if value is not None})
    else:
        gc.enable()


def run() -> int:
    """Return the exit status."""
    try:
        return int(noitu_trio.main(prog_name="python -m noitu_trio", standalone_mode=False) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return error.exit_code
    except click.ClickException as error:
        message, status = error.format_message(), error.exit_code
    except StoreError as error:
        setting = (
            "cluster-url" if "redis://" in str(error).replace("rediss:", "redis:") else "data-dir"
        )
        message, status = f"{options.named(setting)}: {error}", 1
    except WordFileError as error:
        message, status = str(error), 1
    except OSError as error:  # Most often, the output has filled its disk.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Or Python tries it again as it exits.
        message, status = f"{error.filename or 'cannot write'}: {error.strerror}", 1
    except click.Abort:
        return _INTERRUPTED
    click.echo(f"error: {' '.join(message.splitlines())}", err=True)
    return status
