"""What nodes write to each other.

Two releases may be members at once: add a field only with a default, and rename nothing, the
functions that `Ask` and `Call` name included. A node passes over what it does not know.
"""

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any, Literal

import msgspec

from noitu_trio.rooms.hall.cards import RoomCard
from noitu_trio.rules.values import Look

Errand = Literal["sit", "watch", "resume", "return"]


class Place(msgspec.Struct, frozen=True):
    """A seat, as its session needs to know it."""

    name: str
    code: str
    in_game: bool
    full: bool


class Card(msgspec.Struct):
    """A session, as other nodes need to know it."""

    node: str
    id: str
    name: str
    look: Look | None
    extended: bool
    tokens: tuple[str, ...]
    place: Place | None


class _Letter(msgspec.Struct, tag=True, omit_defaults=True):
    pass


class Seek(_Letter):
    """Whoever has the room with the code *key*, or the token with that digest, begins a visit."""

    visit: str
    attempt: int
    errand: Errand
    key: str
    card: Card
    watching: str = ""  # The visit that this one, if it succeeds, takes the place of.


class Absent(_Letter):
    visit: str
    attempt: int
    known: bool  # The token is good, but for no seat.


class Ask(_Letter):
    visit: str
    action: str
    args: Sequence[Any]


class Release(_Letter):
    """The session has gone, or it *leaves* for another room."""

    visit: str
    leaves: bool


class Heard(_Letter):
    """What a stand-in was sent, and how it now stands."""

    visit: str
    session: str
    messages: list[bytes | list[bytes]]  # A list is a replay.
    passing: tuple[int, ...] = ()  # The indexes of those that a slow reader may miss.
    answered: int = 0  # How many Asks have been served.
    place: Place | None = None
    watching: bool = False  # Then it stays until released, even once it is not `live`.
    live: bool = False
    close: int = 0
    unasked: bool = False  # The first of a visit that the hall arranged.


class Call(_Letter):
    """A request for the node that keeps the hall."""

    card: Card
    request: str
    args: Sequence[Any]
    number: int = 0  # If its sender awaits an answer.


class Tell(_Letter):
    sessions: list[str]
    message: bytes


class Answered(_Letter):
    number: int


class Show(_Letter):
    code: str
    card: RoomCard | None


class Host(_Letter):
    session: str
    guest: Card
    start: bool
    number: int = 0  # The guest's Call, which the host's node answers once they have met.


class Come(_Letter):
    session: str
    code: str


class Unmask(_Letter):
    profile: str


class News(_Letter):
    """What has changed on the sender, or with *whole* all that holds there."""

    codes: dict[str, bool]  # Whether each is in use.
    connections: dict[str, int]  # By address.
    charges: list[tuple[str, str]]  # Addresses and buckets.
    whole: bool = False


Letter = (
    Seek
    | Absent
    | Ask
    | Release
    | Heard
    | Call
    | Tell
    | Answered
    | Show
    | Host
    | Come
    | Unmask
    | News
)
_PARCEL = msgspec.msgpack.Decoder(tuple[str, list[msgspec.Raw]])
_LETTER = msgspec.msgpack.Decoder(Letter)


def pack(sender: str, letters: list[Letter]) -> bytes:
    return msgspec.msgpack.encode((sender, letters))


def unpack(parcel: bytes) -> tuple[str, list[Letter]]:
    sender, raws = _PARCEL.decode(parcel)
    letters = []
    for raw in raws:
        try:
            letters.append(_LETTER.decode(raw))
        except msgspec.ValidationError:
            continue
    return sender, letters


def arguments(function: Callable[..., object], args: Sequence[Any]) -> list[Any]:
    """Return *args* as the types that *function* takes after its first two parameters."""
    return [msgspec.convert(arg, kind) for arg, kind in zip(args, _types(function), strict=False)]


@functools.cache
def _types(function: Callable[..., object]) -> list[Any]:
    return [each.annotation for each in inspect.signature(function).parameters.values()][2:]
