"""What the referee checks of any request before its own rules, and who has those.

Each request has a function of its own name, which returns an error key or "".
"""

from typing import Any

from noitu_trio.simulation.referee import accounts, lobby, moves, seating
from noitu_trio.simulation.referee.lines import is_empty
from noitu_trio.simulation.referee.room import Room, stop_watching
from noitu_trio.simulation.referee.world import Line, World
from noitu_trio.wire import game_pb2 as pb

_FREE_ONLY = {
    "start_bot_game",
    "start_device_game",
    "create_room",
    "join_room",
    "quick_match",
    "invite",
}
_OWNER_ONLY = {"start_game", "kick_player", "set_room_options"}
_HALL_ACTIONS = {"watch_hall", "set_listed", "answer_invitation", "block_players"}


def answer(world: World, line: Line, envelope: pb.ClientMessage) -> str:
    kind, room = envelope.WhichOneof("payload"), line.person.room
    if kind is None or (kind == "host_action" and not envelope.host_action.WhichOneof("action")):
        return "unknown_message"
    request = getattr(envelope, kind)
    if kind in _FREE_ONLY and room and room.game:
        return "already_in_a_game"
    if kind in {"ping", "stop_watching", "set_typing"}:
        return _in_passing(world, line, request)
    if hasattr(seating, kind):
        return str(getattr(seating, kind)(world, line, request))
    if hasattr(world.hall, kind):
        too_fast = kind in _HALL_ACTIONS and is_empty(world, line, "actions")
        return "too_fast" if too_fast else str(getattr(world.hall, kind)(line, request))
    if is_empty(
        world, line, "chat" if kind == "send_chat" or hasattr(accounts, kind) else "actions"
    ):
        return "too_fast"
    if hasattr(accounts, kind):
        return str(getattr(accounts, kind)(world, line, request))
    if room is None or (hasattr(lobby, kind) and not room.state.code):
        return "not_in_a_room" if hasattr(lobby, kind) else "not_in_a_game"
    error = _seated(room, line, kind, request)
    room.finish_event()
    return error


def _seated(room: Room, line: Line, kind: str, request: Any) -> str:  # noqa: ANN401 (any message)
    if kind == "host_action":
        return moves.host_action(room, request)
    if hasattr(moves, kind):
        game = room.state.game
        return str(getattr(moves, kind)(room, game, line, request)) if game else "game_not_started"
    if kind in {"set_ready", *_OWNER_ONLY} and room.game:
        return "game_in_progress"
    if kind in _OWNER_ONLY and line.person.seat != room.state.owner:
        return "not_the_owner"
    return str(getattr(lobby, kind)(room, line.person.seat, request))


def _in_passing(world: World, line: Line, request: pb.Ping | pb.StopWatching | pb.SetTyping) -> str:
    room, seat = line.person.room, line.person.seat
    if isinstance(request, pb.Ping):
        world.say(
            line, pong=pb.Pong(client_time_ms=request.client_time_ms, server_time_ms=world.now)
        )
    elif isinstance(request, pb.StopWatching):
        stop_watching(line)
    elif room is None:
        return "not_in_a_game"
    elif not is_empty(world, line, "typing") and room.game and room.game.actor == seat:
        for listener, other in room.listeners():
            if listener != seat:
                world.say_extra(other, typing=pb.Typing(player_id=seat, typing=request.typing))
    return ""
