"""SQLite and the simulator's model. Redis takes the same tests in tests/redis."""

import random

import pytest

from noitu_trio.simulation.network import Network
from noitu_trio.simulation.nodes.store import Connection, Store
from noitu_trio.storage.sqlite.backend import open_folder
from tests.storage.suite import BackendSuite, SharedSuite


class TestSqlite(BackendSuite):
    @pytest.fixture
    def store(self, tmp_path):
        with open_folder(tmp_path) as backend:
            yield backend

    async def test_a_new_store_is_private_in_a_folder_that_is_not(self, store, tmp_path):
        assert {path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {0o600}


class TestModel(SharedSuite):
    @pytest.fixture
    def store(self):
        return Connection(Store(Network(random.Random(0), []), random.Random(0)))

    @pytest.fixture
    def clock(self, autojump_clock):
        return autojump_clock
