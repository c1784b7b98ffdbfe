"""Start the real server as a process, for tests and benchmarks that look at it from outside."""

import os
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

import attrs

import noitu_trio

PATIENCE_SECONDS = 60


@attrs.frozen
class Launched:
    process: subprocess.Popen
    address: str
    log: Path
    ready_after_seconds: float

    @property
    def pid(self):
        return self.process.pid

    @property
    def url(self):
        return f"ws://{self.address}/ws"

    def get(self, path, **headers):
        """Return the response to a GET, with its body read into `body`."""
        with closing(HTTPConnection(self.address, timeout=PATIENCE_SECONDS)) as http:
            http.request("GET", path, headers={k.replace("_", "-"): v for k, v in headers.items()})
            with http.getresponse() as response:
                response.body = response.read()
                return response


def environment(**settings):
    """Variables under which a child imports the same noitu_trio as this process does."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("NOITU_")}
    return {
        **inherited,
        "PYTHONPATH": str(Path(noitu_trio.__file__).parents[1]),
        **{f"NOITU_{name.upper()}": str(value) for name, value in settings.items()},
    }


def command(*args, cwd, **settings):
    """Run `python -m noitu_trio` to its end, on the data folder that `launch` would use."""
    return subprocess.run(
        [sys.executable, "-m", "noitu_trio", *map(str, args)],
        cwd=cwd,
        env=environment(**{"data_dir": cwd / "data", **settings}),
        capture_output=True,
        encoding="utf-8",
        timeout=300,
        check=False,
    )


def only_error(result):
    """Return the one line with which a command refused."""
    assert result.returncode != 0
    [line] = result.stderr.splitlines()
    return line


@contextmanager
def launch(folder, **settings):
    """Serve from *folder* on a free port; enter once /readyz answers."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    address = settings.pop("addr", address)
    env = environment(addr=address, data_dir=folder / "data", **settings)
    log = folder / "server.log"
    started = time.perf_counter()
    with (
        log.open("wb") as output,
        subprocess.Popen(
            [sys.executable, "-m", "noitu_trio"], cwd=folder, env=env, stdout=output, stderr=output
        ) as server,
    ):
        try:
            while not _is_ready(address):
                if server.poll() is not None or time.perf_counter() > started + PATIENCE_SECONDS:
                    raise RuntimeError(f"the server did not start:\n{log.read_text('utf-8')}")
                time.sleep(0.005)
            yield Launched(server, address, log, time.perf_counter() - started)
        finally:
            server.kill()


def _is_ready(address):
    with (
        suppress(ConnectionError),
        closing(HTTPConnection(address, timeout=PATIENCE_SECONDS)) as http,
    ):
        http.request("GET", "/readyz")
        with http.getresponse() as response:
            return response.status == 200
    return False
