"""What the referee expects of a room when nobody asks it anything."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from noitu_trio.simulation.draws import BotMove
from noitu_trio.simulation.referee.game import Game
from noitu_trio.simulation.referee.room import Room
from noitu_trio.wire import game_pb2 as pb

_IDLE_MS = 600_000


class Timer(NamedTuple):
    at: int
    name: str
    fire: Callable[[], None]


def timers(room: Room) -> list[Timer]:
    """Return the room's timers, those of one instant in the order that they run."""
    found = []
    if (game := room.game) and not room.paused:
        clock = Timer(game.deadline, "a turn's deadline", partial(_time_out, room, game))
        found.append(_bot_timer(room, game) if game.actor == "bot" else clock)
    found += [
        Timer(seat.away_until, "the end of grace", partial(_end_grace, room, name))
        for name, seat in sorted(room.state.seats.items())
        if seat.away_until is not None
    ]
    if not game:
        found.append(Timer(room.active_at + _IDLE_MS, "the idle limit", partial(_close_idle, room)))
    return sorted(found, key=lambda timer: timer.at)


def _time_out(room: Room, game: Game) -> None:
    room.state.seats[game.actor].lost_turn = game.turn_seq
    stuck = not game.answers(room.world.words)
    room.put_out(
        game.actor, pb.GAME_END_REASON_NO_LEGAL_MOVE if stuck else pb.GAME_END_REASON_TIMEOUT
    )


def _end_grace(room: Room, seat: str) -> None:
    if room.paused and room.game:
        room.game.abandoned, room.paused = True, False
        room.world.reached["restored game abandoned"] += 1
    room.world.lapsed.update(dict.fromkeys(room.people[seat].tokens, room.world.now))
    room.vacate(seat)


def _close_idle(room: Room) -> None:
    room.close()
    for _, line in room.listeners():
        room.world.refuse(line, "room_idle_closed")


def _bot_timer(room: Room, game: Game) -> Timer:
    began = game.deadline - game.limit_ms
    latest = min(began + 1500, game.deadline - 1)
    moves = room.world.draws.bot_moves[game.game_id]

    def late() -> None:
        raise room.failure("bot", f"no move by {latest}, on a turn that began at {began}")

    def move(drawn: BotMove) -> None:
        moves.popleft()
        answers = game.answers(room.world.words)
        if drawn.at < began + min(400, game.limit_ms // 2):
            raise room.failure("bot", f"{drawn} came too soon after its turn began at {began}")
        if drawn.word is None:
            reason = pb.GAME_END_REASON_RESIGNED if answers else pb.GAME_END_REASON_NO_LEGAL_MOVE
            room.put_out("bot", reason)
        elif drawn.word in answers:
            room.play(drawn.word, drawn.word, drawn.at)
        else:
            raise room.failure("chain", f"{drawn} does not extend {game.chain}")

    if moves and moves[0].at <= latest:
        return Timer(moves[0].at, "the bot's move", partial(move, moves[0]))
    return Timer(latest + 1, "the bot's move", late)
