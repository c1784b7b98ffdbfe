"""From the rules' state to messages.

A message for a table is built once. Each recipient's flags are then set, and it is serialised.
"""

from collections.abc import Iterable, Sequence

from google.protobuf.internal.containers import RepeatedCompositeFieldContainer as Repeated

from noitu_trio.lexicon import Lexicon
from noitu_trio.rooms.herald import Audience
from noitu_trio.rooms.outbox import Outbox
from noitu_trio.rules import lobby
from noitu_trio.rules.events import Line
from noitu_trio.rules.game import Contestant, EndReason, Game, Move
from noitu_trio.rules.refusals import Refusal, Rejection
from noitu_trio.rules.scoring import Score
from noitu_trio.rules.table import MIN_PLAYERS, SEAT_IDS, Table
from noitu_trio.wire import PROTOCOL_VERSION
from noitu_trio.wire import game_pb2 as pb

_REJECTIONS = {each: pb.RejectReason.Value(f"REJECT_REASON_{each.name}") for each in Rejection}
_END_REASONS = {each: pb.GameEndReason.Value(f"GAME_END_REASON_{each.name}") for each in EndReason}
_POINT_KINDS = [pb.PointKind.Value(f"POINT_KIND_{part.upper()}") for part in Score._fields]

Rows = dict[str, pb.PlayerScore]


class ProtobufHerald:
    def error(self, to: Outbox, refusal: Refusal) -> None:
        _send(to, pb.ServerMessage(error=pb.ServerError(code=refusal, message=refusal)))

    def welcome(self, to: Outbox, session_id: str, token: str, name: str) -> None:
        welcome = pb.Welcome(
            session_id=session_id,
            resume_token=token,
            protocol_version=PROTOCOL_VERSION,
            accepted_nickname=name,
        )
        _send(to, pb.ServerMessage(welcome=welcome))

    def pong(self, to: Outbox, client_time_ms: int, now: int) -> None:
        _send(to, pb.ServerMessage(pong=pb.Pong(client_time_ms=client_time_ms, server_time_ms=now)))

    def queued(self, to: Outbox, *, queued: bool) -> None:
        _send(to, pb.ServerMessage(quick_match_status=pb.QuickMatchStatus(queued=queued)))

    def word_reported(self, to: Outbox, word: str) -> None:
        _send(to, pb.ServerMessage(word_reported=pb.WordReported(word=word)))

    def rejected(
        self, to: Outbox, rejection: Rejection, word: str, turn_seq: int, suggestion: str
    ) -> None:
        rejected = pb.MoveRejected(
            reason=_REJECTIONS[rejection], word=word, turn_seq=turn_seq, suggestion=suggestion
        )
        _send(to, pb.ServerMessage(move_rejected=rejected))

    def room_state(self, to: Audience, table: Table, grace_ms: int) -> None:
        envelope = pb.ServerMessage()
        state = envelope.room_state
        state.room_code, state.can_start = table.opened.code, lobby.can_start(table)
        state.max_players, state.min_players, state.grace_ms = len(SEAT_IDS), MIN_PLAYERS, grace_ms
        rows = {
            seat.id: state.players.add(
                player_id=seat.id,
                name=seat.name,
                is_owner=seat.id == table.owner,
                ready=seat.ready,
                connected=seat.id not in table.graces,
                wins=seat.wins,
            )
            for seat in table.seats.values()
        }
        for seat, outbox in to.items():
            outbox.send(_as_seen_from(rows[seat], envelope))

    def chat_line(self, to: Audience, line: Line) -> None:
        for seat, outbox in to.items():
            _send(outbox, pb.ServerMessage(chat_message=_chat_message(line, seat)))

    def chat_history(self, to: Audience, table: Table) -> None:
        for seat, outbox in to.items():
            lines = [_chat_message(line, seat) for line in table.chat_seen_by(seat)]
            _send(outbox, pb.ServerMessage(chat_history=pb.ChatHistory(messages=lines)))

    def game_started(self, to: Audience, game: Game, lexicon: Lexicon) -> None:
        for seat, outbox in to.items():
            outbox.send(_game_started(seat, game, lexicon))

    def turn(self, to: Audience, game: Game, lexicon: Lexicon, move: Move | None) -> None:
        envelope = pb.ServerMessage()
        update = envelope.turn_update
        rows = _fill_position(update, game)
        update.chain_length = game.chain_length
        played = update.played
        if move:
            _fill_played(played, move, lexicon)
        for seat, outbox in to.items():
            update.my_turn = seat == game.actor.seat
            if move:
                played.by_me = seat == move.played.seat
            outbox.send(_as_seen_from(rows[seat], envelope))

    def replay(self, to: Outbox, seat: str, game: Game, lexicon: Lexicon) -> None:
        envelope = pb.ServerMessage()
        update = envelope.turn_update
        _fill_position(update, game)[seat].is_me = True
        update.chain_length, update.my_turn = game.chain_length, seat == game.actor.seat
        messages = [_game_started(seat, game, lexicon)]
        for move in game.moves:
            update.ClearField("played")
            _fill_played(update.played, move, lexicon)
            update.played.by_me = seat == move.played.seat
            messages.append(envelope.SerializeToString())
        to.send_replay(messages)

    def eliminated(self, to: Audience, loser: Contestant, suggestions: Sequence[str]) -> None:
        assert loser.out is not None
        for seat, outbox in to.items():
            eliminated = pb.PlayerEliminated(
                player_id=loser.seat,
                name=loser.name,
                is_me=seat == loser.seat,
                reason=_END_REASONS[loser.out],
                suggestions=suggestions if seat == loser.seat else (),
            )
            _send(outbox, pb.ServerMessage(player_eliminated=eliminated))

    def game_over(self, to: Audience, game: Game) -> None:
        envelope = pb.ServerMessage()
        over, reason = envelope.game_over, game.fallen[-1].out
        assert reason is not None
        over.reason, over.chain_length = _END_REASONS[reason], game.chain_length
        over.replay_id = game.began.game_id if game.moves else ""
        rows = _add_rows(over.standings, game.standings)
        for rank, row in enumerate(rows.values(), start=1):
            row.rank = rank
        for seat, outbox in to.items():
            over.i_won = rows[seat].rank == 1
            outbox.send(_as_seen_from(rows[seat], envelope))


def _send(to: Outbox, envelope: pb.ServerMessage) -> None:
    to.send(envelope.SerializeToString())


def _as_seen_from(row: pb.PlayerScore | pb.PlayerSlot, envelope: pb.ServerMessage) -> bytes:
    row.is_me = True
    message = envelope.SerializeToString()
    row.is_me = False
    return message


def _chat_message(line: Line, reader: str) -> pb.ChatMessage:
    return pb.ChatMessage(
        from_me=line.seat == reader,
        author=line.author,
        text=line.text,
        sent_unix_ms=line.at,
        player_id=line.seat,
    )


def _game_started(seat: str, game: Game, lexicon: Lexicon) -> bytes:
    envelope = pb.ServerMessage()
    started, began = envelope.game_started, game.began
    started.opening_word, started.turn_limit_ms = began.opening.spelling, began.turn_limit_ms
    started.my_turn, started.clock_restarted = seat == game.actor.seat, game.clock_restarted
    _add_senses(started.opening_meanings, began.opening.key, lexicon)
    return _as_seen_from(_fill_position(started, game)[seat], envelope)


def _fill_position(message: pb.GameStarted | pb.TurnUpdate, game: Game) -> Rows:
    message.current_syllable = game.last_word.spelling.rpartition(" ")[2]
    message.deadline_unix_ms = game.deadline
    message.turn_seq = game.turn_seq
    message.turn_player_id = game.actor.seat
    return _add_rows(message.players, game.contestants)


def _add_rows(rows: Repeated[pb.PlayerScore], contestants: Iterable[Contestant]) -> Rows:
    return {
        each.seat: rows.add(
            player_id=each.seat,
            name=each.name,
            score=each.points,
            eliminated=each.out is not None,
            connected=each.connected,
        )
        for each in contestants
    }


def _fill_played(played: pb.PlayedWord, move: Move, lexicon: Lexicon) -> None:
    word = move.played.word
    played.word = word.spelling
    played.typed = move.played.typed
    played.player_id = move.played.seat
    played.points = sum(move.score)
    played.syllables = word.key.count(" ") + 1
    _add_senses(played.meanings, word.key, lexicon)
    add_part = played.parts.add
    for kind, value in zip(_POINT_KINDS, move.score, strict=True):
        if value:
            add_part(kind=kind, value=value)


def _add_senses(meanings: Repeated[pb.Sense], key: str, lexicon: Lexicon) -> None:
    for sense in lexicon.senses(key):
        meanings.add(pos=sense.pos, gloss=sense.gloss)
