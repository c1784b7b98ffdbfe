import pytest

from noitu_trio.storage.redis.backend import open_redis
from tests.storage.suite import SharedSuite


class TestRedis(SharedSuite):
    @pytest.fixture
    async def store(self, redis):
        async with open_redis(redis.url) as backend:
            yield backend

    @pytest.fixture
    def clock(self):
        """Redis has no mock clock."""
