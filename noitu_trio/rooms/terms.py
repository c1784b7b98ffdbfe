"""The settings that rooms go by."""

import attrs


@attrs.frozen(kw_only=True)
class Terms:
    turn_limit_ms: int
    grace_ms: int
    max_rooms: int
