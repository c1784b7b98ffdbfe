import contextlib

import pytest
import structlog
import trio
from structlog.testing import capture_logs

from noitu_trio.simulation import open_cluster_rig, open_rig

pytest.register_assert_rewrite("tests.storage.suite")


def pytest_configure(config):
    config.addinivalue_line("markers", "rig(**settings): what the `rig` fixture is opened with")
    config.addinivalue_line("markers", "unrefereed: the story goes where the referee cannot")


@pytest.fixture
def logs():
    with capture_logs() as entries:
        yield entries
    structlog.reset_defaults()


@pytest.fixture
async def rig(request, autojump_clock, logs):
    """A server on the mock clock. After the story, the referee checks all that it said."""
    async with _refereed(open_rig, request, autojump_clock) as rig:
        yield rig


@pytest.fixture
async def cluster(request, autojump_clock, logs):
    """As `rig`, with three nodes. New connections go to each in turn."""
    async with _refereed(open_cluster_rig, request, autojump_clock) as rig:
        yield rig
    assert not [entry for entry in logs if entry.get("exc_info")]


@contextlib.asynccontextmanager
async def _refereed(opening, request, autojump_clock):
    # pytest-trio installs only a clock that the test itself names.
    assert trio.lowlevel.current_clock() is autojump_clock, "add autojump_clock to the test"
    mark = request.node.get_closest_marker("rig")
    async with opening(**(mark.kwargs if mark else {})) as rig:
        yield rig
        if not request.node.get_closest_marker("unrefereed"):
            await rig.check()
