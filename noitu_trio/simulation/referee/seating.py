"""What the referee expects of those who look for a seat, or for a game to watch."""

import re

from noitu_trio.simulation.findings import CheckFailedError
from noitu_trio.simulation.referee import play
from noitu_trio.simulation.referee.lines import is_empty, nickname
from noitu_trio.simulation.referee.room import Room, State, distinct, stop_watching
from noitu_trio.simulation.referee.world import Line, World
from noitu_trio.wire import game_pb2 as pb


def first_error(checks: dict[str, object]) -> str:
    return next((error for error, holds in checks.items() if holds), "")


def out_of_range(rules: pb.HouseRules | pb.SetRoomOptions) -> bool:
    given = {field.name: value for field, value in rules.ListFields()}
    return not (
        5000 <= given.get("turn_limit_ms", 5000) <= 120_000 and 1 <= given.get("lives", 1) <= 3
    )


def why_no_space(world: World) -> str:
    full = len(world.rooms) >= world.settings.max_rooms
    return first_error({"server_restarting": world.draining, "server_full": full})


def enter(world: World, lines: list[Line], room: Room | None = None, **kind: str) -> Room:
    for line in lines:
        if old := line.person.room:
            play.vacate(old, line.person.seat)
            old.finish_event()
    if room is None:
        code = next(world.codes, None)
        if code is None:
            raise CheckFailedError("answer", f"{world.cause} opened no room", [lines[-1].name])
        state = State(code, world.now, kind.get("level", ""), kind.get("pin", ""))
        world.rooms.append(room := Room(world, state, world.words))
    for line in lines:
        room.seat(line)
    room.tell_state()
    return room


def start_bot_game(world: World, line: Line, request: pb.StartBotGame) -> str:
    odd_level = not request.difficulty or request.difficulty not in pb.Difficulty.values()
    if error := _why_no_room(world, line, {"unknown_difficulty": odd_level}):
        return error
    level = pb.Difficulty.Name(request.difficulty).removeprefix("DIFFICULTY_").lower()
    play.begin(enter(world, [line], level=level))
    return ""


def start_device_game(world: World, line: Line, request: pb.StartDeviceGame) -> str:
    checks: dict[str, object] = {
        "bad_player_count": len(request.names) not in {2, 3, 4},
        "bad_pin": not re.fullmatch("[0-9]{4,8}", request.pin),
        "option_out_of_range": out_of_range(request.rules),
    }
    if error := _why_no_room(world, line, checks):
        return error
    party: list[str] = []
    for name in request.names:
        party.append(distinct(nickname(name), party))
    room = enter(world, [line], pin=request.pin)
    room.state.rules.MergeFrom(request.rules)
    play.begin(room, party)
    return ""


def create_room(world: World, line: Line, _: pb.CreateRoom) -> str:
    if not (error := _why_no_room(world, line, {})):
        enter(world, [line])
    return error


def join_room(world: World, line: Line, request: pb.JoinRoom) -> str:
    room = _find(world, line, request.room_code)
    if isinstance(room, str):
        return room
    own, full = room is line.person.room, len(room.state.seats) == 4
    error = first_error(
        {"cannot_join_own_room": own, "room_full": full, "game_in_progress": room.game}
    )
    if not error:
        enter(world, [line], room)
    return error


def watch_room(world: World, line: Line, request: pb.WatchRoom) -> str:
    if is_empty(world, line, "actions"):
        return "too_fast"
    if own := line.person.room:
        return "already_in_a_game" if own.game else "already_in_a_room"
    room = _find(world, line, request.room_code)
    if isinstance(room, str) or not room.state.allow_watchers:
        return room if isinstance(room, str) else "watching_off"
    stop_watching(line)
    line.watching = room
    room.watchers.append(line)
    room.note_watchers()
    world.say(line, room_state=room.state_for(""))
    if room.game:
        world.reached["watcher arrived midway"] += 1
        play.replay(room, room.game, "", line)
    return ""


def quick_match(world: World, line: Line, _: pb.QuickMatch) -> str:
    hall = world.hall
    if line.person.room:
        return "already_in_a_room"
    if error := _why_no_room(
        world, line, {"already_queued": hall.queued is line and not world.draining}
    ):
        return error
    pair = [hall.queued, line] if hall.queued else []
    for each in pair or [line]:
        world.say(each, quick_match_status=pb.QuickMatchStatus(queued=not pair))
    hall.queued = None if pair else line
    if pair:
        play.begin(enter(world, pair))
    return ""


def _why_no_room(world: World, line: Line, checks: dict[str, object]) -> str:
    too_many = is_empty(world, line, "rooms")
    return first_error({"too_many_rooms": too_many, **checks}) or why_no_space(world)


def _find(world: World, line: Line, typed: str) -> Room | str:
    if is_empty(world, line, "failed joins", charge=False):
        return "too_many_attempts"
    code = typed.upper().replace("-", "").replace(" ", "")
    room = next((room for room in world.rooms if code and room.state.code == code), None)
    if room is None:
        is_empty(world, line, "failed joins")
    return room or "room_not_found"
