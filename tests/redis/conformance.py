"""Run a conformance suite with each of its servers on an empty Redis database of its own.

python -m tests.redis.conformance SUITE [pytest arguments]
"""

import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.redis.process import running_redis

DATABASES = 1_000
# A server that starts again has the same data folder, and so gets the same database.
NUMBER = """
redis.call("HSETNX", "folders", ARGV[1], redis.call("HLEN", "folders") + 1)
return redis.call("HGET", "folders", ARGV[1])
"""
WRAPPER = """#!/bin/sh
if [ -n "$NOITU_DATA_DIR" ]; then
    export NOITU_CLUSTER_URL={url}/$(redis-cli -u {url} eval {number} 0 "$NOITU_DATA_DIR")
fi
exec {python} "$@"
"""


def main(suite, *arguments):
    with (
        tempfile.TemporaryDirectory() as folder,
        running_redis(Path(folder), "--databases", DATABASES) as redis,
    ):
        wrapper = Path(folder, "python")
        quoted = {"number": shlex.quote(NUMBER), "python": shlex.quote(sys.executable)}
        wrapper.write_text(WRAPPER.format(url=redis.url, **quoted), "utf-8")
        wrapper.chmod(0o755)
        status = subprocess.run([suite, wrapper, *arguments], check=False).returncode
        stores = range(1, int(redis.ask("hlen", "folders")) + 1)
        with_games = sum(redis.ask("-n", n, "exists", "noitu:shelf:games") == "1" for n in stores)
    sys.stdout.write(f"{with_games} of {len(stores)} stores in Redis hold finished games\n")
    sys.exit(status or not with_games)


if __name__ == "__main__":
    main(*sys.argv[1:])
