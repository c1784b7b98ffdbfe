"""What the referee expects of a seat's requests between games."""

from noitu_trio.simulation.referee import play
from noitu_trio.simulation.referee.lines import clean
from noitu_trio.simulation.referee.room import Room
from noitu_trio.simulation.referee.seating import out_of_range
from noitu_trio.wire import game_pb2 as pb


def set_ready(room: Room, seat: str, request: pb.SetReady) -> str:
    if seat == room.state.owner:
        return "owner_needs_no_ready"
    room.state.seats[seat].ready, room.state_owed = request.ready, True
    room.world.write(room)
    return ""


def start_game(room: Room, _seat: str, _: pb.StartGame) -> str:
    error = "server_restarting" if room.world.draining else room.why_not_start()
    if not error:
        play.begin(room)
    return error


def kick_player(room: Room, seat: str, request: pb.KickPlayer) -> str:
    target = request.player_id
    if target not in room.state.seats:
        return "no_one_to_kick"
    if target == seat or room.state.seats[target].ready:
        return "cannot_kick_self" if target == seat else "player_is_ready"
    kicked = room.people[target].line
    play.vacate(room, target)
    if kicked:
        room.world.refuse(kicked, "kicked")
    return ""


def set_room_options(room: Room, _seat: str, request: pb.SetRoomOptions) -> str:
    if out_of_range(request):
        return "option_out_of_range"
    state, rules = room.state, pb.HouseRules()
    rules.CopyFrom(state.rules)
    for field, value in request.ListFields():
        setattr(state if field.name in {"public", "allow_watchers"} else rules, field.name, value)
    for held in state.seats.values():
        held.ready = held.ready and rules == state.rules
    state.rules, room.state_owed = rules, True
    room.world.write(room)
    if not state.allow_watchers:
        room.dismiss_watchers("watching_off")
    return ""


def leave_room(room: Room, seat: str, _: pb.LeaveRoom) -> str:
    if room.state.seats[seat].ready:
        return "must_unready_first"
    play.vacate(room, seat)
    return ""


def send_chat(room: Room, seat: str, request: pb.SendChat) -> str:
    if text := clean(request.text)[:200].rstrip():
        room.say(seat, text)
    return ""
