"""What the referee expects as a game goes on, and who hears what of it."""

from typing import TypeAlias

from noitu_trio.simulation.referee.game import Game, Poll
from noitu_trio.simulation.referee.room import Room
from noitu_trio.simulation.referee.world import Line
from noitu_trio.wire import game_pb2 as pb

Reason: TypeAlias = pb.GameEndReason.ValueType
_FAILURES = {pb.GAME_END_REASON_TIMEOUT, pb.GAME_END_REASON_NO_LEGAL_MOVE}


def begin(room: Room, party: list[str] | None = None) -> None:
    world, state = room.world, room.state
    draw, room.words = next(world.games, None), world.words
    if draw is None:
        raise room.failure("answer", f"{world.cause} began no game")
    held = sorted(state.seats.items())
    rows = [pb.PlayerScore(player_id=seat, name=each.name, look=each.look) for seat, each in held]
    if party:
        rows = [pb.PlayerScore(player_id=f"p{n}", name=name) for n, name in enumerate(party, 1)]
    if state.level:
        rows.append(pb.PlayerScore(player_id="bot", name="Máy"))
        world.reached[f"bot {state.level}"] += 1
    for row in rows:
        row.connected, row.lives = True, state.rules.lives if state.rules.lives > 1 else 0
    lead = [row.player_id for row in rows].index(draw.leader) if state.code else 0
    limit = room.options().turn_limit_ms
    turn_seq = state.game.turn_seq + 1 if state.game else 1
    game = state.game = Game(
        draw.game_id, limit, state.rules, bool(party), rows[lead:] + rows[:lead], turn_seq,
        world.now + limit, world.now, [],
    )  # fmt: skip
    if (fitting := _openings(room, game)) and draw.opening not in fitting:
        raise room.failure("chain", f"a game should open on a word with an answer, not {draw}")
    game.chain.append(draw.opening)
    for seat in state.seats.values():
        seat.ready, seat.played = False, True
    world.write(room)
    for listener, line in room.listeners():
        world.say(line, game_started=game.started(listener, room.words))


def replay(room: Room, game: Game, listener: str, line: Line) -> None:
    world = room.world
    world.say(line, game_started=game.started(listener, room.words))
    for link in game.links:
        world.say(line, turn_update=game.update(listener, link, room.words))
    if game.poll:
        world.say_extra(line, vote=game.poll.shown)
    if game.hint:
        world.say_extra(line, hint=pb.Hint(word=game.hint, turn_seq=game.turn_seq))


def restart_clock(room: Room, game: Game) -> None:
    room.world.reached["restored game resumed"] += 1
    room.paused, game.clock_restarted = False, True
    game.deadline = room.world.now + game.limit_ms
    poll = game.poll and _end_poll(room, game, pb.VOTE_STATE_VOID)
    for line in room.watchers:
        if poll:
            room.world.say_extra(line, vote=poll.shown)
        room.world.say(line, turn_update=game.update("", None, room.words))


def play(room: Room, game: Game, word: str, typed: str, at: int, *, voted: bool = False) -> None:
    game.play(word, typed, at, room.words, voted=voted)
    room.world.write(room)
    room.world.reached["words"] += 1
    tell_turn(room, game, game.links[-1])


def vacate(room: Room, seat: str) -> None:
    if (game := room.game) and seat in game.living:
        void_poll(room, game)
        game.row(seat).connected = False
        put_out(room, game, seat, pb.GAME_END_REASON_OPPONENT_LEFT)
    room.free(seat)


def put_out(room: Room, game: Game, seat: str, reason: Reason) -> None:
    void_poll(room, game)
    room.world.write(room)
    on_turn, answers = seat == game.actor, game.playable(room.words)
    if reason in _FAILURES and game.row(seat).lives > 1 and _start_afresh(room, game, reason):
        room.world.reached["life lost"] += 1
        game.row(seat).lives -= 1
        game.pass_turn()
        game.start_turn(room.world.now)
        tell_turn(room, game, game.links[-1])
        return
    stuck = on_turn and not answers and len(game.living) > 2
    fresh = stuck and game.rules.lives > 1 and _start_afresh(room, game, reason)
    out = [(seat, reason)]
    _eliminate(game, *out[0])
    if on_turn:
        game.pass_turn()
        while game.running and stuck and not fresh:
            out.append((game.actor, pb.GAME_END_REASON_NO_LEGAL_MOVE))
            _eliminate(game, *out[-1])
            game.pass_turn()
        if game.running:
            game.start_turn(room.world.now)
    for loser, why in out:
        _tell_out(room, game, loser, why, answers[:3])
    if game.running:
        tell_turn(room, game, game.links[-1] if fresh else None)
    else:
        room.world.reached["games"] += 1
        if game.actor in room.state.seats:
            room.state.seats[game.actor].wins += 1
        _tell_over(room, game)


def halt(room: Room, game: Game, reason: Reason, why: str) -> None:
    game.no_result, game.reason, game.poll, room.paused = True, reason, None, False
    room.world.reached[f"no result {why}"] += 1
    room.world.write(room)
    _tell_over(room, game)


def open_poll(room: Room, game: Game, seat: str, word: str = "", typed: str = "") -> None:
    now, voters = room.world.now, [each for each in game.living if each != seat]
    shown = pb.Vote(proposer_id=seat, word=word, state=pb.VOTE_STATE_OPEN, waiting=voters)
    shown.deadline_unix_ms = now + 10_000
    room.world.reached["vote opened in its turn's last millisecond"] += game.deadline - now == 1
    game.poll = Poll(shown, typed, game.deadline - now)
    game.deadline += 10_000
    game.proposals.add((seat, game.turn_seq if word else 0))
    room.world.write(room)
    tell_turn(room, game, None)
    tell_poll(room, game.poll)


def close_poll(room: Room, game: Game, state: pb.VoteState.ValueType) -> None:
    poll, now = _end_poll(room, game, state), room.world.now
    game.deadline = now + poll.left_ms
    room.world.write(room)
    tell_poll(room, poll)
    tell_turn(room, game, None)
    if state == pb.VOTE_STATE_PASSED and poll.shown.word:
        play(room, game, poll.shown.word, poll.typed, now, voted=True)
    elif state == pb.VOTE_STATE_PASSED:
        halt(room, game, pb.GAME_END_REASON_AGREED, "agreed")


def void_poll(room: Room, game: Game) -> None:
    if game.poll:
        close_poll(room, game, pb.VOTE_STATE_VOID)


def tell_poll(room: Room, poll: Poll) -> None:
    for _, line in room.listeners():
        room.world.say_extra(line, vote=poll.shown)


def tell_turn(room: Room, game: Game, link: pb.PlayedWord | pb.FreshStart | None) -> None:
    for seat, line in room.listeners():
        room.world.say(line, turn_update=game.update(seat, link, room.words))


def _end_poll(room: Room, game: Game, state: pb.VoteState.ValueType) -> Poll:
    poll, game.poll = game.poll, None
    assert poll is not None
    poll.shown.state = state
    room.world.reached[f"vote {pb.VoteState.Name(state).removeprefix('VOTE_STATE_').lower()}"] += 1
    if state == pb.VOTE_STATE_VOID:
        game.proposals.remove((poll.shown.proposer_id, game.turn_seq if poll.shown.word else 0))
    return poll


def _openings(room: Room, game: Game) -> list[str]:
    return [word for word in room.words.all if game.allows(word) and game.answers(room.words, word)]


def _start_afresh(room: Room, game: Game, reason: Reason) -> bool:
    if not (fitting := _openings(room, game)):
        return False
    if (word := next(room.world.drawn_words, "")) not in fitting:
        raise room.failure("chain", f"{word!r} is no fresh opening after {game.chain}")
    game.links.append(pb.FreshStart(opening_word=word, player_id=game.actor, reason=reason))
    game.chain.append(word)
    return True


def _eliminate(game: Game, seat: str, reason: Reason) -> None:
    game.row(seat).eliminated, game.row(seat).lives, game.reason = True, 0, reason
    game.fallen.append(seat)


def _tell_out(room: Room, game: Game, seat: str, reason: Reason, answers: list[str]) -> None:
    name = pb.GameEndReason.Name(reason).removeprefix("GAME_END_REASON_").lower()
    room.world.reached[f"out {name}"] += 1
    for listener, line in room.listeners():
        out = pb.PlayerEliminated(player_id=seat, name=game.row(seat).name, reason=reason)
        out.is_me = game.is_me(seat, listener)
        if out.is_me or (game.on_one_device and not game.running):
            out.suggestions.extend(answers)
        room.world.say(line, player_eliminated=out)


def _tell_over(room: Room, game: Game) -> None:
    if game.length > 1:
        room.world.shelf.results.append((room.world.now, room.state.level, game.over("")))
    for listener, line in room.listeners():
        room.world.say(line, game_over=game.over(listener))
    room.state_owed = True
