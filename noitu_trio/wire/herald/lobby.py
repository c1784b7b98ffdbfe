"""A room's seats and its chat."""

from noitu_trio.rooms.herald import Audience
from noitu_trio.rooms.terms import Terms
from noitu_trio.rules import lobby
from noitu_trio.rules.table import MIN_PLAYERS, SEAT_IDS, Table
from noitu_trio.rules.values import Line
from noitu_trio.wire import game_pb2 as pb
from noitu_trio.wire.herald.parts import as_seen_from, look_of, options_of, packed


class LobbyHerald:
    def room_state(self, to: Audience, table: Table, terms: Terms, watchers: int) -> None:
        envelope = pb.ServerMessage()
        state = envelope.room_state
        state.room_code, state.can_start = table.opened.code, lobby.can_start(table)
        state.max_players, state.min_players = len(SEAT_IDS), MIN_PLAYERS
        state.grace_ms, state.watchers = terms.grace_ms, watchers
        state.options.CopyFrom(options_of(table.options, terms.turn_limit_ms))
        rows = {
            seat.id: state.players.add(
                player_id=seat.id,
                name=seat.name,
                is_owner=seat.id == table.owner,
                ready=seat.ready,
                connected=seat.id not in table.graces,
                wins=seat.wins,
                look=look_of(seat.look),
            )
            for seat in table.seats.values()
        }
        for seat, listener in to.items():
            listener.send(as_seen_from(rows.get(seat), envelope))

    def headcount(self, to: Audience, watchers: int) -> None:
        for listener in to.values():
            listener.send_extra(packed(watchers=pb.Watchers(count=watchers)))

    def chat_line(self, to: Audience, line: Line) -> None:
        for seat, listener in to.items():
            listener.send(packed(chat_message=_chat_message(line, seat)))

    def chat_history(self, to: Audience, table: Table) -> None:
        for seat, listener in to.items():
            lines = [_chat_message(line, seat) for line in table.chat_seen_by(seat)]
            listener.send(packed(chat_history=pb.ChatHistory(messages=lines)))


def _chat_message(line: Line, reader: str) -> pb.ChatMessage:
    return pb.ChatMessage(
        from_me=line.seat == reader,
        author=line.author,
        text=line.text,
        sent_unix_ms=line.at,
        player_id=line.seat,
        look=look_of(line.look),
    )
