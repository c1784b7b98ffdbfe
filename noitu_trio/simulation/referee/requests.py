"""What the referee expects in answer to each request. Each function returns an error key or ""."""

import unicodedata
from collections.abc import Callable
from typing import Any

from noitu_trio.simulation.findings import CheckFailedError
from noitu_trio.simulation.referee.game import Game
from noitu_trio.simulation.referee.lines import clean, is_empty
from noitu_trio.simulation.referee.room import Room, State
from noitu_trio.simulation.referee.world import Line, World
from noitu_trio.wire import game_pb2 as pb

_LOBBY = {"set_ready", "start_game", "kick_player", "leave_room", "send_chat"}
_PLAY = {"submit_word", "resign", "claim_dead_end"}
_SEATING = {"start_bot_game", "create_room", "join_room", "quick_match"}


def answer(world: World, line: Line, envelope: pb.ClientMessage) -> str:
    kind, room = envelope.WhichOneof("payload"), line.person.room
    if kind is None:
        return "unknown_message"
    request = getattr(envelope, kind)
    if kind in _SEATING and room and room.game:
        return "already_in_a_game"
    if kind not in _LOBBY | _PLAY:
        return _ANYWHERE[kind](world, line, request)
    if is_empty(world, line, "chat" if kind == "send_chat" else "actions"):
        return "too_fast"
    if room is None or (kind in _LOBBY and not room.state.code):
        return "not_in_a_room" if kind in _LOBBY else "not_in_a_game"
    if kind in _PLAY and room.state.game is None:
        return "game_not_started"
    if kind in {"set_ready", "start_game", "kick_player"} and room.game:
        return "game_in_progress"
    if kind in {"start_game", "kick_player"} and line.person.seat != room.state.owner:
        return "not_the_owner"
    error = _SEATED[kind](room, line.person.seat, request)
    room.finish_event()
    return error


def _ping(world: World, line: Line, ping: pb.Ping) -> str:
    world.say(line, pong=pb.Pong(client_time_ms=ping.client_time_ms, server_time_ms=world.now))
    return ""


def _report(world: World, line: Line, report: pb.ReportWord) -> str:
    word = clean(report.word).lower()
    if is_empty(world, line, "chat"):
        return "too_fast"
    if " " not in word:
        return "word_report_refused"
    if word not in line.reported:
        if len(line.reported) == 20:
            return "word_report_limit"
        line.reported.add(word)
        world.write(None)
    world.say(line, word_reported=pb.WordReported(word=word))
    return ""


def _why_no_room(world: World, line: Line, *, odd_level: bool = False, queued: bool = False) -> str:
    checks = {
        "too_many_rooms": is_empty(world, line, "rooms"),
        "unknown_difficulty": odd_level,
        "server_restarting": world.draining,
        "already_queued": queued,
        "server_full": len(world.rooms) >= world.settings.max_rooms,
    }
    return next((error for error, holds in checks.items() if holds), "")


def _enter(world: World, lines: list[Line], room: Room | None, *, start: bool = False) -> str:
    for line in lines:
        if world.queued is line:
            world.queued = None
        if old := line.person.room:
            old.vacate(line.person.seat)
            old.finish_event()
    if room is None:
        code = next(world.codes, None)
        if code is None:
            raise CheckFailedError("answer", f"{world.cause} opened no room", [lines[-1].name])
        world.rooms.append(room := Room(world, State(code)))
    for line in lines:
        room.seat(line)
    room.tell_state()
    if start:
        room.begin()
    return ""


def _start_bot_game(world: World, line: Line, request: pb.StartBotGame) -> str:
    odd_level = not request.difficulty or request.difficulty not in pb.Difficulty.values()
    return _why_no_room(world, line, odd_level=odd_level) or _enter(world, [line], None, start=True)


def _create(world: World, line: Line, _: pb.CreateRoom) -> str:
    return _why_no_room(world, line) or _enter(world, [line], None)


def _join(world: World, line: Line, request: pb.JoinRoom) -> str:
    if is_empty(world, line, "failed joins", charge=False):
        return "too_many_attempts"
    code = request.room_code.upper().replace("-", "").replace(" ", "")
    room = next((room for room in world.rooms if code and room.state.code == code), None)
    if room is None:
        is_empty(world, line, "failed joins")
        return "room_not_found"
    if room is line.person.room:
        return "cannot_join_own_room"
    if len(room.state.seats) == 4:
        return "room_full"
    return "game_in_progress" if room.game else _enter(world, [line], room)


def _quick_match(world: World, line: Line, _: pb.QuickMatch) -> str:
    if line.person.room:
        return "already_in_a_room"
    if error := _why_no_room(world, line, queued=world.queued is line):
        return error
    pair = [world.queued, line] if world.queued else []
    for each in pair or [line]:
        world.say(each, quick_match_status=pb.QuickMatchStatus(queued=not pair))
    if pair:
        return _enter(world, pair, None, start=True)
    world.queued = line
    return ""


def _cancel(world: World, line: Line, _: pb.CancelQuickMatch) -> str:
    if world.queued is line:
        world.queued = None
    world.say(line, quick_match_status=pb.QuickMatchStatus())
    return ""


def _set_ready(room: Room, seat: str, request: pb.SetReady) -> str:
    if seat == room.state.owner:
        return "owner_needs_no_ready"
    room.state.seats[seat].ready, room.state_owed = request.ready, True
    room.world.write(room)
    return ""


def _start(room: Room, _seat: str, _: pb.StartGame) -> str:
    error = "server_restarting" if room.world.draining else room.why_not_start()
    if not error:
        room.begin()
    return error


def _kick(room: Room, seat: str, request: pb.KickPlayer) -> str:
    target = request.player_id
    if target not in room.state.seats:
        return "no_one_to_kick"
    if target == seat or room.state.seats[target].ready:
        return "cannot_kick_self" if target == seat else "player_is_ready"
    kicked = room.people[target].line
    room.vacate(target)
    if kicked:
        room.world.refuse(kicked, "kicked")
    return ""


def _leave(room: Room, seat: str, _: pb.LeaveRoom) -> str:
    if room.state.seats[seat].ready:
        return "must_unready_first"
    room.vacate(seat)
    return ""


def _chat(room: Room, seat: str, request: pb.SendChat) -> str:
    if text := clean(request.text)[:200].rstrip():
        room.say(seat, text)
    return ""


def _give_up(room: Room, seat: str, request: pb.Resign | pb.ClaimDeadEnd) -> str:
    if not (game := room.game):
        return ""
    if seat != game.actor:
        return "not_your_turn"
    if isinstance(request, pb.Resign):
        room.put_out(seat, pb.GAME_END_REASON_RESIGNED)
    elif game.answers(room.world.words):
        return "not_a_dead_end"
    else:
        room.put_out(seat, pb.GAME_END_REASON_NO_LEGAL_MOVE)
    return ""


def _submit(room: Room, seat: str, request: pb.SubmitWord) -> str:
    world, game, line = room.world, room.state.game, room.people[seat].line
    assert game is not None
    assert line is not None
    typed = clean(request.word)[:64].rstrip()
    word = typed.lower()
    checks = {
        "TIMEOUT": request.turn_seq == room.state.seats[seat].lost_turn,
        "GAME_OVER": not game.running,
        "NOT_YOUR_TURN": (seat, request.turn_seq) != (game.actor, game.turn_seq),
        "TOO_FEW_SYLLABLES": " " not in word,
        "NOT_IN_DICTIONARY": word not in world.words.all,
        "WRONG_LINK": word.split()[:1] != game.chain[-1].split()[-1:],
        "ALREADY_USED": word in game.chain,
    }
    reason = next((reason for reason, holds in checks.items() if holds), None)
    if reason is None:
        world.reached["word in its turn's last millisecond"] += game.deadline - world.now == 1
        room.play(word, typed, world.now)
        return ""
    world.reached[f"rejection {reason.lower()}"] += 1
    rejected = pb.MoveRejected(word=typed, turn_seq=game.turn_seq)
    rejected.reason = pb.RejectReason.Value(f"REJECT_REASON_{reason}")
    if reason == "NOT_IN_DICTIONARY":
        rejected.suggestion = _suggestion(world, game, word)
    world.say(line, move_rejected=rejected)
    return ""


def bare(word: str) -> str:
    """Return *word* without diacritics."""
    return unicodedata.normalize("NFD", word.replace("đ", "d")).encode("ascii", "ignore").decode()


def _suggestion(world: World, game: Game, word: str) -> str:
    answers = world.words.answers(game.chain[-1].split()[-1])
    near = [answer for answer in answers if bare(answer) == bare(word)]
    return near[0] if len(near) == 1 and near[0] not in game.chain else ""


_ANYWHERE: dict[str, Callable[[World, Line, Any], str]] = {
    "ping": _ping,
    "report_word": _report,
    "start_bot_game": _start_bot_game,
    "create_room": _create,
    "join_room": _join,
    "quick_match": _quick_match,
    "cancel_quick_match": _cancel,
}
_SEATED: dict[str, Callable[[Room, str, Any], str]] = {
    "set_ready": _set_ready,
    "start_game": _start,
    "kick_player": _kick,
    "leave_room": _leave,
    "send_chat": _chat,
    "resign": _give_up,
    "claim_dead_end": _give_up,
    "submit_word": _submit,
}
