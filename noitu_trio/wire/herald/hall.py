"""The hall's messages."""

from collections.abc import Sequence

from noitu_trio.rooms.hall.cards import RoomCard, Visitor
from noitu_trio.rooms.hall.invitations import Invitation, Stage
from noitu_trio.rooms.outbox import Outbox
from noitu_trio.rules.table import SEAT_IDS
from noitu_trio.wire import game_pb2 as pb
from noitu_trio.wire.herald.parts import look_of, options_of, packed


class HallHerald:
    def queued(self, to: Outbox, *, queued: bool) -> None:
        to.send(packed(quick_match_status=pb.QuickMatchStatus(queued=queued)))

    def listing(self, to: Outbox, own_id: str, *, listed: bool) -> None:
        to.send(packed(listing=pb.Listing(listed=listed, id=own_id)))

    def invitation(self, to: Visitor, invitation: Invitation, stage: Stage) -> None:
        from_me = to is invitation.sender
        shown = pb.Invitation(
            other=_player(invitation.guest if from_me else invitation.sender),
            from_me=from_me,
            state=pb.InvitationState.Value(f"INVITATION_STATE_{stage.name}"),
            expires_unix_ms=invitation.expires_at,
        )
        to.outbox.send(packed(invitation=shown))

    def hall_page(
        self, rooms: Sequence[RoomCard], players: Sequence[Visitor], page: int, pages: int
    ) -> bytes:
        hall = pb.Hall(players=map(_player, players), page=page, pages=pages)
        for card in rooms:
            hall.rooms.add(
                room_code=card.code,
                players=[
                    pb.HallPlayer(name=each.name, look=look_of(each.look)) for each in card.players
                ],
                max_players=len(SEAT_IDS),
                playing=card.playing,
                options=options_of(card.options, card.usual_turn_limit_ms),
            )
        return packed(hall=hall)


def _player(visitor: Visitor) -> pb.HallPlayer:
    return pb.HallPlayer(id=visitor.id, name=visitor.name, look=look_of(visitor.look))
