"""`load`: play many games against a server, and time them."""

import contextlib
import json
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import attrs
import click
import trio

from noitu_trio import settings
from noitu_trio.cli import options
from noitu_trio.cli.operating import ADDRESS_FILE
from noitu_trio.cli.options import Parsed
from noitu_trio.cli.progress import with_progress
from noitu_trio.client.connecting import parse_url
from noitu_trio.lexicon import Lexicon
from noitu_trio.load import LoadError, Plan, Report, machine, open_crowd

# Any quicker would meet a connection's rate limit, and any slower the usual turn limit.
_MIN_PACE_MS, _MAX_PACE_MS = 200, 20_000
_START_TIMEOUT_S = 60


def _parse_url(text: str) -> str:
    try:
        return parse_url(text).geturl()
    except ValueError:
        raise ValueError("expected an address such as ws://127.0.0.1:8080/ws") from None


def _parse_pace(text: str) -> float:
    if not _MIN_PACE_MS <= (pace_ms := settings.parse_duration(text)) <= _MAX_PACE_MS:
        raise ValueError(f"expected from {_MIN_PACE_MS}ms to {_MAX_PACE_MS // 1000}s")
    return pace_ms / 1000


def _parse_duration(text: str) -> float:
    if (duration_ms := settings.parse_wait(text)) < 1000:
        raise ValueError("expected at least 1s")
    return duration_ms / 1000


@click.command(context_settings={"show_default": True})
@click.option(
    "--url",
    type=Parsed("address", _parse_url, required=True),
    help="A server that you host, such as ws://10.0.0.2:8080/ws.  [default: start one]",
)
@click.option("--players", type=click.IntRange(2, 100_000), default=200, help="How many at once.")
@click.option("--seats", type=click.IntRange(2, 4), default=2, help="Players in each room.")
@click.option(
    "--pace",
    "pace_s",
    type=Parsed("duration", _parse_pace, required=True),
    default="3s",
    help="From one word to the next in a room.",
)
@click.option(
    "--duration",
    "seconds",
    type=Parsed("duration", _parse_duration, required=True),
    default="30s",
    help="How long to measure, once all are seated.",
)
@click.option(
    "--churn", type=click.IntRange(0), default=0, help="Players who leave, and come, each second."
)
@options.dictionary
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.pass_context
def load(
    context: click.Context,
    /,
    url: str | None,
    players: int,
    seats: int,
    pace_s: float,
    seconds: float,
    churn: int,
    word_file: Path | None,
    as_json: bool,
) -> None:
    """Play real games on a schedule, and report how fast the server tells of each word.

    The status is 1 if there were errors.
    """
    plan = Plan(players=players, seats=seats, pace_s=pace_s, churn=churn)
    if not plan.rooms:
        raise click.UsageError(f"--players is {players}: expected at least --seats, {seats}")
    if plan.leaving_chance > 1:
        most = int(churn / plan.leaving_chance)
        raise click.UsageError(f"--churn is {churn}: at most {most} can each play and then leave")
    lexicon = options.read_words(word_file)
    # As Ctrl-C, so that a server of our own is never left behind. A shell's `&` has that ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        machine.allow_sockets(players)
        with contextlib.ExitStack() as stack:
            url = url or stack.enter_context(_own_server(options.chosen("word_file", word_file)))
            report = trio.run(_run, url, plan, lexicon, seconds)
    except LoadError as error:
        raise click.ClickException(str(error)) from None
    click.echo(json.dumps(attrs.asdict(report)) if as_json else "\n".join(report.lines()))
    context.exit(bool(report.errors))


async def _run(url: str, plan: Plan, lexicon: Lexicon, seconds: float) -> Report:
    async with open_crowd(url, plan, lexicon, random.Random()) as crowd:
        await crowd.gather(lambda steps: with_progress(steps, len(steps), "seating"))
        return await crowd.measure(
            seconds, lambda steps: with_progress(steps, len(steps), "playing")
        )


@contextlib.contextmanager
def _own_server(word_file: Path | None) -> Iterator[str]:
    """Serve on loopback from a temporary folder, with none of the user's settings."""
    command = [sys.executable, "-m", "noitu_trio", "--addr=127.0.0.1:0"]
    command += [f"--dictionary={word_file}"] if word_file else []
    env = {name: value for name, value in os.environ.items() if not name.startswith("NOITU_")}
    with (
        tempfile.TemporaryDirectory(prefix="noitu-load-") as folder,
        (log := Path(folder, "server.log")).open("wb") as output,
        subprocess.Popen(  # noqa: S603 (this same program)
            [*command, f"--data-dir={folder}"], env=env, stdout=output, stderr=output
        ) as server,
    ):
        try:
            machine.give_core(server.pid)
            published, deadline = Path(folder, ADDRESS_FILE), time.monotonic() + _START_TIMEOUT_S
            while not (published.exists() and (address := published.read_text("utf-8"))):
                if server.poll() is not None or time.monotonic() > deadline:
                    last_words = log.read_text("utf-8").strip().rpartition("\n")[2]
                    raise LoadError(f"the server did not start: {last_words or 'it said nothing'}")
                time.sleep(0.02)
            yield f"ws://{address}/ws"
        finally:
            server.kill()
