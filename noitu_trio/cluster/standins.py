"""The room's end of a visit: a session's stand-in, on the node that runs its room."""

import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING

import attrs

from noitu_trio.cluster import letters
from noitu_trio.cluster.letters import Absent, Ask, Card, Heard, Place, Release, Seek
from noitu_trio.rooms import seating
from noitu_trio.rooms.actions import host, lobby, moves, presence, votes
from noitu_trio.rooms.handle import Hold
from noitu_trio.rooms.limits import Address
from noitu_trio.rooms.outbox import Close, Outbox
from noitu_trio.rooms.session import Session
from noitu_trio.rules.refusals import Refusal
from noitu_trio.rules.values import Look

if TYPE_CHECKING:
    from noitu_trio.cluster.hub import ClusterHub

_ACTIONS = {
    name: action
    for module in (host, lobby, moves, presence, votes)
    for name, action in inspect.getmembers(module, inspect.isfunction)
    if action.__module__ == module.__name__
}


def place_of(handle: Hold | None) -> Place | None:
    return Place(handle.name, handle.code, handle.in_game, handle.full) if handle else None


@attrs.define(eq=False)
class _Draft:
    """A stand-in's link: what it is sent gathers in a letter."""

    heard: Heard
    _stir: Callable[[str], None]

    def stirred(self) -> Heard:
        """Return the letter, which will leave with the next batch."""
        self._stir(self.heard.visit)
        return self.heard

    def send(self, message: bytes) -> None:
        self.stirred().messages.append(message)

    def send_replay(self, messages: list[bytes]) -> None:
        self.stirred().messages.append(messages)

    def send_passing(self, message: bytes) -> None:
        self.heard.passing += (len(self.heard.messages),)
        self.send(message)

    def ping(self, answered: Callable[[], None]) -> None:
        raise NotImplementedError  # Only the node with the socket welcomes anyone.

    def close(self, why: Close) -> None:
        self.stirred().close = why


class StandIn(Session):
    def __init__(
        self, hub: "ClusterHub", visit: str, card: Card, stir: Callable[[str], None]
    ) -> None:
        self.draft = _Draft(Heard(visit, card.id, []), stir)
        super().__init__(hub, self.draft, Address(""))
        self.outbox = Outbox(self.draft, hub.open_gate, card.extended)
        self.visit, self.card, self.name = visit, card, card.name
        self.player.session, self.player.tokens = self, card.tokens
        self.now = hub.outside.now()

    @property
    def look(self) -> Look | None:
        return self.card.look

    def note_seat(self) -> None:
        super().note_seat()
        if self.handle:
            self.hub.tokens.assign(self.player, self.player.tokens)
        self.draft.stirred()

    def take_letter(self) -> Heard:
        heard = self.draft.heard
        self.draft.heard = Heard(self.visit, self.card.id, [], answered=heard.answered)
        heard.place = None if self.ended else place_of(self.handle)
        heard.watching, heard.live = bool(self.watch), bool(self.watch and self.watch.live)
        return heard


class StandIns:
    def __init__(self, hub: "ClusterHub") -> None:
        self.by_visit: dict[str, StandIn] = {}
        self._hub = hub
        self._stirred: dict[str, None] = {}  # Visits.

    def add(self, visit: str, card: Card, *, unasked: bool = False) -> StandIn:
        stand_in = self.by_visit[visit] = StandIn(self._hub, visit, card, self._stir)
        stand_in.draft.stirred().unasked = unasked
        return stand_in

    def seek(self, seek: Seek) -> None:
        if seek.visit in self.by_visit:
            return  # Asked again, while its answer is on the way.
        if seek.errand in {"resume", "return"}:
            self._seek_seat(seek)
        elif room := self._hub.find_room(seek.key, self._hub.outside.now()):
            stand_in = self.add(seek.visit, seek.card)
            if earlier := self.by_visit.get(seek.watching):
                stand_in.watch = earlier.watch
            if refusal := (seating.sit if seek.errand == "sit" else seating.watch)(stand_in, room):
                stand_in.watch = None
                stand_in.refuse(refusal)
        else:
            self._hub.node.post(seek.card.node, Absent(seek.visit, seek.attempt, known=False))

    def ask(self, ask: Ask) -> None:
        stand_in = self.by_visit.get(ask.visit)
        if stand_in is None:
            return
        stand_in.catch_up()
        if stand_in.ended or stand_in.handle is None:
            return  # Its last letter says so, and the session's node answers.
        stand_in.draft.stirred().answered += 1
        answer: object = Refusal.UNKNOWN_MESSAGE
        if action := _ACTIONS.get(ask.action):
            answer = stand_in.handle.ask(action, stand_in.now, *letters.arguments(action, ask.args))
        if isinstance(answer, Refusal):
            stand_in.refuse(answer)

    def release(self, release: Release) -> None:
        if stand_in := self.by_visit.get(release.visit):
            stand_in.catch_up()
            if release.leaves and not stand_in.ended:
                seating.stand_up(stand_in)
                self._dismiss(stand_in)
            stand_in.drop()
            self._dismiss(stand_in)

    def keep_only(self, nodes: list[str]) -> None:
        """Drop those whose sockets were on any other node."""
        for visit, stand_in in list(self.by_visit.items()):
            if stand_in.card.node not in nodes:
                self.release(Release(visit, leaves=False))

    def forget_all(self) -> None:
        for stand_in in list(self.by_visit.values()):
            self._dismiss(stand_in)
        self._stirred.clear()

    def post_letters(self) -> None:
        stirred, self._stirred = self._stirred, {}
        for visit in stirred:
            if stand_in := self.by_visit.get(visit):
                self._hub.node.post(stand_in.card.node, heard := stand_in.take_letter())
                # A watcher stays until released, since a crowd's last message may be yet to come.
                if not (heard.place or heard.watching):
                    self._dismiss(stand_in)

    def _seek_seat(self, seek: Seek) -> None:
        hub, card = self._hub, seek.card
        returning = hub.find_player(seek.key, hub.outside.now())
        if returning is None or returning.handle is None:
            if returning and returning.session and seek.errand == "resume":
                returning.session.give_way()
            hub.node.post(card.node, Absent(seek.visit, seek.attempt, known=bool(returning)))
            return
        stand_in = self.add(seek.visit, card)
        if seek.errand == "return" and returning.tokens[-1] != card.tokens[-1]:
            stand_in.give_way()  # Its player has come back by another socket meanwhile.
        else:
            stand_in.take_over(returning, card.tokens).ask(
                presence.resume, stand_in.now, stand_in.outbox
            )

    def _dismiss(self, stand_in: StandIn) -> None:
        self.by_visit.pop(stand_in.visit, None)
        if stand_in.player.session is stand_in and stand_in.handle is None:
            self._hub.tokens.revoke(stand_in.player)  # They are the session's own node's again.
            stand_in.player.session = None

    def _stir(self, visit: str) -> None:
        self._stirred[visit] = None
        self._hub.node.wake()
