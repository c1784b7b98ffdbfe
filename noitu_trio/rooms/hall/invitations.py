"""Invitations that await an answer. Each is a cancel scope, which ends it after 30 s."""

import enum
from collections import OrderedDict, defaultdict
from typing import TYPE_CHECKING

import attrs
import trio

from noitu_trio.rooms.hall.cards import Visitor
from noitu_trio.rooms.outside import Outside

if TYPE_CHECKING:
    from noitu_trio.rooms.herald import Herald

LAPSES_AFTER_MS = 30_000


class Stage(enum.Enum):
    PENDING = enum.auto()
    ACCEPTED = enum.auto()
    DECLINED = enum.auto()
    LAPSED = enum.auto()
    WITHDRAWN = enum.auto()


@attrs.frozen(eq=False)
class Invitation:
    sender: Visitor
    guest: Visitor
    expires_at: int


class Invitations:
    def __init__(self, herald: "Herald", outside: Outside, nursery: trio.Nursery) -> None:
        self._herald = herald
        self._outside = outside
        self._nursery = nursery
        self._scopes: OrderedDict[Invitation, trio.CancelScope] = OrderedDict()  # Oldest first.
        self._by_party: defaultdict[Visitor, list[Invitation]] = defaultdict(list)

    def __len__(self) -> int:
        return len(self._scopes)

    def involving(self, visitor: Visitor) -> list[Invitation]:
        return list(self._by_party.get(visitor, ()))

    def find(self, sender_id: str, guest: Visitor) -> Invitation | None:
        found = (each for each in self.involving(guest) if each.sender.id == sender_id)
        return next((each for each in found if each.guest is guest), None)

    def open(self, sender: Visitor, guest: Visitor, now: int) -> None:
        invitation = Invitation(sender, guest, now + LAPSES_AFTER_MS)
        # Between two milliseconds, so that it has no tie with a room's timer.
        scope = trio.CancelScope(deadline=self._outside.instant(invitation.expires_at) - 0.0005)
        self._scopes[invitation] = scope
        self._nursery.start_soon(self._wait, invitation, scope)
        for party in (sender, guest):
            self._by_party[party].append(invitation)
            self._herald.invitation(party, invitation, Stage.PENDING)

    def end(self, invitation: Invitation, stage: Stage, *, absent: Visitor | None = None) -> None:
        self._scopes.pop(invitation).cancel()
        for party in (invitation.sender, invitation.guest):
            self._by_party[party].remove(invitation)
            if not self._by_party[party]:
                del self._by_party[party]
            if party is not absent:
                self._herald.invitation(party, invitation, stage)

    def catch_up(self, now: int) -> None:
        while self._scopes and (oldest := next(iter(self._scopes))).expires_at <= now:
            self.end(oldest, Stage.LAPSED)

    async def _wait(self, invitation: Invitation, scope: trio.CancelScope) -> None:
        with scope:
            await trio.sleep_forever()
        await trio.lowlevel.checkpoint_if_cancelled()
        if invitation in self._scopes:
            self.catch_up(invitation.expires_at)
