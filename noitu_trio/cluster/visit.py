"""A seat, or a place to watch from, on another node."""

from functools import partial
from typing import TYPE_CHECKING

import attrs
import trio

from noitu_trio.cluster.letters import Ask, Errand, Place
from noitu_trio.rooms.handle import Action, Answer, P
from noitu_trio.rooms.outbox import Close
from noitu_trio.rooms.session import Session
from noitu_trio.rules.refusals import Refusal

if TYPE_CHECKING:
    from noitu_trio.cluster.visits import Visits

SEEK_TIMEOUT_S = 10
_NOWHERE = Place("", "", in_game=False, full=False)


@attrs.define(eq=False)
class Visit:
    """A session's `Hold` on a seat elsewhere, or its `Watching` there, or its search for either."""

    visits: "Visits"
    id: str
    session: Session
    errand: Errand
    key: str
    new_token: str = ""  # For a resume, to be told once the seat is found or not.
    place: Place = _NOWHERE
    node: str = ""  # Empty while it is being sought.
    live: bool = True  # For a watcher, until the room sends them away.
    attempt: int = 0
    silent: set[str] = attrs.Factory(set)  # The nodes that have yet to answer this attempt.
    known: bool = False
    asked: int = 0
    answered: int = 0
    changed: trio.lowlevel.ParkingLot = attrs.Factory(trio.lowlevel.ParkingLot)

    @property
    def name(self) -> str:
        return self.place.name

    @property
    def code(self) -> str:
        return self.key if self.errand == "watch" else self.place.code

    @property
    def in_game(self) -> bool:
        return self.place.in_game

    @property
    def full(self) -> bool:
        return self.place.full

    @property
    def is_open(self) -> bool:
        return self.id in self.visits.by_id

    def catch_up(self, now: int) -> None:
        """Leave that to the room's own node."""

    def ask(self, action: Action[P], now: int, /, *args: P.args, **kwargs: P.kwargs) -> Answer:
        if not self.node:
            return Refusal.BUSY
        self.asked += 1
        self.visits.node.post(self.node, Ask(self.id, action.__name__, args))
        in_lobby = action.__module__.endswith(("lobby", "presence"))
        return partial(
            self._answer, self.asked, Refusal.NOT_IN_A_ROOM if in_lobby else Refusal.NOT_IN_A_GAME
        )

    def drop(self, now: int) -> None:
        self.visits.release(self, leaves=False)
        self.session.player.handle = None

    def stand_up(self, now: int) -> Refusal | None:
        if not self.node:
            return Refusal.BUSY
        self.visits.release(self, leaves=True)
        self.visits.unseat(self.session)
        return None

    def stop(self) -> None:
        self.visits.release(self, leaves=True)

    async def found(self) -> Refusal | None:
        try:
            with trio.move_on_after(SEEK_TIMEOUT_S):
                while self.is_open and not self.node:
                    await self.changed.park()
                return None
            return Refusal.BUSY
        finally:  # After a freeze, the caller's own time may have run out too.
            if self.is_open and not self.node:
                self.visits.release(self, leaves=False)
                if self.errand == "resume":  # It has had no Welcome.
                    self.session.end(Close.OUR_FAULT, Refusal.BUSY)

    async def _answer(self, number: int, if_unseated: Refusal) -> Refusal | None:
        while self.is_open and self.answered < number:
            await self.changed.park()
        # If its node was lost instead, the player is about to be told the position.
        return if_unseated if self.answered < number and self.session.handle is None else None
