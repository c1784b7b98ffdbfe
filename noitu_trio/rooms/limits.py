"""How fast a connection, and everyone at one address, may ask for things."""

import math
from collections import OrderedDict

import attrs

MAX_IDLE_ADDRESSES = 100_000


class Rate:
    """A token bucket's size, and how fast it fills."""

    def __init__(self, name: str, per_second: float, burst: int) -> None:
        self.name = name
        self.token_ms = round(1000 / per_second)
        self.credit_ms = (burst - 1) * self.token_ms


FRAMES = Rate("frames", 20, 40)
ACTIONS = Rate("actions", 5, 10)
CHAT = Rate("chat", 2, 5)
TYPING = Rate("typing", 2, 4)
ROOMS = Rate("rooms", 0.2, 5)
FAILED_JOINS = Rate("failed joins", 0.5, 10)
INVITATIONS = Rate("invitations", 0.2, 5)
NEW_PROFILES = Rate("new profiles", 0.1, 3)
# What everyone at an address may ask for together, by what each connection may.
PER_ADDRESS = {
    ROOMS: Rate("rooms", 2, 120),
    FAILED_JOINS: Rate("failed joins", 5, 100),
    INVITATIONS: Rate("invitations", 2, 120),
    NEW_PROFILES: Rate("new profiles", 0.5, 100),
}
REPLAYS_PER_ADDRESS = Rate("replays", 5, 100)
REVIEWS_PER_ADDRESS = Rate("reviews", 0.5, 30)


class Buckets(dict[Rate, int]):
    """Token buckets, each kept as the time at which it will be full again."""

    __slots__ = ()

    def are_full(self, now: int) -> bool:
        return all(full_at <= now for full_at in self.values())

    def has_token(self, rate: Rate, now: int) -> bool:
        return self.get(rate, 0) - now <= rate.credit_ms

    def take(self, rate: Rate, now: int) -> bool:
        """Take a token if there is one."""
        full_at = self.get(rate, 0)
        if full_at - now > rate.credit_ms:
            return False
        self[rate] = (full_at if full_at > now else now) + rate.token_ms  # noqa: FURB136 (quicker)
        return True


@attrs.define(eq=False)
class Address:
    name: str
    connections: int = 0
    buckets: Buckets = attrs.Factory(Buckets)


class Door:
    """Counts connections, in all and by address."""

    def __init__(self, max_connections: int, max_per_address: int) -> None:
        self.connections = 0
        self._max_connections = max_connections
        self._max_per_address = max_per_address or math.inf
        self._present: dict[str, Address] = {}
        # Remembered until their buckets have refilled, or reconnecting would refill them.
        self._idle: OrderedDict[str, Address] = OrderedDict()

    def admit(self, name: str) -> Address | None:
        """Count one more connection from *name*, unless that would pass a cap."""
        address = self._find(name)
        if (
            self.connections >= self._max_connections
            or self._count(address) >= self._max_per_address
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
        self._forget_idle(now)

    def charge(self, name: str, rate: Rate, now: int) -> bool:
        """Take a token from one of the address's buckets, if there is one."""
        address = self._find(name)
        allowed = address.buckets.take(rate, now)
        if not address.connections:
            self._idle[name] = address
            self._forget_idle(now)
        return allowed

    def _count(self, address: Address) -> int:
        return address.connections

    def _find(self, name: str) -> Address:
        return self._present.get(name) or self._idle.get(name) or Address(name)

    def _forget_idle(self, now: int) -> None:
        while self._idle and (
            len(self._idle) > MAX_IDLE_ADDRESSES
            or next(iter(self._idle.values())).buckets.are_full(now)
        ):
            self._idle.popitem(last=False)
