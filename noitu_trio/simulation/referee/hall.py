"""The referee's picture of the hall. A run has too few rooms and players for a second page."""

import attrs

from noitu_trio.simulation.referee import seating
from noitu_trio.simulation.referee.lines import is_empty
from noitu_trio.simulation.referee.world import Line, World
from noitu_trio.wire import game_pb2 as pb


@attrs.frozen
class Offer:
    sender: Line
    guest: Line
    expires_at: int


@attrs.define(eq=False)
class Hall:
    world: World
    queued: Line | None = None
    listed: list[Line] = attrs.Factory(list)
    readers: dict[Line, pb.Hall] = attrs.Factory(dict)  # With what each was last sent.
    blocked: dict[Line, set[str]] = attrs.Factory(dict)
    offers: list[Offer] = attrs.Factory(list)

    def watch_hall(self, line: Line, _: pb.WatchHall) -> str:
        self.readers[line] = self._page()
        self.world.say(line, hall=self.readers[line])
        return ""

    def leave_hall(self, line: Line, _: pb.LeaveHall) -> str:
        self.readers.pop(line, None)
        return ""

    def set_listed(self, line: Line, request: pb.SetListed) -> str:
        if request.listed != (line in self.listed):
            (self.listed.append if request.listed else self.listed.remove)(line)
        self.world.say(line, listing=pb.Listing(listed=request.listed, id=line.id))
        self.note(line)
        return ""

    def block_players(self, line: Line, request: pb.BlockPlayers) -> str:
        if len(request.ids) > 100:
            return "too_many_blocked"
        self.blocked[line] = set(request.ids)
        return ""

    def cancel_quick_match(self, line: Line, _: pb.CancelQuickMatch) -> str:
        self.queued = None if self.queued is line else self.queued
        self.world.say(line, quick_match_status=pb.QuickMatchStatus())
        return ""

    def invite(self, line: Line, request: pb.Invite) -> str:
        if is_empty(self.world, line, "invitations"):
            return "too_many_invitations"
        guest = next((each for each in self._idle() if each.id == request.id), line)
        if guest is line:
            return "player_unavailable"
        if crossing := self._find(guest.id, line):
            self.world.reached["invitations crossed"] += 1
            return self._accept(crossing)
        if self._find(line.id, guest):
            return "already_invited"
        if line.person.room and len(line.person.room.state.seats) == 4:
            return "room_full"
        offer = Offer(line, guest, self.world.now + 30_000)
        names = {line.id, line.look.profile_id if line.look else line.id}
        swamped = sum(each.guest is guest for each in self.offers) == 5
        if swamped or names & self.blocked.get(guest, set()):
            self._tell(offer, "declined", unless=guest)
        else:
            self.offers.append(offer)
            self._tell(offer, "pending")
        return ""

    def answer_invitation(self, line: Line, request: pb.AnswerInvitation) -> str:
        offer = self._find(request.id, line)
        if offer and request.accept:
            return self._accept(offer)
        if offer:
            self.end(offer, "declined")
        return "" if offer else "no_invitation"

    def note(self, line: Line) -> None:
        if line.person.room and self.queued is line:
            self.queued = None
        for offer in list(self.offers):
            if offer.guest is line and line not in self._idle():
                self.end(offer, "withdrawn")

    def forget(self, line: Line) -> None:
        self.queued = None if self.queued is line else self.queued
        self.listed = [each for each in self.listed if each is not line]
        self.readers.pop(line, None)
        for offer in list(self.offers):
            if line in {offer.sender, offer.guest}:
                self.end(offer, "withdrawn", unless=line)

    def end(self, offer: Offer, state: str, unless: Line | None = None) -> None:
        self.offers.remove(offer)
        self._tell(offer, state, unless)

    def publish(self) -> None:
        page = self._page()
        for line, last_sent in self.readers.items():
            if page != last_sent:
                self.readers[line] = page
                self.world.say(line, hall=page)

    def _accept(self, offer: Offer) -> str:
        room = offer.sender.person.room
        if room:
            full = len(room.state.seats) == 4
            error = seating.first_error({"room_full": full, "game_in_progress": room.game})
        else:
            error = seating.why_no_space(self.world)
        self.end(offer, "withdrawn" if error else "accepted")
        if not error:
            seating.enter(self.world, [offer.guest] if room else [offer.sender, offer.guest], room)
        return error

    def _find(self, sender_id: str, guest: Line) -> Offer | None:
        return next((o for o in self.offers if o.sender.id == sender_id and o.guest is guest), None)

    def _idle(self) -> list[Line]:
        return [line for line in self.listed if not line.person.room]

    def _tell(self, offer: Offer, state: str, unless: Line | None = None) -> None:
        self.world.reached[f"invitation {state}"] += 1
        for line, other in ((offer.sender, offer.guest), (offer.guest, offer.sender)):
            shown = pb.Invitation(other=_player(other), from_me=line is offer.sender)
            shown.state = pb.InvitationState.Value(f"INVITATION_STATE_{state.upper()}")
            shown.expires_unix_ms = offer.expires_at
            if line is not unless:
                self.world.say(line, invitation=shown)

    def _page(self) -> pb.Hall:
        page = pb.Hall(pages=1, players=map(_player, self._idle()))
        for room in sorted(self.world.rooms, key=lambda r: (r.state.opened_at, r.state.code)):
            if (state := room.state).public:
                row = page.rooms.add(room_code=state.code, max_players=4, options=room.options())
                row.playing = bool(room.game)
                for seat in (state.owner, *sorted(state.seats.keys() - {state.owner})):
                    row.players.add(name=state.seats[seat].name, look=state.seats[seat].look)
        return page


def _player(line: Line) -> pb.HallPlayer:
    return pb.HallPlayer(id=line.id, name=line.nickname, look=line.look)
