import pytest

from noitu_trio.lexicon import load_lexicon


@pytest.fixture(scope="package")
def bundled():
    return load_lexicon(None)
