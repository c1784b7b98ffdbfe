"""What the load needs of the machine that it runs on."""

import contextlib
import os
import sys
from pathlib import Path

from noitu_trio.load.crowd import LoadError

_OTHER_FILES = 64


def allow_sockets(count: int) -> None:
    """Raise the open-file limit to fit *count* sockets, or raise `LoadError`."""
    if sys.platform == "win32":
        return
    import resource  # noqa: PLC0415 (Windows has none)

    limit, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = count + _OTHER_FILES
    if limit != resource.RLIM_INFINITY and limit < needed:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (needed, ceiling))
        except (ValueError, OSError):
            raise LoadError(
                f"{count:,} players need {needed:,} open files, more than `ulimit -Hn` allows"
            ) from None


def give_core(pid: int) -> None:
    """Keep the process *pid* to one core, and this process off it, if there are two."""
    if sys.platform == "linux" and len(cores := sorted(os.sched_getaffinity(0))) > 1:
        for thread in Path(f"/proc/{pid}/task").iterdir():
            with contextlib.suppress(ProcessLookupError):
                os.sched_setaffinity(int(thread.name), cores[-1:])
        os.sched_setaffinity(0, cores[:-1])
