import pytest

from tests.launch import command
from tests.operating.crowd import write_words
from tests.storage.fixture import unpack


@pytest.fixture
def stocked(tmp_path):
    """Put the stored fixture in `tmp_path`."""
    unpack(tmp_path)


@pytest.fixture
def run(tmp_path):
    """Run a command on the store in `tmp_path`, with a small dictionary."""
    words = write_words(tmp_path)
    return lambda *args: command(*args, cwd=tmp_path, dictionary=words)


@pytest.fixture
def printed(run):
    """As `run`, but it must succeed, and only its output is returned."""

    def output_of(*args):
        result = run(*args)
        assert result.returncode == 0, result.stderr
        return result.stdout

    return output_of
