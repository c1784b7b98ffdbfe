"""Time from launch to /readyz, and memory then, with the bundled dictionary. Linux only."""

import re
import statistics
import tempfile
from pathlib import Path

from tests.dictionary.files import write_extract
from tests.launch import command, launch

LAUNCHES = 7


def measure(folder):
    with launch(folder) as server:
        status = Path(f"/proc/{server.pid}/status").read_text()
    kibibytes = dict(re.findall(r"(\w+):\s+(\d+) kB", status))
    return {
        "launch to ready (ms)": server.ready_after_seconds * 1000,
        "resident memory (MB)": int(kibibytes["VmRSS"]) * 1024 / 1e6,
        "peak memory (MB)": int(kibibytes["VmHWM"]) * 1024 / 1e6,
    }


def report(title, runs):
    print(f"Median and range of {LAUNCHES} launches, {title}")
    for name in runs[0]:
        values = [run[name] for run in runs]
        print(
            f"{name:22}{statistics.median(values):6.0f}  ({min(values):.0f} to {max(values):.0f})"
        )


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        fresh = [Path(tempfile.mkdtemp(dir=folder)) for _ in range(LAUNCHES)]
        report("each with an empty data folder", list(map(measure, fresh)))
        extract = write_extract(folder / "extract.jsonl")
        command("dictionary", "import", extract, cwd=folder).check_returncode()
        report("with 36,000 imported words", [measure(folder) for _ in range(LAUNCHES)])


if __name__ == "__main__":
    main()
