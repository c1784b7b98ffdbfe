"""What the referee expects of a room when nobody asks it anything."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from noitu_trio.simulation.draws import BotMove
from noitu_trio.simulation.referee import play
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
        if game.poll:
            clock = Timer(
                game.poll.shown.deadline_unix_ms, "a vote's end", partial(_count, room, game)
            )
        found.append(_bot_timer(room, game) if game.actor == "bot" else clock)
    found += [
        Timer(seat.away_until, "the end of grace", partial(_end_grace, room, name))
        for name, seat in sorted(room.state.seats.items())
        if seat.away_until is not None
    ]
    if not game:
        found.append(
            Timer(
                room.active_at + _IDLE_MS, "the idle limit", partial(room.close, "room_idle_closed")
            )
        )
    if room.headcount_at:
        found.append(Timer(room.headcount_at, "a headcount", partial(_tell_headcount, room)))
    return sorted(found, key=lambda timer: timer.at)


def _time_out(room: Room, game: Game) -> None:
    room.state.seats["p1" if game.on_one_device else game.actor].lost_turn = game.turn_seq
    stuck = not game.answers(room.words)
    reason = pb.GAME_END_REASON_NO_LEGAL_MOVE if stuck else pb.GAME_END_REASON_TIMEOUT
    play.put_out(room, game, game.actor, reason)


def _count(room: Room, game: Game) -> None:
    carried = game.poll and game.poll.shown.word and game.poll.shown.accepted
    play.close_poll(room, game, pb.VOTE_STATE_PASSED if carried else pb.VOTE_STATE_FAILED)


def _end_grace(room: Room, seat: str) -> None:
    if room.game and (room.paused or room.game.on_one_device):
        play.halt(room, room.game, pb.GAME_END_REASON_OPPONENT_LEFT, "abandoned")
    room.world.lapsed.update(dict.fromkeys(room.people[seat].tokens, room.world.now))
    play.vacate(room, seat)


def _tell_headcount(room: Room) -> None:
    room.headcount_at = None
    for _, line in room.seated():
        room.world.say_extra(line, watchers=pb.Watchers(count=len(room.watchers)))


def _bot_timer(room: Room, game: Game) -> Timer:
    began = game.deadline - game.limit_ms
    latest = min(began + 1500, game.deadline - 1)
    moves = room.world.draws.bot_moves[game.game_id]

    def late() -> None:
        raise room.failure("bot", f"no move by {latest}, on a turn that began at {began}")

    def move(drawn: BotMove) -> None:
        moves.popleft()
        answers = game.answers(room.words)
        if drawn.at < began + min(400, game.limit_ms // 2):
            raise room.failure("bot", f"{drawn} came too soon after its turn began at {began}")
        if drawn.word is None:
            reason = pb.GAME_END_REASON_RESIGNED if answers else pb.GAME_END_REASON_NO_LEGAL_MOVE
            play.put_out(room, game, "bot", reason)
        elif drawn.word in answers:
            play.play(room, game, drawn.word, drawn.word, drawn.at)
        else:
            raise room.failure("chain", f"{drawn} does not extend {game.chain}")

    if moves and moves[0].at <= latest:
        return Timer(moves[0].at, "the bot's move", partial(move, moves[0]))
    return Timer(latest + 1, "the bot's move", late)
