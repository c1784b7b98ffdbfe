"""What Redis and its script do for a cluster, in plain Python. Each method is one atomic step."""

import itertools
from collections import defaultdict
from collections.abc import Sequence

import attrs

from noitu_trio.storage.backend import Add, Append, Change, Clear, Erase, Put, Remove, Row
from noitu_trio.storage.shared import LEASE_MS, Batch, Receipt, Roll

_NOBODY = ""


@attrs.define
class Member:
    lease_ends: int
    seen: int = 0
    mail: list[bytes | Roll] = attrs.Factory(list)


@attrs.define
class Model:
    logs: dict[int, list[bytes]] = attrs.Factory(dict)
    owners: dict[int, str] = attrs.Factory(dict)
    shelves: defaultdict[str, dict[str, Row]] = attrs.Factory(lambda: defaultdict(dict))
    members: dict[str, Member] = attrs.Factory(dict)  # The oldest first.
    batches: dict[str, int] = attrs.Factory(dict)
    revision: int = 0

    def apply(self, changes: Sequence[Change], node: str = _NOBODY) -> None:
        for change in changes:
            match change:
                case Append(room, seq, event):
                    log = self.logs.setdefault(room, [])
                    # Redis does not look, so this is what would show a room with two writers.
                    assert (seq, node) == (len(log), self.owners.setdefault(room, node)), change
                    log.append(event)
                case Erase(room):
                    self.logs.pop(room, None)
                    self.owners.pop(room, None)
                case Put(shelf, key, rank, value):
                    self.shelves[shelf][key] = Row(key, rank, value)
                case Add(shelf, key, amount, value):
                    old = self.shelves[shelf].get(key, Row(key, 0, value))
                    self.shelves[shelf][key] = old._replace(rank=old.rank + amount)
                case Remove(shelf, key):
                    self.shelves[shelf].pop(key, None)
                case Clear(shelf):
                    self.shelves[shelf].clear()

    def page(self, shelf: str, after: Row | None, *, descending: bool) -> list[Row]:
        rows = sorted({*self.shelves[shelf].values(), *filter(None, [after])}, key=_place)
        rows = rows[::-1] if descending else rows
        following = rows[rows.index(after) :] if after else rows
        return [row for row in following if not after or _place(row) != _place(after)]

    def join(self, node: str, predecessor: str, now: int) -> Receipt:
        self._strike_off(predecessor)
        self.members[node] = Member(now)
        receipt = self._renew(node, 0, now)
        self._call_roll([node])
        return receipt

    def report(self, node: str, batch: Batch, now: int) -> Receipt | None:
        if node not in self.live(now) or batch.not_after_ms < now:
            return None
        if batch.number != self.batches[node] + 1:
            return None
        self.members[node].seen = batch.revision
        self.apply(batch.changes, node)
        for recipient, parcel in batch.parcels:
            if recipient in self.members:
                self.members[recipient].mail.append(parcel)
        return self._renew(node, batch.number, now)

    def evict(self, node: str, now: int, *, if_overdue: bool) -> None:
        if node in self.members and not (if_overdue and node in self.live(now)):
            self._strike_off(node)
            self._call_roll(self.live(now))

    def take_mail(self, node: str) -> list[bytes | Roll]:
        member = self.members.get(node, Member(0))
        mail, member.mail = member.mail, []
        return mail

    def live(self, now: int) -> list[str]:
        return [node for node, member in self.members.items() if member.lease_ends > now]

    def _renew(self, node: str, batch: int, now: int) -> Receipt:
        self.members[node].lease_ends, self.batches[node] = now + LEASE_MS, batch
        overdue = [name for name, member in self.members.items() if member.lease_ends <= now]
        return Receipt(now, self.revision, overdue)

    def _strike_off(self, node: str) -> None:
        if self.members.pop(node, None):
            self.owners.update(dict.fromkeys(self._rooms_of(node), _NOBODY))

    def _rooms_of(self, node: str) -> list[int]:
        return [room for room, owner in self.owners.items() if owner == node]

    def _call_roll(self, heirs: list[str]) -> None:
        dealt = dict(zip(self._rooms_of(_NOBODY), itertools.cycle(heirs)))
        self.owners |= dealt
        for node, member in self.members.items():
            rooms = [room for room, heir in dealt.items() if heir == node]
            member.mail.append(Roll(list(self.members), rooms))


def _place(row: Row) -> tuple[int, bytes]:
    return row.rank, row.key.encode()
