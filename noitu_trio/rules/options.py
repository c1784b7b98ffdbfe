"""What an owner may choose for a room."""

from collections.abc import Mapping
from typing import Any

import attrs

from noitu_trio.rules.refusals import Refusal
from noitu_trio.rules.values import HouseRules, Options

_RANGES = {"turn_limit_ms": range(5_000, 120_001), "lives": range(1, 4)}


def changed(options: Options, changes: Mapping[str, int]) -> Options | Refusal:
    """Return *options* with *changes*, which name fields of it or of its house rules."""
    if any(name in changes and changes[name] not in span for name, span in _RANGES.items()):
        return Refusal.OPTION_OUT_OF_RANGE
    rest: dict[str, Any] = dict(changes)
    rules = {name: rest.pop(name) for name in attrs.fields_dict(HouseRules) if name in rest}
    return attrs.evolve(options, rules=attrs.evolve(options.rules, **rules), **rest)
