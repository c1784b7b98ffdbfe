"""The hub of one node, which looks on the others for what it does not have."""

from types import SimpleNamespace
from typing import cast

import structlog

from noitu_trio.cluster import letters
from noitu_trio.cluster.concierge import Concierge
from noitu_trio.cluster.desk import Desk
from noitu_trio.cluster.gossip import Gossip
from noitu_trio.cluster.node import Node
from noitu_trio.cluster.standins import StandIns
from noitu_trio.cluster.visits import Visits
from noitu_trio.rooms import seating, upkeep
from noitu_trio.rooms.gallery import Watch
from noitu_trio.rooms.hall.cards import RoomCard
from noitu_trio.rooms.handle import Answer, Handle, P
from noitu_trio.rooms.herald import Herald
from noitu_trio.rooms.hub import Errand, HallRequest, Hub, plain_code
from noitu_trio.rooms.outbox import Close, Gate
from noitu_trio.rooms.outside import Outside
from noitu_trio.rooms.room import Room
from noitu_trio.rooms.session import Session
from noitu_trio.rooms.terms import Terms
from noitu_trio.rooms.wordbook import Wordbook
from noitu_trio.rules.refusals import Refusal
from noitu_trio.storage.backend import DamageError, Writer
from noitu_trio.storage.shared import Roll, Shared

ROOMS_PER_READ = 100
_ROOM_NUMBER_BITS = 52

log = structlog.get_logger()


class ClusterHub(Hub):
    def __init__(
        self,
        terms: Terms,
        wordbook: Wordbook,
        store: tuple[Shared, Node],
        herald: Herald,
        door: Gossip,
        outside: Outside,
    ) -> None:
        super().__init__(terms, wordbook, store, herald, door, outside)
        self.node = store[1]
        # For those on other nodes: their letters leave in the same step as the writes.
        self.open_gate = Gate(cast("Writer", SimpleNamespace(position=0, confirmed=0)))
        self.gossip = door
        self.stand_ins = StandIns(self)
        self.visits = Visits(self)
        self.concierge = Concierge(self)
        self.desk = Desk(self)
        self.restoring = False  # Meanwhile a search would miss rooms that are about to be here.

    # What the node hears.

    async def hear_roll(self, roll: Roll) -> None:
        if self.stopped:
            return
        if not {*self.node.members} <= {*roll.members}:
            self.desk.wait_no_longer()
        self.node.members = roll.members
        self.stand_ins.keep_only(roll.members)
        self.concierge.keep_only(roll.members)
        if self.desk.keeper != roll.members[0]:
            self.desk.move_to(roll.members[0])
            for room in self.rooms.values():
                if room.card:
                    self.show_room(room.card.code, room.card)
        self.restoring = True
        try:
            for at in range(0, len(roll.rooms), ROOMS_PER_READ):
                await self._adopt(roll.rooms[at : at + ROOMS_PER_READ])
            if roll.rooms:
                await upkeep.obey_orders(self)
        finally:
            self.restoring = False
        if not self.stopped:
            self.gossip.follow_roll(list(self._by_code))
            self.visits.cut_loose_from_the_gone()
            await self.visits.seek_again()

    def hear_letter(self, sender: str, letter: letters.Letter) -> None:
        try:
            if not self.stopped:
                self._read(sender, letter)
        except Exception:
            log.exception("a letter from another node failed", kind=type(letter).__name__)

    def _read(self, sender: str, letter: letters.Letter) -> None:  # noqa: C901 (a case for each)
        match letter:
            case letters.Ask():
                self.stand_ins.ask(letter)
            case letters.Heard():
                self.visits.hear(sender, letter)
            case letters.Seek():
                self.stand_ins.seek(letter)
            case letters.Absent():
                self.visits.hear_absent(sender, letter)
            case letters.Release():
                self.stand_ins.release(letter)
            case letters.Call():
                self.concierge.call(letter)
            case letters.Show():
                self.concierge.show(sender, letter)
            case letters.Tell():
                self.desk.tell(letter)
            case letters.Answered():
                self.desk.answered(letter)
            case letters.Host():
                self.desk.host(letter)
            case letters.Come():
                self.desk.come(letter)
            case letters.Unmask():
                upkeep.unmask(self, letter.profile)
            case letters.News():
                self.gossip.hear(sender, letter, self.outside.now())

    def post_letters(self) -> None:
        self.stand_ins.post_letters()
        self.gossip.post_letters()

    def term_ended(self, confirmed: int) -> None:
        """Forget every room. A player who can be told their position again keeps their socket."""
        sessions = list(self.sessions.values())
        placed = [each for each in sessions if each.handle or (each.watch and each.watch.live)]
        spared = {each.outbox for each in placed if each.told_once_at <= confirmed}
        self.gate.discard(spared)
        self.fanout.discard(spared)
        self.profiles_being_deleted.clear()
        self.desk.move_to("")
        self.concierge.keep_only([])
        for session in placed:
            if isinstance(handle := session.handle, Handle):
                del handle.room.players[handle.seat]
            if isinstance(handle or session.watch, Handle | Watch):
                self.visits.cut_loose(session)
        self.visits.cut_loose_from_the_gone()
        for room in list(self.rooms.values()):
            for player in room.unseat().values():
                self.tokens.revoke(player)
        self.stand_ins.forget_all()

    def still_cut_off(self) -> None:
        """Send away the clients that are known to come back, perhaps to a node that is well."""
        for visit in list(self.visits.by_id.values()):
            if visit.session.outbox.extended:
                self.visits.release(visit, leaves=False)
                visit.session.end(Close.OUR_FAULT, Refusal.BUSY)

    # What differs from a lone server.

    async def _begin(self) -> None:
        self._room_numbers = iter(lambda: self.outside.entropy.getrandbits(_ROOM_NUMBER_BITS), 0)

    async def _hand_over(self) -> None:
        await self.node.leave()
        # No answer will come, and a request that awaited one would keep its socket open.
        self.visits.close_all()
        self.desk.wait_no_longer()

    def check_hosting(self) -> Refusal | None:
        """Leave that to the node that would have the room."""

    def check_online(self) -> Refusal | None:
        return None if self.node.members else Refusal.BUSY

    def seek_room(self, session: Session, typed_code: str, errand: Errand) -> Answer:
        if refusal := self.check_online():
            return refusal
        kind: letters.Errand = "sit" if errand is seating.sit else "watch"
        code = plain_code(typed_code)
        if session.handle and code and session.handle.code == code:
            return Refusal.CANNOT_JOIN_OWN_ROOM
        return self.visits.seek(session, kind, code).found

    def seek_seat(self, session: Session, used: str, new_token: str) -> Answer:
        return self.visits.seek(session, "resume", used, new_token).found

    def ask_hall(
        self, request: HallRequest[P], session: Session, /, *args: P.args, **kwargs: P.kwargs
    ) -> Answer:
        session.in_hall = True
        return self.desk.ask(session, request.__name__, args)

    def show_room(self, code: str, card: RoomCard | None) -> None:
        self.node.post(self.desk.keeper, letters.Show(code, card))

    def delete_profile(self, profile_id: str) -> None:
        for node in self.node.others:  # Ahead of what its wearers here will ask of their rooms.
            self.node.post(node, letters.Unmask(profile_id))
        super().delete_profile(profile_id)

    def note_room(self, room: Room) -> None:
        super().note_room(room)
        for player in room.players.values():
            if player.session and not room.closed:
                self.desk.note_if_moved(player.session)

    def remove(self, room: Room) -> None:
        super().remove(room)
        self.gossip.note_code(room.table.opened.code, in_use=False)

    def _add(self, room: Room) -> Room:
        self.gossip.note_code(room.table.opened.code, in_use=True)
        return super()._add(room)

    def _is_taken(self, code: str) -> bool:
        return super()._is_taken(code) or self.gossip.is_taken(code)

    async def _adopt(self, numbers: list[int]) -> None:
        try:
            await self.restore(numbers)
        except DamageError as error:
            # One bad log must not end the term of each node in turn that is given it.
            if len(numbers) == 1:
                log.error("a room could not be read, and is left as it is", reason=str(error))
            for number in numbers if len(numbers) > 1 else ():
                await self._adopt([number])
