"""A game's messages."""

import functools
from collections.abc import Iterable, Sequence

import attrs
from google.protobuf.internal.containers import RepeatedCompositeFieldContainer as Repeated

from noitu_trio.lexicon import Lexicon
from noitu_trio.lexicon.senses import Glosses, Sense, merged_senses
from noitu_trio.rooms.herald import Audience
from noitu_trio.rooms.outbox import Listener, Outbox
from noitu_trio.rules.contestants import Contestant, EndReason, FreshStart, Move
from noitu_trio.rules.game import Game
from noitu_trio.rules.refusals import Rejection
from noitu_trio.rules.scoring import Score
from noitu_trio.rules.values import NO_HOUSE_RULES, Halt, Outcome
from noitu_trio.rules.vote import Vote
from noitu_trio.wire import game_pb2 as pb
from noitu_trio.wire.herald.parts import as_seen_from, look_of, packed

MAX_CACHED_PARTS = 8_192  # As many as there are common words.
_REJECTIONS = {each: pb.RejectReason.Value(f"REJECT_REASON_{each.name}") for each in Rejection}
_END_REASONS: dict[EndReason | Halt | None, pb.GameEndReason.ValueType] = {
    **{each: pb.GameEndReason.Value(f"GAME_END_REASON_{each.name}") for each in EndReason},
    Halt.ABANDONED: pb.GAME_END_REASON_OPPONENT_LEFT,
    Halt.AGREED: pb.GAME_END_REASON_AGREED,
    Halt.STOPPED: pb.GAME_END_REASON_STOPPED,
}
_POINT_KINDS = [pb.PointKind.Value(f"POINT_KIND_{part.upper()}") for part in Score._fields]

Rows = dict[str, pb.PlayerScore]


class GameHerald:
    def game_started(self, to: Audience, game: Game, lexicon: Lexicon) -> None:
        for seat, listener in to.items():
            listener.send(_game_started(seat, game, lexicon))

    def turn(
        self, to: Audience, game: Game, lexicon: Lexicon, link: Move | FreshStart | None
    ) -> None:
        envelope = pb.ServerMessage()
        update = envelope.turn_update
        rows = _fill_update(update, game)
        mover = _fill_link(update, link, lexicon)
        for seat, listener in to.items():
            listener.send(_update_for(seat, game, mover, rows, envelope))

    def replay(self, to: Outbox, seat: str, game: Game, lexicon: Lexicon) -> None:
        envelope = pb.ServerMessage()
        update = envelope.turn_update
        rows = _fill_update(update, game)
        messages = [_game_started(seat, game, lexicon)]
        for link in game.chain:
            update.ClearField("played")
            update.ClearField("fresh_start")
            mover = _fill_link(update, link, lexicon)
            messages.append(_update_for(seat, game, mover, rows, envelope))
        to.send_replay(messages)
        if game.vote:
            self.vote({seat: to}, game.vote, None)
        if game.hint and to.extended:
            self.hint(to, game)

    def rejected(
        self, to: Listener, rejection: Rejection, word: str, turn_seq: int, suggestion: str
    ) -> None:
        rejected = pb.MoveRejected(
            reason=_REJECTIONS[rejection], word=word, turn_seq=turn_seq, suggestion=suggestion
        )
        to.send(packed(move_rejected=rejected))

    def hint(self, to: Listener, game: Game) -> None:
        to.send(packed(hint=pb.Hint(word=game.hint or "", turn_seq=game.turn_seq)))

    def typing(self, to: Audience, seat: str, *, typing: bool) -> None:
        message = packed(typing=pb.Typing(player_id=seat, typing=typing))
        for listener in to.values():
            listener.send_passing(message)

    def vote(self, to: Audience, vote: Vote, outcome: Outcome | None) -> None:
        shown = pb.Vote(
            proposer_id=vote.proposal.seat,
            word=vote.proposal.word.spelling if vote.proposal.word else "",
            state=pb.VoteState.Value(f"VOTE_STATE_{outcome.name if outcome else 'OPEN'}"),
            deadline_unix_ms=vote.deadline,
            accepted=vote.accepted,
            waiting=vote.waiting,
        )
        for listener in to.values():
            listener.send_extra(packed(vote=shown))

    def eliminated(
        self, to: Audience, game: Game, loser: Contestant, suggestions: Sequence[str]
    ) -> None:
        device = game.began.one_device
        for seat, listener in to.items():
            is_me = seat == loser.seat and not device
            # On one device, whoever is next would read them.
            shown = is_me or (device and not game.running)
            eliminated = pb.PlayerEliminated(
                player_id=loser.seat,
                name=loser.name,
                is_me=is_me,
                reason=_END_REASONS[loser.out],
                suggestions=suggestions if shown else (),
            )
            listener.send(packed(player_eliminated=eliminated))

    def game_over(self, to: Audience, game: Game) -> None:
        envelope = pb.ServerMessage()
        over, ranks = envelope.game_over, game.ranks
        over.reason, over.chain_length = _END_REASONS[game.ending], game.chain_length
        over.replay_id = game.began.game_id if game.chain_length > 1 else ""
        rows = _add_rows(over.standings, ranks, game)
        _add_looks(rows, game)
        for contestant, rank in ranks.items():
            rows[contestant.seat].rank = rank
        for seat, listener in to.items():
            row = _own_row(seat, game, rows)
            over.i_won = row is not None and row.rank == 1 and not game.halt
            listener.send(as_seen_from(row, envelope))


def _own_row(seat: str, game: Game, rows: Rows) -> pb.PlayerScore | None:
    return None if game.began.one_device else rows.get(seat)


def _update_for(
    seat: str, game: Game, mover: str | None, rows: Rows, envelope: pb.ServerMessage
) -> bytes:
    update, device = envelope.turn_update, game.began.one_device
    update.my_turn = device or seat == game.actor.seat
    if mover:
        update.played.by_me = seat == mover and not device
    return as_seen_from(_own_row(seat, game, rows), envelope)


def _game_started(seat: str, game: Game, lexicon: Lexicon) -> bytes:
    envelope = pb.ServerMessage()
    started, began = envelope.game_started, game.began
    started.opening_word, started.turn_limit_ms = began.opening.spelling, began.turn_limit_ms
    started.my_turn = began.one_device or seat == game.actor.seat
    started.clock_restarted, started.one_device = game.clock_restarted, began.one_device
    if began.rules != NO_HOUSE_RULES:
        started.rules.CopyFrom(pb.HouseRules(**attrs.asdict(began.rules)))
    _add_senses(started.opening_meanings, lexicon.senses(began.opening.key))
    rows = _fill_position(started, game)
    _add_looks(rows, game)
    return as_seen_from(_own_row(seat, game, rows), envelope)


def _fill_update(update: pb.TurnUpdate, game: Game) -> Rows:
    update.chain_length, update.paused = game.chain_length, game.vote is not None
    return _fill_position(update, game)


def _fill_position(message: pb.GameStarted | pb.TurnUpdate, game: Game) -> Rows:
    message.current_syllable = game.last_word.spelling.rpartition(" ")[2]
    message.deadline_unix_ms = game.deadline
    message.turn_seq = game.turn_seq
    message.turn_player_id = game.actor.seat
    return _add_rows(message.players, game.contestants, game)


def _add_rows(
    rows: Repeated[pb.PlayerScore], contestants: Iterable[Contestant], game: Game
) -> Rows:
    with_lives = game.began.rules.lives > 1
    return {
        each.seat: rows.add(
            player_id=each.seat,
            name=each.name,
            score=each.points,
            eliminated=each.out is not None,
            connected=each.connected,
            lives=each.lives if with_lives else 0,
        )
        for each in contestants
    }


def _add_looks(rows: Rows, game: Game) -> None:
    for contestant in game.contestants:
        if look := look_of(contestant.look):
            rows[contestant.seat].look.CopyFrom(look)


def _fill_link(
    update: pb.TurnUpdate, link: Move | FreshStart | None, lexicon: Lexicon
) -> str | None:
    """Return whose word it is, if it is one."""
    if isinstance(link, Move):
        _fill_played(update.played, link, lexicon)
        return link.played.seat
    if link:
        fresh = update.fresh_start
        fresh.opening_word, fresh.player_id = link.opening.spelling, link.seat
        fresh.reason = _END_REASONS[link.reason]
        _add_senses(fresh.opening_meanings, lexicon.senses(link.opening.key))
    return None


def _fill_played(played: pb.PlayedWord, move: Move, lexicon: Lexicon) -> None:
    word = move.played.word
    word_fields = _word_fields(word.spelling, word.key, lexicon.glosses(word.key))
    played.MergeFromString(word_fields + _score_fields(move.score))
    played.typed = move.played.typed
    played.player_id = move.played.seat
    if move.hinted or move.voted:
        played.hinted, played.voted = move.hinted, move.voted


@functools.lru_cache(MAX_CACHED_PARTS)
def _word_fields(spelling: str, key: str, glosses: Glosses) -> bytes:
    fields = pb.PlayedWord(word=spelling, syllables=key.count(" ") + 1)
    _add_senses(fields.meanings, merged_senses(glosses))
    return fields.SerializeToString()


@functools.lru_cache(MAX_CACHED_PARTS)
def _score_fields(score: Score) -> bytes:
    parts = zip(_POINT_KINDS, score, strict=True)
    shown = [pb.PointPart(kind=kind, value=value) for kind, value in parts if value]
    return pb.PlayedWord(points=sum(score), parts=shown).SerializeToString()


def _add_senses(meanings: Repeated[pb.Sense], senses: Iterable[Sense]) -> None:
    for sense in senses:
        meanings.add(pos=sense.pos, gloss=sense.gloss, source=sense.source)
