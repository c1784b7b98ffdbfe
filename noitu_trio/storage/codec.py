"""Events as JSON objects, which is how the journal, records and exports all hold them."""

import re
import typing
from typing import Any

import msgspec

from noitu_trio.rules.events import Event

_NAMES: dict[type[Event], str] = {
    kind: re.sub(r"(?<=.)(?=[A-Z])", "_", kind.__name__).lower() for kind in typing.get_args(Event)
}
_KINDS = {name: kind for kind, name in _NAMES.items()}
_OPENINGS = {kind: b'{"type":"%s",' % name.encode() for kind, name in _NAMES.items()}
_encode = msgspec.json.Encoder().encode


def to_object(event: Event) -> dict[str, Any]:
    return {"type": _NAMES[type(event)], **msgspec.to_builtins(event)}


def from_object(fields: dict[str, Any]) -> Event:
    """Return the event that *fields* describe, or raise ValueError."""
    kind = _KINDS.get(str(fields.get("type")))
    if kind is None:
        raise ValueError(f"unknown event type {fields.get('type')!r}")
    return msgspec.convert(fields, kind)


def encode(event: Event) -> bytes:
    """Return `to_object` as JSON, without making that object."""
    return _OPENINGS[type(event)] + _encode(event)[1:]


def decode(data: bytes) -> Event:
    return from_object(msgspec.json.decode(data, type=dict))
