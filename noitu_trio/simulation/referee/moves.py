"""What the referee expects of a seat's requests about its room's latest game."""

import unicodedata

from noitu_trio.simulation.referee import play
from noitu_trio.simulation.referee.game import Game
from noitu_trio.simulation.referee.lines import clean
from noitu_trio.simulation.referee.room import Room
from noitu_trio.simulation.referee.seating import first_error
from noitu_trio.simulation.referee.world import Line
from noitu_trio.simulation.words import first, last
from noitu_trio.wire import game_pb2 as pb


def bare(word: str) -> str:
    """Return *word* without diacritics."""
    return unicodedata.normalize("NFD", word.replace("đ", "d")).encode("ascii", "ignore").decode()


def submit_word(room: Room, game: Game, line: Line, request: pb.SubmitWord) -> str:
    world, typed = room.world, clean(request.word)[:64].rstrip()
    word = typed.lower()
    reason = first_error({
        "TIMEOUT": request.turn_seq == room.state.seats[line.person.seat].lost_turn,
        "GAME_OVER": not game.running,
        "NOT_YOUR_TURN": not _to_act(game, line) or request.turn_seq != game.turn_seq,
        "vote_in_progress": game.poll,
        "TOO_FEW_SYLLABLES": " " not in word,
        "TOO_MANY_SYLLABLES": game.rules.two_syllables_only and word.count(" ") > 1,
        "NOT_IN_DICTIONARY": word not in room.words.all,
        "WRONG_LINK": first(word) != last(game.chain[-1]),
        "ALREADY_USED": word in game.chain,
        "KILLING_WORD": game.forbids_as_killing(word, room.words),
    })  # fmt: skip
    if not reason:
        world.reached["word in its turn's last millisecond"] += game.deadline - world.now == 1
        play.play(room, game, word, typed, world.now)
    if not reason.isupper():
        return reason
    world.reached[f"rejection {reason.lower()}"] += 1
    rejected = pb.MoveRejected(word=typed, turn_seq=game.turn_seq)
    rejected.reason = pb.RejectReason.Value(f"REJECT_REASON_{reason}")
    near = [each for each in room.words.answers(last(game.chain[-1])) if bare(each) == bare(word)]
    if reason == "NOT_IN_DICTIONARY" and len(near) == 1 and near[0] in game.playable(room.words):
        rejected.suggestion = near[0]
    world.say(line, move_rejected=rejected)
    return ""


def resign(room: Room, game: Game, line: Line, _: pb.Resign) -> str:
    if game.running and not _to_act(game, line):
        return "not_your_turn"
    if game.running:
        play.put_out(room, game, game.actor, pb.GAME_END_REASON_RESIGNED)
    return ""


def claim_dead_end(room: Room, game: Game, line: Line, _: pb.ClaimDeadEnd) -> str:
    error = first_error({
        "not_your_turn": not _to_act(game, line),
        "vote_in_progress": game.poll,
        "not_a_dead_end": game.answers(room.words),
    })  # fmt: skip
    if game.running and not error:
        play.put_out(room, game, game.actor, pb.GAME_END_REASON_NO_LEGAL_MOVE)
        return ""
    return error if game.running else ""


def request_hint(room: Room, game: Game, line: Line, request: pb.RequestHint) -> str:
    world, answers = room.world, game.answers(room.words)
    error = first_error({
        "no_game_running": not game.running,
        "hint_not_allowed": not room.state.level,
        "not_your_turn": not _to_act(game, line) or request.turn_seq != game.turn_seq,
        "hint_too_soon": world.now - game.turn_began < game.limit_ms / 3,
        "no_hint": not answers and not game.hint,
    })  # fmt: skip
    if error:
        return error
    if not game.hint:
        game.hint = next(world.drawn_words, "")
        world.reached["hints"] += 1
        world.write(room)
        if game.hint not in answers:
            raise room.failure("chain", f"the hint {game.hint!r} does not extend {game.chain}")
    world.say(line, hint=pb.Hint(word=game.hint, turn_seq=game.turn_seq))
    return ""


def propose_word(room: Room, game: Game, line: Line, request: pb.ProposeWord) -> str:
    typed = clean(request.word)[:64].rstrip()
    word = typed.lower()
    error = first_error({
        "no_game_running": not game.running,
        "votes_off": not game.rules.word_votes,
        "vote_in_progress": game.poll,
        "not_your_turn": not _to_act(game, line) or request.turn_seq != game.turn_seq,
        "already_proposed": (game.actor, game.turn_seq) in game.proposals,
        "word_malformed": " " not in word or "z" in word,
        "word_breaks_rules": game.rules.two_syllables_only and word.count(" ") > 1,
        "word_in_dictionary": word in room.words.all,
        "word_wrong_link": first(word) != last(game.chain[-1]),
        "word_already_used": word in game.chain,
    }) or ("word_breaks_rules" if game.forbids_as_killing(word, room.words) else "")  # fmt: skip
    if not error:
        play.open_poll(room, game, game.actor, word, typed)
    return error


def propose_end(room: Room, game: Game, line: Line, request: pb.ProposeEnd) -> str:
    seat = (request.player_id or game.actor) if game.on_one_device else line.person.seat
    error = first_error({
        "no_game_running": not game.running,
        "votes_off": room.state.level,
        "vote_in_progress": game.poll,
        "not_playing": seat not in game.living,
        "already_proposed": (seat, 0) in game.proposals,
    })  # fmt: skip
    if not error:
        play.open_poll(room, game, seat)
    return error


def cast_vote(room: Room, game: Game, line: Line, request: pb.CastVote) -> str:
    if game.poll is None:
        return "no_vote_open" if game.running else "no_game_running"
    shown = game.poll.shown
    seat = (request.player_id or shown.waiting[0]) if game.on_one_device else line.person.seat
    if seat not in shown.waiting:
        return "already_voted" if seat in shown.accepted else "cannot_vote"
    if request.accept:
        shown.waiting.remove(seat)
        shown.accepted.append(seat)
    if request.accept and shown.waiting:
        room.world.write(room)
        play.tell_poll(room, game.poll)
    else:
        play.close_poll(
            room, game, pb.VOTE_STATE_PASSED if request.accept else pb.VOTE_STATE_FAILED
        )
    return ""


def host_action(room: Room, request: pb.HostAction) -> str:
    state, now, game, misses = room.state, room.world.now, room.game, room.state.pin_misses
    if not state.pin or game is None:
        return "not_one_device"
    if misses and len(misses) % 5 == 0 and now < misses[-1] + 60_000:
        return "pin_locked"
    if request.pin != state.pin:
        misses.append(now)
        room.world.write(room)
        return "wrong_pin"
    if request.HasField("skip_turn") and request.skip_turn != game.turn_seq:
        return "not_your_turn"
    if request.HasField("remove_player") and request.remove_player not in game.living:
        return "not_playing"
    play.void_poll(room, game)
    if request.HasField("skip_turn"):
        room.world.reached["turn skipped"] += 1
        game.pass_turn()
        game.start_turn(now)
        room.world.write(room)
        play.tell_turn(room, game, None)
    elif request.HasField("remove_player"):
        play.put_out(room, game, request.remove_player, pb.GAME_END_REASON_REMOVED)
    else:
        play.halt(room, game, pb.GAME_END_REASON_STOPPED, "stopped")
    return ""


def _to_act(game: Game, line: Line) -> bool:
    return game.on_one_device or line.person.seat == game.actor
