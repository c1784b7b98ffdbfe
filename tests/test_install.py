"""The package as a user meets it. `nox -s install` runs this outside the checkout."""

import re
import subprocess
import sys
from pathlib import Path

from tests.launch import environment, launch

CLIENT_PAGE = Path(__file__).parents[1] / "docs/client.md"


def python(*args, cwd):
    return subprocess.run(
        [sys.executable, "-X", "utf8", *args],
        cwd=cwd,
        env=environment(),
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
        timeout=300,
    ).stdout


def test_the_documented_bot_plays_a_game_on_the_bundled_dictionary(tmp_path):
    bot = re.search(r"```python\n(.*?)```", CLIENT_PAGE.read_text("utf-8"), re.DOTALL)[1]
    (tmp_path / "bot.py").write_text(bot, "utf-8")
    exported = python("-m", "noitu_trio", "dictionary", "export", cwd=tmp_path)
    (tmp_path / "words.txt").write_text(exported, "utf-8")

    with launch(tmp_path) as server:
        *moves, result = python("bot.py", server.url, cwd=tmp_path).splitlines()

    players, chain = zip(*(move.split(": ") for move in moves), strict=True)
    words = {line.split("\t")[0] for line in exported.splitlines()}
    assert len(words) > 50_000
    assert set(chain) <= words
    assert players[:2] == ("opening", "p1")
    assert result == ("I won" if players[-1] == "p1" else "I lost")
