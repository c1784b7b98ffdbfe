"""One seed's run: what it came to, and how to show a failure."""

import json
import traceback
from collections import Counter
from functools import partial

import attrs
from structlog.processors import format_exc_info
from structlog.testing import capture_logs

from noitu_trio.simulation import plot
from noitu_trio.simulation.determinism import run_seeded
from noitu_trio.simulation.findings import CheckFailedError
from noitu_trio.simulation.host import Host
from noitu_trio.simulation.nodes import plot as nodes_plot
from noitu_trio.simulation.rig import Rig
from noitu_trio.simulation.trace import trace_lines

LAST_MESSAGES = 12


@attrs.frozen
class Failure:
    seed: int
    check: str
    detail: str
    last_messages: list[str]
    repeat: str


@attrs.define
class Run:
    seed: int
    simulated_seconds: float = 0
    reached: Counter[str] = attrs.Factory(Counter)
    failure: Failure | None = None
    trace: list[str] = attrs.Factory(list)


def simulate(seed: int, *, nodes: int = 1, trace: bool = False) -> Run:
    """Run one seed. It goes the same way each time, in any process."""
    run, rigs = Run(seed), list[Rig[Host]]()
    fault: CheckFailedError | None = None
    play_out = plot.play_out if nodes == 1 else partial(nodes_plot.play_out, nodes=nodes)
    with capture_logs([format_exc_info]) as logs:
        try:
            run.simulated_seconds, run.reached = run_seeded(partial(play_out, seed, rigs), seed)
        except CheckFailedError as failed:
            fault = failed
        except Exception as error:  # noqa: BLE001 (it is the finding)
            fault = CheckFailedError("exception", "".join(traceback.format_exception(error)))
    if crashed := next((entry for entry in logs if "exception" in entry), None):
        fault = CheckFailedError("exception", f"{crashed['event']}: {crashed['exception']}")
    if rigs and (trace or fault):
        run.trace = list(trace_lines(rigs[0].transcript(), seed))
    if fault:
        repeat = f"python -m noitu_trio simulate --seed {seed} --trace trace.jsonl"
        repeat += f" --nodes {nodes}" if nodes > 1 else ""
        run.failure = Failure(
            seed, fault.check, fault.detail, _leading_to(fault, run.trace), repeat
        )
    return run


def _leading_to(fault: CheckFailedError, trace: list[str]) -> list[str]:
    def bears_on_it(line: str) -> bool:
        fields = json.loads(line)
        theirs = not fault.wires or {fields["sender"], fields["recipient"]} & set(fault.wires)
        return bool(theirs) and fields["timestamp"] <= fault.at

    return list(filter(bears_on_it, trace))[-LAST_MESSAGES:]
