import pytest

from tests.redis.process import running_redis


@pytest.fixture
def redis(tmp_path):
    with running_redis(tmp_path) as redis:
        yield redis
