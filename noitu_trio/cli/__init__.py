"""The command line."""

import gc
import io
import sys
from typing import NoReturn


def main() -> NoReturn:
    """Run the command that was asked for. Any fault of its input is one line and status 1 or 2."""
    gc.disable()  # Starting makes much and frees little, so collecting would only slow it.
    from noitu_trio.cli.commands import run

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    sys.exit(run())
