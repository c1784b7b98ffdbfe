"""What a store does for a cluster, beyond `Backend`: leases, ownership and mail.

A node is a member until it is evicted, and owns the rooms whose logs it began or was given. Each
change of the membership is one step, which also puts a `Roll` in every member's mail. So a node
meets that change at the same place among its letters as every other node does.
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from noitu_trio.storage.backend import Backend, Change, StoreError

LEASE_MS = 3_000


class FencedError(StoreError):
    """The node's lease has ended, or the store has forgotten what it confirmed."""


class Roll(NamedTuple):
    members: list[str]  # The oldest first.
    rooms: list[int]  # Those that the reader now owns, and did not before.


class Batch(NamedTuple):
    number: int  # From 1, with no gap.
    not_after_ms: int  # Later than this, its sender has given it up.
    changes: Sequence[Change]
    parcels: Sequence[tuple[str, bytes]]  # Each with its recipient. A non-member gets nothing.
    revision: int  # The latest that the node has taken up.


class Receipt(NamedTuple):
    now_ms: int
    revision: int  # How often operators have changed something.
    overdue: list[str]  # The members whose leases have ended.


class Shared(Backend, Protocol):
    async def join(self, node: str, predecessor: str) -> Receipt:
        """Become a member, in place of *predecessor* and with its rooms if that still is one."""

    async def report(self, node: str, batch: Batch) -> Receipt:
        """Renew the lease and do all of *batch*, or do nothing and raise FencedError."""

    async def evict(self, node: str, *, if_overdue: bool) -> None:
        """End a membership. Its rooms go to those whose leases hold, or to the next to join."""

    async def receive(self, node: str) -> list[bytes | Roll]:
        """Take the node's mail. If there is none, wait for some, for a second at most."""

    async def last_batch(self, node: str) -> int:
        """Return the number of the latest that the store holds, even of a former member."""

    async def members(self) -> list[str]:
        """Return those whose leases hold."""

    async def nudge(self) -> None:
        """Raise the revision, and return when every one of `members` has taken that up."""

    async def is_full(self, max_bytes: int) -> bool: ...
