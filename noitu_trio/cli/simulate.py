"""`simulate`: the server from a seed, and timing studies.

The simulator is imported inside each command, so that serving does not pay for it at its start.
"""

import contextlib
import json
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import attrs
import click

from noitu_trio import settings
from noitu_trio.cli.options import Parsed
from noitu_trio.cli.progress import with_progress

if TYPE_CHECKING:
    from noitu_trio.simulation.scenario import Run
    from noitu_trio.simulation.summary import Summary

_SEEDS_PER_BATCH = 500
_GIVEN = click.core.ParameterSource.COMMANDLINE
_WAIT = Parsed("duration", settings.parse_wait, required=True)
_as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


@click.group(invoke_without_command=True, context_settings={"show_default": True})
@click.option("--seed", type=click.IntRange(0), default=0, help="The first seed.")
@click.option("--runs", type=click.IntRange(1), default=1, help="How many seeds, counting up.")
@click.option(
    "--nodes", type=click.IntRange(1, 16), default=1, help="Above 1, a cluster with faults."
)
@click.option("--jobs", type=click.IntRange(1, 256), default=1, help="How many processes.")
@click.option("--trace", type=Path, metavar="FILE", help="Write every message as JSON Lines.")
@_as_json
@click.pass_context
def simulate(
    context: click.Context,
    /,
    seed: int,
    runs: int,
    nodes: int,
    jobs: int,
    trace: Path | None,
    as_json: bool,
) -> None:
    """Run the real server against seeded players and faults, and check all that it says."""
    if context.invoked_subcommand:
        if any(context.get_parameter_source(name) is _GIVEN for name in context.params):
            raise click.UsageError(f"put the options after {context.invoked_subcommand}")
        return
    from noitu_trio.simulation.summary import Summary

    summary, began = Summary(), time.perf_counter()
    try:
        with trace.open("w", encoding="utf-8") if trace else contextlib.nullcontext() as file:
            for run in with_progress(
                _runs(range(seed, seed + runs), nodes, jobs, bool(file)), runs, "seeds"
            ):
                summary.add(run)
                if file:
                    file.writelines(f"{line}\n" for line in run.trace)
    except OSError as error:
        raise click.ClickException(f"--trace: cannot write {trace}: {error.strerror}") from None
    if as_json:
        report = attrs.asdict(summary, filter=attrs.filters.exclude("reached"))
        click.echo(json.dumps(report | {"reached": dict(sorted(summary.reached.items()))}))
    else:
        _print_summary(summary, time.perf_counter() - began)
    context.exit(bool(summary.failures))


def _runs(seeds: range, nodes: int, jobs: int, trace: bool) -> "Iterator[Run]":
    from concurrent.futures import ProcessPoolExecutor

    from noitu_trio.simulation import scenario

    run = partial(scenario.simulate, nodes=nodes, trace=trace)
    if jobs == 1:
        yield from map(run, seeds)
        return
    with ProcessPoolExecutor(jobs) as pool:
        for start in range(0, len(seeds), _SEEDS_PER_BATCH):
            yield from pool.map(run, seeds[start : start + _SEEDS_PER_BATCH])


def _print_summary(summary: "Summary", seconds: float) -> None:
    click.echo("Reached:")
    for thing, count in sorted(summary.reached.items()):
        click.echo(f"{count:10,}  {thing}")
    for failure in summary.failures:
        click.echo(f"\nSeed {failure.seed} broke the {failure.check} check: {failure.detail}")
        click.echo("\n".join(["The last messages of its room:", *failure.last_messages]))
        click.echo(f"To repeat it: {failure.repeat}")
    click.echo(
        f"\n{summary.runs:,} runs, {summary.games:,} games, {len(summary.failures):,} failures. "
        f"{summary.simulated_seconds / 3600:,.1f} hours in {seconds:.1f} s, "
        f"{summary.simulated_seconds / seconds:,.0f} times real time."
    )


@simulate.command()
@click.option(
    "--turn-limit",
    "turn_limit_ms",
    type=Parsed("duration", settings.parse_turn_limit, required=True),
    default="30s",
)
@click.option("--grace", type=_WAIT, default=["30s"], multiple=True, help="Repeat it to compare.")
@click.option("--delay", "delay_ms", type=_WAIT, default="60ms", help="Each way.")
@click.option("--jitter", "jitter_ms", type=_WAIT, default="40ms", help="Up to this much more.")
@click.option(
    "--drop-every", "drop_every_ms", type=_WAIT, default="5m", help="On average; 0 is never."
)
@click.option("--drop-for", "drop_for_ms", type=_WAIT, default="15s", help="On average.")
@click.option("--pairs", type=click.IntRange(1), default=100, help="Each plays about 40 turns.")
@click.option("--seed", type=click.IntRange(0), default=0)
@_as_json
def study(grace: tuple[int, ...], pairs: int, seed: int, as_json: bool, **network: int) -> None:
    """Measure what a network costs players, under a turn limit and a grace window."""
    from noitu_trio.simulation.study import Conditions, Tally

    rows = []
    for grace_ms in grace:
        conditions, tally = Conditions(grace_ms=grace_ms, **network), Tally()
        for each in with_progress(range(seed, seed + pairs), pairs, f"grace {grace_ms / 1000:g}s"):
            tally.play_pair(conditions, each)
        rows.append(tally.findings(conditions))
        if not rows[-1].turns:
            raise click.ClickException("nobody could play a turn on such a network")
    if as_json:
        click.echo(json.dumps({**network, "findings": [attrs.asdict(row) for row in rows]}))
        return
    click.echo("  grace   turns  turns lost   drops  seats lost  round trip: median      p99")
    for row in rows:
        click.echo(
            f"{row.grace_ms / 1000:6g}s {row.turns:7,} {row.turns_lost:11,} {row.drops:7,} "
            f"{row.seats_lost:11,} {row.round_trip_median_ms:16,} ms {row.round_trip_p99_ms:5,} ms"
        )
