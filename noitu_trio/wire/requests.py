"""From a frame to a call on its session."""

from collections.abc import Callable

from google.protobuf.message import DecodeError

from noitu_trio.bots import Level
from noitu_trio.rooms.outbox import Close
from noitu_trio.rooms.session import Session
from noitu_trio.rules.events import Cause
from noitu_trio.rules.refusals import Refusal
from noitu_trio.wire import PROTOCOL_VERSION
from noitu_trio.wire import game_pb2 as pb

_LEVELS = {pb.Difficulty.Value(f"DIFFICULTY_{level.name}"): level for level in Level}


def _submit_word(session: Session, envelope: pb.ClientMessage) -> Refusal | None:
    request = envelope.submit_word
    return session.submit_word(request.word, request.turn_seq)


_REQUESTS: dict[str | None, Callable[[Session, pb.ClientMessage], Refusal | None]] = {
    "submit_word": _submit_word,
    "ping": lambda session, sent: session.ping(sent.ping.client_time_ms),
    "start_bot_game": lambda session, sent: session.start_bot_game(
        _LEVELS.get(sent.start_bot_game.difficulty)
    ),
    "create_room": lambda session, _: session.create_room(),
    "join_room": lambda session, sent: session.join_room(sent.join_room.room_code),
    "quick_match": lambda session, _: session.quick_match(),
    "cancel_quick_match": lambda session, _: session.cancel_quick_match(),
    "set_ready": lambda session, sent: session.set_ready(sent.set_ready.ready),
    "start_game": lambda session, _: session.start_game(),
    "kick_player": lambda session, sent: session.kick_player(sent.kick_player.player_id),
    "leave_room": lambda session, _: session.leave_room(),
    "send_chat": lambda session, sent: session.send_chat(sent.send_chat.text),
    "resign": lambda session, _: session.give_up(Cause.RESIGNED),
    "claim_dead_end": lambda session, _: session.give_up(Cause.CLAIMED),
    "report_word": lambda session, sent: session.report_word(sent.report_word.word),
}


def serve(session: Session, frame: bytes | str) -> None:
    """Answer one inbound message, whatever it holds."""
    if not session.admit_message():
        return
    try:
        envelope = pb.ClientMessage.FromString(frame) if isinstance(frame, bytes) else None
    except DecodeError:
        envelope = None
    if envelope is None:
        session.end(Close.BREACH, Refusal.BAD_FRAME)
    elif (kind := envelope.WhichOneof("payload")) == "hello":
        _greet(session, envelope.hello)
    elif not session.greeted:
        session.end(Close.BREACH, Refusal.HANDSHAKE_REQUIRED)
    elif kind not in _REQUESTS:
        session.refuse(Refusal.UNKNOWN_MESSAGE)
    elif refusal := _REQUESTS[kind](session, envelope):
        session.refuse(refusal)


def _greet(session: Session, hello: pb.Hello) -> None:
    if hello.protocol_version != PROTOCOL_VERSION:
        session.end(Close.BREACH, Refusal.PROTOCOL_VERSION_MISMATCH)
    elif session.greeted:
        session.end(Close.BREACH, Refusal.ALREADY_GREETED)
    else:
        session.hello(hello.nickname, hello.resume_token)
