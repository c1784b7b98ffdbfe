import pytest

from noitu_trio.bots import Mind, finish
from noitu_trio.lexicon import load_lexicon


@pytest.fixture(scope="package")
def bundled():
    mind = Mind(load_lexicon(None))
    finish(mind.prepare())
    return mind
