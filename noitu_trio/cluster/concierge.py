"""The hall of a whole cluster, which its oldest member keeps."""

import inspect
from functools import partial
from types import SimpleNamespace
from typing import TYPE_CHECKING, cast

import attrs

from noitu_trio.cluster import letters
from noitu_trio.cluster.letters import Answered, Call, Card, Come, Host, Place, Show, Tell
from noitu_trio.cluster.node import Node
from noitu_trio.rooms.hall.cards import Visitor
from noitu_trio.rooms.hall.hall import Hall
from noitu_trio.rooms.outbox import Link, Outbox
from noitu_trio.rules.refusals import Refusal
from noitu_trio.rules.values import Look

if TYPE_CHECKING:
    from noitu_trio.cluster.hub import ClusterHub

_REQUESTS = dict(inspect.getmembers(Hall, inspect.isfunction))


def _tell(node: Node, card: Card, message: bytes) -> None:
    last = node.last_letter(card.node)
    if isinstance(last, Tell) and last.message is message:  # One page, for many readers.
        last.sessions.append(card.id)
    else:
        node.post(card.node, Tell([card.id], message))


class Caller:
    """A session on any node, as the hall sees it."""

    def __init__(self, hub: "ClusterHub", card: Card) -> None:
        self.card = card
        self.id, self.name = card.id, card.name
        link = SimpleNamespace(send=partial(_tell, hub.node, card))  # The hall does no more.
        self.outbox = Outbox(cast("Link", link), hub.open_gate, card.extended)
        self.unanswered = 0  # The number of the Call being served.
        self._node = hub.node

    @property
    def look(self) -> Look | None:
        return self.card.look

    @property
    def handle(self) -> Place | None:
        return self.card.place

    def host(self, guest: Visitor, *, start: bool) -> None:
        assert isinstance(guest, Caller)
        self._node.post(self.card.node, Host(self.id, guest.card, start, guest.unanswered))
        guest.unanswered = 0

    def come(self, code: str) -> None:
        self._node.post(self.card.node, Come(self.id, code))


@attrs.define(eq=False)
class Concierge:
    _hub: "ClusterHub"
    callers: dict[str, Caller] = attrs.Factory(dict)
    _shown_by: dict[str, str] = attrs.Factory(dict)  # The node of each public room, by code.

    def call(self, call: Call) -> None:
        hub, card = self._hub, call.card
        if card.node not in hub.node.members:
            return
        hub.hall.invitations.catch_up(hub.outside.now())
        caller = self.callers.setdefault(card.id, Caller(hub, card))
        caller.card, caller.name, caller.unanswered = card, card.name, call.number
        refusal: Refusal | None = Refusal.UNKNOWN_MESSAGE
        if request := _REQUESTS.get(call.request):
            refusal = request(hub.hall, caller, *letters.arguments(request, call.args))
        if request is Hall.forget:
            del self.callers[card.id]
        if refusal:
            hub.herald.error(caller.outbox, refusal)
        if caller.unanswered:
            hub.node.post(card.node, Answered(caller.unanswered))
            caller.unanswered = 0

    def show(self, sender: str, show: Show) -> None:
        self._shown_by.pop(show.code, None)
        if show.card:
            self._shown_by[show.code] = sender
        self._hub.hall.board.show_room(show.code, show.card)

    def keep_only(self, nodes: list[str]) -> None:
        """Forget the players and rooms of every other node."""
        for caller in [each for each in self.callers.values() if each.card.node not in nodes]:
            self._hub.hall.forget(self.callers.pop(caller.id))
        for code, node in list(self._shown_by.items()):
            if node not in nodes:
                self.show(node, Show(code, None))
