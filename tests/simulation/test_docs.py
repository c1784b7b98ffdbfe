import re
from pathlib import Path

from noitu_trio.simulation.trace import read_line

PAGE = (Path(__file__).parents[2] / "docs/simulation.md").read_text("utf-8")


def example(language):
    return re.search(f"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def test_the_story_runs(capsys, logs):
    exec(example("python"), {})

    assert capsys.readouterr().out.startswith("back in the game on ")


def test_the_line_of_a_trace_reads_back():
    assert read_line(example("json")).submit_word.word == "cá tủ"
