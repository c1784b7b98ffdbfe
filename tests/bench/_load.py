"""What the benchmarks with many players share. Linux only."""

import argparse
import contextlib
import ctypes
import gc
import inspect
import os
import random
import resource
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import trio

from noitu_trio.load import machine, open_crowd
from tests.launch import launch
from tests.load.parties import bundled_words

_CORES = sorted(os.sched_getaffinity(0))
SERVER_CORES, LOAD_CORES = _CORES[-1:], _CORES[:-1] or _CORES
AT_ONCE = 50


def run(main):
    """Run `main(folder, ...)`, whose other parameters become options with its defaults."""
    parser = argparse.ArgumentParser(
        description=inspect.getmodule(main).__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    _, *parameters = inspect.signature(main).parameters.values()
    for each in parameters:
        parser.add_argument(
            f"--{each.name}", type=type(each.default), default=each.default, help="%(default)s"
        )
    options = vars(parser.parse_args())
    sys.stdout.reconfigure(line_buffering=True)
    if SERVER_CORES == LOAD_CORES:
        print("There is one core, so the load takes time from the server.")
    os.sched_setaffinity(0, LOAD_CORES)
    machine.allow_sockets(options.get("players", 0) + 2 * options.get("nuisances", 1_000))
    gc.disable()  # Its pauses would be counted against the server.
    with tempfile.TemporaryDirectory() as folder:
        trio.run(partial(main, Path(folder), **options))


@contextlib.contextmanager
def on_server_core():
    """Have the processes that this thread starts run there."""
    os.sched_setaffinity(0, SERVER_CORES)
    try:
        yield
    finally:
        os.sched_setaffinity(0, LOAD_CORES)


@contextlib.contextmanager
def pinned(folder, **settings):
    """As `launch`, on a core of the server's own."""
    folder.mkdir(exist_ok=True)
    with contextlib.ExitStack() as stack:
        with on_server_core():
            server = stack.enter_context(launch(folder, **settings))
        yield server


@contextlib.contextmanager
def rested(folder, **settings):
    """As `pinned`, but enter once the server has done the work that follows its start."""
    with pinned(folder, **settings) as server:
        used = 0
        while used < (used := cpu_seconds(server)) - 0.01:
            time.sleep(0.2)
        yield server


def cpu_seconds(server):
    clock = ctypes.c_int()
    assert ctypes.CDLL(None).clock_getcpuclockid(server.pid, ctypes.byref(clock)) == 0
    return time.clock_gettime(clock.value)


def children_cpu_seconds():
    """Return the processor time of all the children that have ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@contextlib.asynccontextmanager
async def seated_crowd(server, plan):
    """Enter once every room has begun to play."""
    began = trio.current_time()
    async with open_crowd(server.url, plan, bundled_words(), random.Random(0)) as crowd:
        await crowd.gather()
        print(
            f"{crowd.playing:,} of {plan.players:,} players seated in "
            f"{trio.current_time() - began:.1f} s; a word in each room every {plan.pace_s:g} s"
        )
        await trio.sleep(plan.pace_s)
        yield crowd


async def each_of(items, work):
    """Await `work(item)` for all *items*, a few at a time."""
    waiting = iter(items)

    async def take_turns():
        for item in waiting:
            await work(item)

    async with trio.open_nursery() as nursery:
        for _ in range(AT_ONCE):
            nursery.start_soon(take_turns)


def against(figure, unit, must, goal=None, *, sound=True):
    """Say how *figure* stands to its targets. Unless it is *sound*, it meets none."""
    if not sound or figure > must:
        verdict = "MISSED"
    else:
        verdict = "goal reached" if goal and figure <= goal else "reached"
    return f"must reach {must} {unit}" + (f", goal {goal}" if goal else "") + f": {verdict}"


def spread(times):
    return f"p50 {times.p50:.1f}, p99 {times.p99:.1f}, max {times.max:.1f} ms of {times.count:,}"


async def time_moves(title, crowd, server, seconds, must_ms=25, goal_ms=10):
    """Measure a stretch of the crowd's play, and print it."""
    cpu_before, began = cpu_seconds(server), trio.current_time()
    report = await crowd.measure(seconds)
    share = (cpu_seconds(server) - cpu_before) / (trio.current_time() - began)
    from_due = report.due_to_told_ms
    print(f"\n{title}, for {seconds} s")
    print(
        f"  {report.moves_per_second:,.0f} moves and {report.players_come_per_second:.0f} new "
        f"players a second; the server used {share:.0%} of its core "
        f"and the load {report.own_cpu_share:.0%}"
    )
    if report.sent_to_told_ms:
        print(f"  word sent to all told  {spread(report.sent_to_told_ms)}")
        print(f"  the load's own delay   {spread(report.own_delay_ms)}")
    if from_due:
        verdict = against(from_due.p99, "ms", must_ms, goal_ms, sound=not report.errors)
        print(f"  word due to all told   {spread(from_due)}; p99 {verdict}")
    print_errors(report.errors)
    if report.own_limit:
        print(f"  The load was itself the limit: {report.own_limit}.")


def print_errors(errors):
    for name, count in errors.items():
        print(f"  ERROR {count:,} × {name}")
