"""A store of format 1, as a killed server left it, and what its players had been told."""

import contextlib
import json
import sqlite3
from pathlib import Path

from noitu_trio.storage.sqlite.database import FILE_NAME

_HERE = Path(__file__).parent
TOLD = json.loads((_HERE / "format_1.json").read_text("utf-8"))


def unpack(folder):
    """Make the data folder that `launch` and `command` use in *folder*."""
    (folder / "data").mkdir()
    with contextlib.closing(sqlite3.connect(folder / "data" / FILE_NAME)) as db:
        db.executescript((_HERE / "format_1.sql").read_text("utf-8"))
    return folder
