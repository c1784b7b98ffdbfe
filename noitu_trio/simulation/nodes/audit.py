"""What each connection is promised however the nodes fare, checked against what it was sent."""

import math
from collections import Counter

import attrs

from noitu_trio.simulation.findings import CheckFailedError
from noitu_trio.simulation.history import Fault, Injected, unix_ms
from noitu_trio.simulation.nodes.ledger import Ledger
from noitu_trio.simulation.transcript import Inbound, Outbound, Signal, Transcript
from noitu_trio.wire import game_pb2 as pb

TAKEOVER_MS = 5_000
_CLOCK_ERROR_MS = 50  # Between nodes, when the store is slow.
_ENDS_A_GAME = {"room_closed", "server_restarting", "kicked"}


@attrs.define
class _Line:
    name: str
    opening: str = ""
    words: list[tuple[str, str]] = attrs.Factory(list)
    deadline: float = 0  # The latest that it was told.
    seated: bool = False  # In a running game.


def audit(transcript: Transcript, ledger: Ledger) -> Counter[str]:
    """Return what the run reached, or raise CheckFailedError."""
    lines: dict[str, _Line] = {}
    reached = Counter[str]({"games": len(ledger.games)})
    well_from: float = 0
    for step in transcript.steps:
        if isinstance(step, Injected):
            well_from = unix_ms(step.instant) if step.fault is Fault.ALL_WELL else math.inf
            if step.fault not in {Fault.ALL_WELL, Fault.EXIT, Fault.STORE_WELL}:
                reached[f"fault {step.fault.name.lower().replace('_', ' ')}"] += 1
        elif isinstance(step, Inbound | Outbound) and step.wire not in transcript.backed_up:
            line = lines.setdefault(step.wire, _Line(step.wire))
            _check_not_stranded(line, unix_ms(step.instant), well_from)
            if isinstance(step.what, pb.ServerMessage):
                _hear(line, step.what, step.instant, ledger, reached)
            elif not isinstance(step.what, pb.ClientMessage):
                line.seated &= step.what is Signal.PONG
    return reached


def _check_not_stranded(line: _Line, now: int, well_from: float) -> None:
    if line.seated and now > max(line.deadline, well_from + TAKEOVER_MS) + TAKEOVER_MS:
        detail = f"{line.name} was told the deadline {line.deadline}, and nothing more by {now}"
        raise CheckFailedError("takeover", detail, [line.name], now)


def _hear(
    line: _Line, message: pb.ServerMessage, instant: float, ledger: Ledger, reached: Counter[str]
) -> None:
    now, started, update = unix_ms(instant), message.game_started, message.turn_update
    match message.WhichOneof("payload"):
        case "game_started":
            reached["position told again"] += line.seated
            line.opening, line.words = started.opening_word, []
            line.deadline = started.deadline_unix_ms
            line.seated = started.one_device or any(row.is_me for row in started.players)
        case "turn_update":
            line.deadline = update.deadline_unix_ms
            line.seated &= not any(row.is_me and row.eliminated for row in update.players)
            if update.HasField("played"):
                line.words.append((update.played.player_id, update.played.word))
                if not ledger.holds(line.opening, line.words, by=instant):
                    detail = f"{line.name} heard what the store did not have: {line.words}"
                    raise CheckFailedError("history", detail, [line.name], now)
        case "player_eliminated":
            line.seated &= not message.player_eliminated.is_me
            timed_out = message.player_eliminated.reason == pb.GAME_END_REASON_TIMEOUT
            if timed_out and now < line.deadline - _CLOCK_ERROR_MS:
                detail = f"a player went out at {now}, before the deadline {line.deadline}"
                raise CheckFailedError("timing", detail, [line.name], now)
        case "game_over":
            line.seated = False
        case "error":
            reached[f"error {message.error.code}"] += 1
            line.seated &= message.error.code not in _ENDS_A_GAME
