"""From a frame to a request: which bucket it is charged to, and who serves it."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Concatenate

from google.protobuf.message import DecodeError, Message

from noitu_trio.bots import Level
from noitu_trio.rooms import accounts, limits, seating
from noitu_trio.rooms.actions import host, lobby, moves, presence, votes
from noitu_trio.rooms.hall.hall import Hall
from noitu_trio.rooms.handle import Action, Answer, P, Pending
from noitu_trio.rooms.hub import HallRequest
from noitu_trio.rooms.outbox import Close
from noitu_trio.rooms.session import Session
from noitu_trio.rules.refusals import Refusal
from noitu_trio.rules.values import Cause
from noitu_trio.wire import PROTOCOL_VERSION
from noitu_trio.wire import game_pb2 as pb

_LEVELS = {pb.Difficulty.Value(f"DIFFICULTY_{level.name}"): level for level in Level}


def _in_game(session: Session, action: Action[P], /, *args: P.args, **kwargs: P.kwargs) -> Answer:
    if not session.buckets.take(limits.ACTIONS, session.now):
        return Refusal.TOO_FAST
    handle = session.player.handle
    return handle.ask(action, session.now, *args, **kwargs) if handle else Refusal.NOT_IN_A_GAME


def _in_lobby(session: Session, action: Action[P], /, *args: P.args, **kwargs: P.kwargs) -> Answer:
    if not session.charge(limits.CHAT if action.__name__ == "say" else limits.ACTIONS):
        return Refusal.TOO_FAST
    if session.handle is None or not session.handle.code:
        return Refusal.NOT_IN_A_ROOM
    return session.handle.ask(action, session.now, *args, **kwargs)


def _in_hall(
    session: Session, request: HallRequest[P], /, *args: P.args, **kwargs: P.kwargs
) -> Answer:
    if not session.charge(limits.ACTIONS):
        return Refusal.TOO_FAST
    return session.hub.ask_hall(request, session, *args, **kwargs)


def _at_store(
    session: Session,
    request: Callable[Concatenate[Session, P], Awaitable[Refusal | None]],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> Answer:
    if not session.charge(limits.CHAT):
        return Refusal.TOO_FAST
    return session.hub.check_online() or partial(request, session, *args, **kwargs)


def _invite(session: Session, sent: pb.Invite) -> Answer:
    if refusal := seating.check_free(session):
        return refusal
    if not session.charge(limits.INVITATIONS):
        return Refusal.TOO_MANY_INVITATIONS
    return session.hub.ask_hall(Hall.invite, session, sent.id)


def _set_typing(session: Session, sent: pb.SetTyping) -> Answer:
    if session.handle is None:
        return Refusal.NOT_IN_A_GAME
    allowed = session.charge(limits.TYPING)
    return session.handle.ask(moves.set_typing, session.now, sent.typing) if allowed else None


def _act_as_host(session: Session, sent: pb.HostAction) -> Answer:
    match sent.WhichOneof("action"):
        case "skip_turn":
            return _in_game(session, host.skip_turn, sent.pin, sent.skip_turn)
        case "remove_player":
            return _in_game(session, host.remove_player, sent.pin, sent.remove_player)
        case "end_game":
            return _in_game(session, host.end_game, sent.pin)
    return Refusal.UNKNOWN_MESSAGE


def _fields(sent: Message) -> dict[str, int]:
    """Return those that are set."""
    return {field.name: value for field, value in sent.ListFields()}


_REQUESTS: dict[str | None, Callable[[Session, Any], Answer]] = {
    "ping": lambda s, sent: s.hub.herald.pong(s.outbox, sent.client_time_ms, s.now),
    # Finding a seat.
    "start_bot_game": lambda s, sent: seating.start_bot_game(s, _LEVELS.get(sent.difficulty)),
    "start_device_game": lambda s, sent: seating.start_device_game(
        s, list(sent.names), sent.pin, _fields(sent.rules)
    ),
    "create_room": lambda s, _: seating.create_room(s),
    "join_room": lambda s, sent: seating.join_room(s, sent.room_code),
    "watch_room": lambda s, sent: seating.watch_room(s, sent.room_code),
    "stop_watching": lambda s, _: s.stop_watching(),
    "quick_match": lambda s, _: seating.quick_match(s),
    "cancel_quick_match": lambda s, _: s.hub.ask_hall(Hall.unqueue, s),
    # The hall.
    "watch_hall": lambda s, sent: _in_hall(s, Hall.read, sent.page),
    "leave_hall": lambda s, _: s.hub.ask_hall(Hall.stop_reading, s),
    "set_listed": lambda s, sent: _in_hall(s, Hall.set_listed, sent.listed),
    "invite": _invite,
    "answer_invitation": lambda s, sent: _in_hall(s, Hall.answer, sent.id, sent.accept),
    "block_players": lambda s, sent: _in_hall(s, Hall.block, list(sent.ids)),
    # A lobby.
    "set_ready": lambda s, sent: _in_lobby(s, lobby.set_ready, sent.ready),
    "start_game": lambda s, _: _in_lobby(s, lobby.start_game),
    "kick_player": lambda s, sent: _in_lobby(s, lobby.kick, sent.player_id),
    "set_room_options": lambda s, sent: _in_lobby(s, lobby.set_options, _fields(sent)),
    "leave_room": lambda s, _: _in_lobby(s, presence.leave),
    "send_chat": lambda s, sent: _in_lobby(s, lobby.say, sent.text),
    # A game.
    "submit_word": lambda s, sent: _in_game(s, moves.submit, sent.word, sent.turn_seq),
    "resign": lambda s, _: _in_game(s, moves.give_up, Cause.RESIGNED),
    "claim_dead_end": lambda s, _: _in_game(s, moves.give_up, Cause.CLAIMED),
    "request_hint": lambda s, sent: _in_game(s, moves.hint, sent.turn_seq),
    "set_typing": _set_typing,
    "propose_word": lambda s, sent: _in_game(s, votes.propose_word, sent.word, sent.turn_seq),
    "propose_end": lambda s, sent: _in_game(s, votes.propose_end, sent.player_id),
    "cast_vote": lambda s, sent: _in_game(s, votes.cast, sent.accept, sent.player_id),
    "host_action": _act_as_host,
    # The store.
    "report_word": lambda s, sent: _at_store(s, accounts.report_word, sent.word),
    "save_profile": lambda s, sent: _at_store(
        s, accounts.save_profile, sent.name, sent.colour, sent.avatar
    ),
    "use_profile": lambda s, sent: _at_store(s, accounts.use_profile, sent.key),
    "delete_profile": lambda s, _: _at_store(s, accounts.delete_profile),
    "get_history": lambda s, sent: _at_store(s, accounts.get_history, sent.page),
}


def serve(session: Session, frame: bytes | str) -> Pending | None:
    """Answer one inbound message, whatever it holds. Return the rest, if some has to wait."""
    if not session.admit_message():
        return None
    try:
        envelope = pb.ClientMessage.FromString(frame) if isinstance(frame, bytes) else None
    except DecodeError:
        envelope = None
    answer: Answer = None
    if envelope is None:
        session.end(Close.BREACH, Refusal.BAD_FRAME)
    elif (kind := envelope.WhichOneof("payload")) == "hello":
        answer = _greet(session, envelope.hello)
    elif not session.id:
        session.end(Close.BREACH, Refusal.HANDSHAKE_REQUIRED)
    elif kind:
        answer = _REQUESTS[kind](session, getattr(envelope, kind))
    else:
        answer = Refusal.UNKNOWN_MESSAGE
    if answer is None or not isinstance(answer, Refusal):
        return answer
    session.refuse(answer)
    return None


def _greet(session: Session, hello: pb.Hello) -> Answer:
    if hello.protocol_version != PROTOCOL_VERSION:
        session.end(Close.BREACH, Refusal.PROTOCOL_VERSION_MISMATCH)
    elif session.id:
        session.end(Close.BREACH, Refusal.ALREADY_GREETED)
    else:
        return session.hello(hello.nickname, hello.resume_token, extended=hello.extended)
    return None
