"""This node's sessions' dealings with the hall, wherever that is kept."""

import itertools
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import trio

from noitu_trio.cluster.letters import Answered, Call, Come, Host, Place, Tell
from noitu_trio.cluster.standins import place_of
from noitu_trio.rooms import seating
from noitu_trio.rooms.handle import Answer, Pending
from noitu_trio.rooms.outbox import Outbox
from noitu_trio.rooms.session import Session
from noitu_trio.rules.refusals import Refusal

if TYPE_CHECKING:
    from noitu_trio.cluster.hub import ClusterHub

# The requests whose effect lasts, and those that undo one.
_LASTING = {"read", "set_listed", "block", "queue"}
_UNDOES = {"stop_reading": "read", "unqueue": "queue"}


class Desk:
    def __init__(self, hub: "ClusterHub") -> None:
        self.keeper = ""  # The node that keeps the hall.
        # What each session has asked for, to be asked again of the next keeper.
        self.standing: dict[Session, dict[str, Sequence[Any]]] = {}
        self._hub = hub
        self._places: dict[Session, Place | None] = {}  # As the hall last heard them.
        self._numbers = itertools.count(1)
        self._awaited: dict[int, trio.Event] = {}
        self._arrivals: dict[Session, Pending | None] = {}  # Of those who were sent to a room.

    def ask(self, session: Session, request: str, args: Sequence[Any]) -> Answer:
        standing = self.standing.setdefault(session, {})
        if lasts := request in _LASTING and not (request == "queue" and args[0]):
            standing[request] = args
        standing.pop(_UNDOES.get(request, "queue" if session.handle else ""), None)
        if request in {"note", "forget"}:
            self._call(session, request, args)
            return None
        if not self.keeper:
            return None if lasts else Refusal.BUSY
        answered = self._awaited[number := next(self._numbers)] = trio.Event()
        self._call(session, request, args, number)
        return partial(self._wait, session, answered)

    def note_if_moved(self, session: Session) -> None:
        if session in self.standing and self._places.get(session) != place_of(session.handle):
            self._call(session, "note", ())

    def wait_no_longer(self) -> None:
        """Give up on answers, since a node that owed one may have gone."""
        while self._awaited:
            self._awaited.popitem()[1].set()

    def move_to(self, keeper: str) -> None:
        self.keeper = keeper
        self.wait_no_longer()
        for session, standing in self.standing.items():
            for request, args in standing.items():
                self._call(session, request, args)

    def answered(self, answered: Answered) -> None:
        if answered.number in self._awaited:
            self._awaited.pop(answered.number).set()

    def tell(self, tell: Tell) -> None:
        sessions = filter(None, map(self._hub.sessions.get, tell.sessions))
        self._hub.fanout.post(Outbox.send, ((each.outbox, tell.message) for each in sessions))

    def host(self, letter: Host) -> None:
        hub, guest, host = self._hub, letter.guest, self._hub.sessions.get(letter.session)
        here = hub.sessions.get(guest.id)
        host_free = host is not None and host.handle is None
        if host and host_free and (refusal := hub.check_serving() or hub.check_space()):
            self.standing.get(host, {}).pop("queue", None)
            host.refuse(refusal)
            host_free = False
        guest_free = (
            bool(here and here.handle is None)
            if guest.node == hub.node.name
            else guest.node in hub.node.members
        )
        if host and host_free and guest_free:
            visitor = here or hub.stand_ins.add(
                f"{hub.node.name} {next(self._numbers)}", guest, unasked=True
            )
            hub.meet(host, visitor, start=letter.start)
        elif host and host_free:
            self.come(Come(host.id, ""))
        else:  # Perhaps another guest was quicker, and there is a lobby already.
            code = host.handle.code if host and host.handle and not letter.start else ""
            hub.node.post(guest.node, Come(guest.id, code))
        hub.stand_ins.post_letters()
        hub.node.post(guest.node, Answered(letter.number))

    def come(self, letter: Come) -> None:
        """Send a session to a room, or with no code, tell it that its meeting is off."""
        session = self._hub.sessions.get(letter.session)
        if session is None or seating.check_free(session):
            return
        if letter.code:
            self._arrivals[session] = self._hub.summon(session, letter.code)
        elif "queue" in self.standing.get(session, ()):
            self._call(session, "queue", [None])
        elif session.handle is None:
            session.refuse(Refusal.PLAYER_UNAVAILABLE)

    def _call(self, session: Session, request: str, args: Sequence[Any], number: int = 0) -> None:
        card = self._hub.visits.card_of(session)
        self._hub.node.post(self.keeper, Call(card, request, args, number))
        self._places[session] = card.place
        if request == "forget":
            del self.standing[session], self._places[session]
            self._arrivals.pop(session, None)

    async def _wait(self, session: Session, answered: trio.Event) -> Refusal | None:
        await answered.wait()
        arrival = self._arrivals.pop(session, None)
        return await arrival() if arrival else None
