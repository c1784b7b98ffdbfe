"""What a store does for a cluster, beyond `Backend`: leases, ownership and mail.

A node is a member until it is evicted, and owns the rooms whose logs it began or was given. Each
change of the membership is one step, which also puts a `Roll` in every member's mail. So a node
meets that change at the same place among its letters as every other node does.
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import trio

from noitu_trio.storage.backend import Backend, Change, StoreError

LEASE_MS = 3_000
NUDGE_TIMEOUT_S = 60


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
    async def check_safety(self) -> None:
        """Raise StoreError, with the fix, if it would lose or refuse what it is given."""

    async def join(self, node: str, predecessor: str) -> Receipt:
        """Become a member, in place of *predecessor* and with its rooms if that still is one."""

    async def report(self, node: str, batch: Batch) -> Receipt:
        """Renew the lease and do all of *batch*, or do nothing and raise FencedError."""

    async def evict(self, node: str, *, if_overdue: bool) -> None:
        """End a membership. Its rooms go to those whose leases hold, or to the next to join."""

    async def receive(self, node: str) -> list[bytes | Roll]:
        """Take the node's mail. If there is none, wait for some, or give up and return none."""

    async def last_batch(self, node: str) -> int:
        """Return the number of the latest that the store holds, even of a former member."""

    async def members(self) -> list[str]:
        """Return those whose leases hold."""

    async def raise_revision(self) -> int: ...

    async def revisions_seen(self) -> list[int]:
        """Return the latest that each of `members` has taken up."""

    async def is_full(self, max_bytes: int) -> bool: ...


async def nudge(store: Shared) -> None:
    """Return when every member has taken up what an operator has changed."""
    revision = await store.raise_revision()
    with trio.move_on_after(NUDGE_TIMEOUT_S):
        while min(await store.revisions_seen(), default=revision) < revision:  # noqa: ASYNC110 (other processes)
            await trio.sleep(0.1)
        return
    raise StoreError(f"the change is in {store.name}, but a node has not taken it up")
