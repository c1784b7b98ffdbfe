"""What a visitor can ask of the hall, through `Hub.ask_hall`."""

from typing import TYPE_CHECKING

import trio

from noitu_trio.rooms.hall.board import Board
from noitu_trio.rooms.hall.cards import Visitor
from noitu_trio.rooms.hall.invitations import LAPSES_AFTER_MS, Invitation, Invitations, Stage
from noitu_trio.rules.refusals import Refusal

if TYPE_CHECKING:
    from noitu_trio.rooms.hub import Hub

MAX_BLOCKED = 100
MAX_INVITATIONS_RECEIVED = 5


class Hall:
    def __init__(self, hub: "Hub", nursery: trio.Nursery) -> None:
        self.board = Board(hub.herald, hub.fanout, hub.outside)
        self.invitations = Invitations(hub.herald, hub.outside, nursery)
        self.queued: Visitor | None = None  # For a quick match: a second one makes a pair.
        self.blocked: dict[Visitor, frozenset[str]] = {}
        self._hub = hub
        nursery.start_soon(self.board.publish)

    def read(self, visitor: Visitor, page: int) -> None:
        self.board.add_reader(visitor, page)

    def stop_reading(self, visitor: Visitor) -> None:
        self.board.readers.pop(visitor, None)

    def set_listed(self, visitor: Visitor, listed: bool) -> None:
        self.board.show_player(visitor, listed=listed)
        self._hub.herald.listing(visitor.outbox, visitor.id, listed=listed)
        self._withdraw_unless_idle(visitor)

    def block(self, visitor: Visitor, ids: list[str]) -> Refusal | None:
        if len(ids) > MAX_BLOCKED:
            return Refusal.TOO_MANY_BLOCKED
        self.blocked[visitor] = frozenset(ids)
        return None

    def invite(self, visitor: Visitor, guest_id: str) -> Refusal | None:
        guest, now = self.board.idle.get(guest_id), self._hub.outside.now()
        if guest is None or guest is visitor:
            return Refusal.PLAYER_UNAVAILABLE
        if crossing := self.invitations.find(guest_id, visitor):
            return self._accept(crossing)
        if self.invitations.find(visitor.id, guest):
            return Refusal.ALREADY_INVITED
        if visitor.handle and visitor.handle.full:
            return Refusal.ROOM_FULL
        received = sum(each.guest is guest for each in self.invitations.involving(guest))
        names = {visitor.id, visitor.look.profile} if visitor.look else {visitor.id}
        if received < MAX_INVITATIONS_RECEIVED and names.isdisjoint(self.blocked.get(guest, ())):
            self.invitations.open(visitor, guest, now)
        else:
            unseen = Invitation(visitor, guest, now + LAPSES_AFTER_MS)
            self._hub.herald.invitation(visitor, unseen, Stage.DECLINED)
        return None

    def answer(self, visitor: Visitor, sender_id: str, accept: bool) -> Refusal | None:
        invitation = self.invitations.find(sender_id, visitor)
        if invitation is None:
            return Refusal.NO_INVITATION
        if accept:
            return self._accept(invitation)
        self.invitations.end(invitation, Stage.DECLINED)
        return None

    def queue(self, visitor: Visitor, no_space: Refusal | None) -> Refusal | None:
        if self.queued is visitor or no_space:
            return Refusal.ALREADY_QUEUED if self.queued is visitor else no_space
        if waiting := self.queued:
            self.unqueue(waiting)
            self.unqueue(visitor)
            waiting.host(visitor, start=True)
        else:
            self.queued = visitor
            self._hub.herald.queued(visitor.outbox, queued=True)
        return None

    def unqueue(self, visitor: Visitor) -> None:
        self._leave_queue(visitor)
        self._hub.herald.queued(visitor.outbox, queued=False)

    def note(self, visitor: Visitor) -> None:
        """Hear that the visitor's seat, name or look has changed."""
        if visitor.handle:
            self._leave_queue(visitor)
        self.board.show_player(visitor, listed=visitor in self.board.listed)
        self._withdraw_unless_idle(visitor)

    def forget(self, visitor: Visitor) -> None:
        self._leave_queue(visitor)
        self.stop_reading(visitor)
        self.board.show_player(visitor, listed=False)
        self.blocked.pop(visitor, None)
        for invitation in self.invitations.involving(visitor):
            self.invitations.end(invitation, Stage.WITHDRAWN, absent=visitor)

    def _accept(self, invitation: Invitation) -> Refusal | None:
        hub, room = self._hub, invitation.sender.handle
        if room is None:
            refusal = hub.check_hosting()
        elif room.full or room.in_game:
            refusal = Refusal.ROOM_FULL if room.full else Refusal.GAME_IN_PROGRESS
        else:
            refusal = None
        self.invitations.end(invitation, Stage.WITHDRAWN if refusal else Stage.ACCEPTED)
        if refusal:
            return refusal
        if room:
            invitation.guest.come(room.code)
        else:
            invitation.sender.host(invitation.guest, start=False)
        return None

    def _withdraw_unless_idle(self, visitor: Visitor) -> None:
        for invitation in self.invitations.involving(visitor):
            if invitation.guest is visitor and visitor.id not in self.board.idle:
                self.invitations.end(invitation, Stage.WITHDRAWN)

    def _leave_queue(self, visitor: Visitor) -> None:
        if self.queued is visitor:
            self.queued = None
