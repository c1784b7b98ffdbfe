"""How fast a connection, and everyone at one address, may ask for things."""

from collections import OrderedDict
from typing import NamedTuple

import attrs

MAX_IDLE_ADDRESSES = 100_000


class Rate(NamedTuple):
    per_second: float
    burst: int


FRAMES = Rate(20, 40)
ACTIONS = Rate(5, 10)
CHAT = Rate(2, 5)
ROOMS = Rate(0.2, 5)
FAILED_JOINS = Rate(0.5, 10)
ROOMS_PER_ADDRESS = Rate(2, 120)
FAILED_JOINS_PER_ADDRESS = Rate(5, 100)


class Bucket:
    """A token bucket, kept as the time at which it will be full again."""

    __slots__ = ("_credit_ms", "_full_at", "_token_ms")

    def __init__(self, rate: Rate) -> None:
        self._token_ms = round(1000 / rate.per_second)
        self._credit_ms = (rate.burst - 1) * self._token_ms
        self._full_at = 0

    def is_full(self, now: int) -> bool:
        return self._full_at <= now

    def has_token(self, now: int) -> bool:
        return self._full_at - now <= self._credit_ms

    def take(self, now: int) -> bool:
        """Take a token if there is one."""
        if not self.has_token(now):
            return False
        self._full_at = max(self._full_at, now) + self._token_ms
        return True


@attrs.define(eq=False)
class Address:
    name: str
    connections: int = 0
    rooms: Bucket = attrs.Factory(lambda: Bucket(ROOMS_PER_ADDRESS))
    failed_joins: Bucket = attrs.Factory(lambda: Bucket(FAILED_JOINS_PER_ADDRESS))

    def owes_nothing(self, now: int) -> bool:
        return self.rooms.is_full(now) and self.failed_joins.is_full(now)


class Door:
    """Counts connections, in all and by address."""

    def __init__(self, max_connections: int, max_per_address: int) -> None:
        self.connections = 0
        self._max_connections = max_connections
        self._max_per_address = max_per_address or max_connections
        self._present: dict[str, Address] = {}
        # Remembered until their buckets have refilled, or reconnecting would refill them.
        self._idle: OrderedDict[str, Address] = OrderedDict()

    def admit(self, name: str) -> Address | None:
        """Count one more connection from *name*, unless that would pass a cap."""
        address = self._present.get(name) or self._idle.get(name) or Address(name)
        if (
            self.connections >= self._max_connections
            or address.connections >= self._max_per_address
        ):
            return None
        self._idle.pop(name, None)
        self._present[name] = address
        address.connections += 1
        self.connections += 1
        return address

    def release(self, address: Address, now: int) -> None:
        self.connections -= 1
        address.connections -= 1
        if not address.connections:
            self._idle[address.name] = self._present.pop(address.name)
        while self._idle and (
            len(self._idle) > MAX_IDLE_ADDRESSES
            or next(iter(self._idle.values())).owes_nothing(now)
        ):
            self._idle.popitem(last=False)
