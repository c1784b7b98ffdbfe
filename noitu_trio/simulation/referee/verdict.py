"""What the server sent, held against what the referee says was owed."""

from collections import Counter
from collections.abc import Iterator

import attrs
from google.protobuf import text_format

from noitu_trio.settings import Settings
from noitu_trio.simulation.draws import Draws
from noitu_trio.simulation.findings import CheckFailedError
from noitu_trio.simulation.history import unix_ms
from noitu_trio.simulation.referee.course import Course
from noitu_trio.simulation.referee.world import Line, Owed, World
from noitu_trio.simulation.transcript import Outbound, Transcript
from noitu_trio.simulation.words import Words
from noitu_trio.wire import game_pb2 as pb

_KINDS = {*pb.ServerMessage.DESCRIPTOR.fields_by_name, "close", None}
_HALL: set[str | None] = {"hall", "listing", "invitation", "quick_match_status"}


@attrs.frozen
class Verdict:
    reached: Counter[str]  # How often each rare thing happened.


def judge(
    transcript: Transcript,
    draws: Draws,
    settings: Settings,
    until: float,
    *,
    hall_apart: bool = False,
) -> Verdict:
    """Return what the run reached, or raise CheckFailedError for the first thing amiss.

    With *hall_apart*, the hall's messages have no set order among the others of their instant.
    """
    world = World(
        settings,
        draws,
        Words(()),
        iter(draws.codes),
        iter(draws.games),
        iter(draws.greetings),
        iter(draws.profiles),
        iter(draws.words),
    )
    faults: list[tuple[int, CheckFailedError]] = []
    try:
        Course(world, transcript).walk(until)
    except CheckFailedError as fault:
        faults.append((world.now, fault))
    for line in world.lines.values():
        sent, slow = transcript.sent[line.name], line.name in transcript.backed_up
        for kinds in (_HALL, _KINDS - _HALL) if hall_apart else (_KINDS,):
            compared = kinds - {"typing"} if slow else kinds  # Which a slow reader may miss.
            got = [each for each in sent if _kind(each.what) in compared]
            debts = [each for each in line.owed if _kind(each.what) in compared]
            faults += _first_difference(world, line, got, debts, slow=slow)
    if faults:
        raise min(faults, key=lambda fault: fault[0])[1]
    return Verdict(+world.reached)


def _first_difference(
    world: World, line: Line, sent: list[Outbound], debts: list[Owed], *, slow: bool
) -> Iterator[tuple[int, CheckFailedError]]:
    for place, owed in enumerate(debts):
        got = sent[place] if place < len(sent) else None
        cut_short = got is None or isinstance(got.what, int)
        if cut_short and (slow or owed.may_wait) and (line.dropped or got is None):
            return
        at = unix_ms(got.instant) if got else owed.at
        if got is None or got.what != owed.what:
            check, detail = "answer", f"got {_shown(got.what) if got else 'nothing'}"
        elif at < owed.at or (at > owed.at and not (slow or owed.may_wait)):
            check, detail = "timing", f"got it at {at}"
        else:
            continue
        debt = f"after {owed.cause} at {owed.at}, {line.name} was owed {_shown(owed.what)}"
        table = [
            each.name
            for each in world.lines.values()
            if each is line or (owed.room and any(o.room is owed.room for o in each.owed))
        ]
        yield (
            min(at, owed.at),
            CheckFailedError(check, f"{debt}, and {detail}", table, min(at, owed.at)),
        )
        return
    for extra in sent[len(debts) :]:
        if not (isinstance(extra.what, int) and line.dropped):
            at = unix_ms(extra.instant)
            detail = f"at {at}, {line.name} was owed nothing, and got {_shown(extra.what)}"
            yield at, CheckFailedError("silence", detail, [line.name], at)
            return


def _kind(what: pb.ServerMessage | int) -> str | None:
    return "close" if isinstance(what, int) else what.WhichOneof("payload")


def _shown(what: pb.ServerMessage | int) -> str:
    if isinstance(what, int):
        return f"close {what}"
    return text_format.MessageToString(what, as_one_line=True, as_utf8=True)
