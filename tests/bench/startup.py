"""Time from launch to /readyz, and memory then, with the bundled dictionary. Linux only."""

import re
import statistics
import tempfile
from pathlib import Path

from tests.launch import launch

LAUNCHES = 7


def measure():
    with tempfile.TemporaryDirectory() as folder, launch(Path(folder)) as server:
        status = Path(f"/proc/{server.pid}/status").read_text()
    kibibytes = dict(re.findall(r"(\w+):\s+(\d+) kB", status))
    return {
        "launch to ready (ms)": server.ready_after_seconds * 1000,
        "resident memory (MB)": int(kibibytes["VmRSS"]) * 1024 / 1e6,
        "peak memory (MB)": int(kibibytes["VmHWM"]) * 1024 / 1e6,
    }


def main():
    runs = [measure() for _ in range(LAUNCHES)]
    print(f"Median and range of {LAUNCHES} launches, each with an empty data folder")
    for name in runs[0]:
        values = [run[name] for run in runs]
        print(
            f"{name:22}{statistics.median(values):6.0f}  ({min(values):.0f} to {max(values):.0f})"
        )


if __name__ == "__main__":
    main()
