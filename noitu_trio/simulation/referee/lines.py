"""What the referee expects of a connection: its greeting, its limits and its end."""

from noitu_trio.simulation.referee import play
from noitu_trio.simulation.referee.room import Room, stop_watching
from noitu_trio.simulation.referee.world import Line, World
from noitu_trio.wire import game_pb2 as pb

# For each bucket: the milliseconds that one token takes to come back, and the burst.
_BUCKETS = {
    "frames": (50, 40),
    "actions": (200, 10),
    "chat": (500, 5),
    "rooms": (5000, 5),
    "failed joins": (2000, 10),
    "typing": (500, 4),
    "invitations": (5000, 5),
    "new profiles": (10_000, 3),
}


def clean(text: str) -> str:
    """Clean as far as simulated players dirty."""
    return " ".join(text.split())


def nickname(typed: str) -> str:
    return clean(typed)[:20].rstrip() or "Người chơi"


def is_empty(world: World, line: Line, bucket: str, *, charge: bool = True) -> bool:
    """Return whether *bucket* has no token, and if it has, charge it."""
    token_ms, burst = _BUCKETS[bucket]
    debt_ms, since = line.spent.get(bucket, (0, 0))
    debt_ms = max(0, debt_ms - (world.now - since)) + token_ms
    if debt_ms <= burst * token_ms and charge:
        line.spent[bucket] = debt_ms, world.now
    return debt_ms > burst * token_ms


def detach(world: World, line: Line) -> None:
    line.ended, line.person.line = True, None
    stop_watching(line)
    if not world.stopped:
        world.hall.forget(line)


def drop(world: World, line: Line) -> None:
    if line.ended:
        return
    detach(world, line)
    person, until = line.person, world.now + world.settings.grace_ms
    if not person.room:
        person.good_until = until
    elif not world.stopped:
        person.room.set_presence(person.seat, until)
        person.room.finish_event()


def close(world: World, line: Line, code: int, error: str = "") -> None:
    if error:
        world.refuse(line, error)
    world.reached[f"close {code}"] += 1
    world.owe(line, code)
    drop(world, line)


def check_on(world: World, line: Line) -> None:
    """Do what is due at `next_check`: wait no longer for Hello, or ping."""
    if not line.nickname:
        close(world, line, 1008, "handshake_required")
    elif line.next_check < line.opened + 15:
        line.next_check = line.opened + 20
    elif line.unanswered_pings < 2:
        line.unanswered_pings += 1
        line.next_check += 20
    else:
        world.reached["pings unanswered"] += 1
        line.dropped = True
        drop(world, line)


def greet(world: World, line: Line, hello: pb.Hello) -> None:
    """Answer a good Hello."""
    line.id, token = next(world.greetings, ("", f"never drawn for {line.name}"))
    line.extended = hello.extended
    line.greeted_as = 1 + max(each.greeted_as for each in world.lines.values())
    known = world.people.get(hello.resume_token)
    just_lapsed = world.lapsed.get(hello.resume_token) == world.now
    world.reached["tie of the end of grace and a resume"] += just_lapsed
    if known and not known.room and not known.line and known.good_until <= world.now:
        known = None
    room = known.room if known else None
    if known and known.line:
        replaced = known.line
        if room:
            detach(world, replaced)
        close(world, replaced, 1000)
    line.nickname = nickname(hello.nickname)
    if known and room:
        line.person, line.nickname = known, room.state.seats[known.seat].name
    line.person.line = line
    world.set_tokens(line.person, [*([hello.resume_token] if room else []), token])
    welcome = pb.Welcome(protocol_version=2, accepted_nickname=line.nickname)
    welcome.session_id, welcome.resume_token = line.id, token
    world.say(line, welcome=welcome)
    if room:
        _resume(world, line, room)
    elif hello.resume_token:
        world.refuse(line, "game_already_over" if known else "session_not_resumable")


def _resume(world: World, line: Line, room: Room) -> None:
    seat, game = line.person.seat, room.state.game
    line.welcome_unconfirmed = True
    world.reached["resume in a game" if room.game else "resume in a lobby"] += 1
    last_chance = room.state.seats[seat].away_until == world.now + 1
    world.reached["resume in its grace's last millisecond"] += last_chance
    room.set_presence(seat, None)
    if game and room.paused:
        play.restart_clock(room, game)
    room.tell_chat(seat, line)
    if game and game.running:
        play.replay(room, game, seat, line)
    room.tell_state()
    if game and not game.running and room.state.seats[seat].played:
        world.say(line, game_over=game.over(seat))
