"""This node's sessions' visits to rooms on other nodes: finding them, and following them."""

import itertools
from typing import TYPE_CHECKING

from noitu_trio.cluster.letters import Absent, Card, Errand, Heard, Release, Seek
from noitu_trio.cluster.node import share_loop
from noitu_trio.cluster.standins import place_of
from noitu_trio.cluster.visit import Visit
from noitu_trio.rooms import seating
from noitu_trio.rooms.actions import presence
from noitu_trio.rooms.handle import Answer
from noitu_trio.rooms.outbox import Close
from noitu_trio.rooms.session import Session
from noitu_trio.rooms.tokens import digest
from noitu_trio.rules.refusals import Refusal

if TYPE_CHECKING:
    from noitu_trio.cluster.hub import ClusterHub


class Visits:
    def __init__(self, hub: "ClusterHub") -> None:
        self.by_id: dict[str, Visit] = {}
        self.node = hub.node
        self._hub = hub
        self._searches: dict[Session, Visit] = {}  # Each session's latest, until it is answered.
        self._numbers = itertools.count()

    def card_of(self, session: Session) -> Card:
        extended, tokens = session.outbox.extended, session.player.tokens
        place = place_of(session.handle)
        return Card(self.node.name, session.id, session.name, session.look, extended, tokens, place)

    def seek(self, session: Session, errand: Errand, key: str, new_token: str = "") -> Visit:
        visit = self._open(session, errand, key)
        visit.new_token = new_token
        self._searches[session] = visit
        self._ask_around(visit)
        return visit

    def cut_loose(self, session: Session) -> None:
        """Keep the session's seat or watch in mind, to be sought at the next roll."""
        if place := place_of(session.handle):
            if search := self._searches.get(session):
                self._close(search)  # It could seat the same token twice.
            visit = self._open(session, "return", session.player.tokens[-1])
            self._hub.tokens.unlist(session.player)
            visit.place, session.player.handle = place, visit
        elif session.watch and session.watch.live:
            session.watch = self._open(session, "watch", session.watch.code)

    def cut_loose_from_the_gone(self) -> None:
        for visit in list(self.by_id.values()):
            if visit.node and visit.node not in self.node.members:
                self._close(visit)
                self.cut_loose(visit.session)

    async def seek_again(self) -> None:
        for number, visit in enumerate([each for each in self.by_id.values() if not each.node], 1):
            if visit.is_open and not visit.node and not self._hub.stopped:
                self._ask_around(visit)
            await share_loop(number)

    def release(self, visit: Visit, *, leaves: bool) -> None:
        if visit.is_open and visit.node:
            self.node.post(visit.node, Release(visit.id, leaves))
        self._close(visit)

    def close_all(self) -> None:
        for visit in list(self.by_id.values()):
            self._close(visit)

    def unseat(self, session: Session) -> None:
        session.player.hold(None)
        self._hub.tokens.assign(session.player, session.player.tokens)

    def hear_absent(self, sender: str, absent: Absent) -> None:
        visit = self.by_id.get(absent.visit)
        if visit and not visit.node and visit.attempt == absent.attempt:
            visit.known |= absent.known
            visit.silent.discard(sender)
            if not visit.silent:
                self._give_up(visit)

    def hear(self, sender: str, heard: Heard) -> None:
        visit, session = self.by_id.get(heard.visit), self._hub.sessions.get(heard.session)
        if heard.unasked and session and session.handle is None:
            visit = self.by_id[heard.visit] = Visit(self, heard.visit, session, "sit", "")
        if visit and session is None:
            self._close(visit)
        if (
            visit is None
            or session is None
            or not (visit.node == sender or self._begin(visit, sender, heard))
        ):
            if heard.place or heard.watching:
                self.node.post(
                    sender, Release(heard.visit, leaves=heard.unasked or session is not None)
                )
            return
        for index, message in enumerate(heard.messages):
            if isinstance(message, list):
                session.outbox.send_replay(message)
            elif index in heard.passing:
                session.outbox.send_passing(message)
            else:
                session.outbox.send(message)
        self._update(visit, heard)

    def _begin(self, visit: Visit, sender: str, heard: Heard) -> bool:
        """Take a node's answer to a search, unless the session has no more use for it."""
        session = visit.session
        session.catch_up()
        moving = heard.place and visit.errand == "sit"
        seated = heard.watching and session.handle
        if (
            visit.node
            or seated
            or (moving and (seating.check_free(session) or seating.stand_up(session)))
        ):
            if not visit.node:
                self._close(visit)
            return False
        visit.node = sender
        self._end_search(visit)
        if heard.watching and session.watch is not visit:
            session.stop_watching()
            session.watch = visit
        if heard.place and visit.errand == "resume":
            session.player.tokens = (visit.key, digest(visit.new_token))
            session.welcome_back(visit.new_token, heard.place.name)
        if heard.place:
            visit.place = heard.place
            self._hub.tokens.unlist(session.player)
            session.player.hold(visit)
        return True

    def _update(self, visit: Visit, heard: Heard) -> None:
        session = visit.session
        visit.answered, visit.live = heard.answered, heard.live
        visit.changed.unpark_all()
        if heard.place and heard.place != visit.place:
            visit.place = heard.place
            session.note_seat()
        if heard.place or (session.watch is visit and not heard.close):
            return
        self._close(visit)
        if heard.close == Close.REPLACED:
            session.player.handle, session.player.tokens = None, ()
        elif session.handle is visit:
            self.unseat(session)
        if heard.close or not session.player.tokens:
            session.end(Close(heard.close or Close.OUR_FAULT))

    def _ask_around(self, visit: Visit) -> None:
        if not self.node.members or self._hub.restoring or self._find_here(visit):
            return
        card = self.card_of(visit.session)
        if visit.errand == "resume":
            card.tokens = (visit.key, digest(visit.new_token))
        visit.attempt += 1
        visit.silent = set(self.node.others)
        watch = visit.session.watch
        watching = watch.id if isinstance(watch, Visit) else ""
        seek = Seek(visit.id, visit.attempt, visit.errand, visit.key, card, watching)
        for node in self.node.others:
            self.node.post(node, seek)
        if not visit.silent:
            self._give_up(visit)

    def _find_here(self, visit: Visit) -> bool:
        hub, session = self._hub, visit.session
        answer: Answer = None
        session.catch_up()
        if session.ended:
            self._close(visit)
        elif visit.errand in {"sit", "watch"}:
            if room := hub.find_room(visit.key, session.now):
                self._close(visit)
                errand = seating.sit if visit.errand == "sit" else seating.watch
                answer = seating.check_free(session) or errand(session, room)
        elif (returning := hub.find_player(visit.key, session.now)) and returning.handle:
            self._close(visit)
            if visit.errand == "resume":
                answer = hub.seat_again(session, returning, visit.key, visit.new_token)
            elif returning.tokens[-1] == visit.key:
                session.take_over(returning, session.player.tokens).ask(
                    presence.resume, session.now, session.outbox
                )
            else:
                session.give_way()
        if isinstance(answer, Refusal):
            session.refuse(answer)
        return not visit.is_open

    def _give_up(self, visit: Visit) -> None:
        session = visit.session
        self._close(visit)
        session.catch_up()
        if session.ended:
            return
        if visit.errand == "resume":
            refusal = self._hub.seat_nobody(session, visit.key, visit.new_token)
            session.refuse(Refusal.GAME_ALREADY_OVER if visit.known else refusal)
        elif visit is session.handle or visit is session.watch:
            visit.live = False
            session.refuse(Refusal.ROOM_CLOSED)
            self.unseat(session)
        else:
            session.refuse(seating.miss(session))

    def _open(self, session: Session, errand: Errand, key: str) -> Visit:
        visit = Visit(self, f"{session.id} {next(self._numbers)}", session, errand, key)
        self.by_id[visit.id] = visit
        return visit

    def _close(self, visit: Visit) -> None:
        self.by_id.pop(visit.id, None)
        self._end_search(visit)
        visit.changed.unpark_all()

    def _end_search(self, visit: Visit) -> None:
        if self._searches.get(visit.session) is visit:
            del self._searches[visit.session]
