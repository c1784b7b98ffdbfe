"""What happened in a run, in order: all that the checks may go by."""

import enum

import attrs

from noitu_trio.simulation.words import Words

EPOCH_MS = 1_800_000_000_000  # Unix time when the mock clock reads zero.


def unix_ms(instant: float) -> int:
    return EPOCH_MS + int(instant * 1000 + 0.001)


class Happening(enum.Enum):
    """Something at the server's end of a connection."""

    RECEIVED = enum.auto()
    SENT = enum.auto()
    BROKE = enum.auto()  # The peer's close or reset arrived.
    BACKED_UP = enum.auto()  # A send had to wait.


class Fault(enum.Enum):
    """Something done to the server."""

    CRASH = enum.auto()
    DRAIN = enum.auto()
    EXIT = enum.auto()
    STORE_BUSY = enum.auto()
    STORE_FAILING = enum.auto()
    STORE_WELL = enum.auto()
    FREEZE = enum.auto()
    CUT_OFF = enum.auto()
    STORE_SLOW = enum.auto()
    STORE_DOWN = enum.auto()
    STORE_FORGETS = enum.auto()
    ALL_WELL = enum.auto()  # No fault is under way in a cluster.


@attrs.frozen
class OnWire:
    instant: float
    wire: str
    what: Happening
    data: bytes = b""


@attrs.frozen
class Injected:
    instant: float
    fault: Fault


@attrs.frozen
class Started:
    instant: float
    words: Words


@attrs.frozen
class Revised:
    """The dictionary changed under a running server."""

    instant: float
    words: Words


@attrs.frozen
class Ordered:
    """An operator closed the room, or removed the profile, named *target*."""

    instant: float
    kind: str
    target: str


Act = Injected | Started | Revised | Ordered
History = list[OnWire | Act]
