"""A Redis of the test's own."""

import socket
import subprocess
import time
from contextlib import contextmanager

import attrs

from tests.launch import PATIENCE_SECONDS


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@attrs.define
class Redis:
    folder: object
    options: tuple
    port: int = attrs.Factory(free_port)
    process: subprocess.Popen = None

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    def ask(self, *words):
        command = ["redis-cli", "-p", str(self.port), *map(str, words)]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()

    def start(self):
        place = ("--bind", "127.0.0.1", "--port", self.port, "--dir", self.folder, "--save", "")
        command = ["redis-server", *map(str, (*place, "--appendonly", "yes", *self.options))]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self.ask("ping").startswith(("PONG", "NOAUTH")):
            assert self.process.poll() is None
            assert time.monotonic() < deadline
            time.sleep(0.01)

    def kill(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def running_redis(folder, *options):
    (folder / "redis").mkdir()
    redis = Redis(folder / "redis", options)
    redis.start()
    try:
        yield redis
    finally:
        redis.kill()
