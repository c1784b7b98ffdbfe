"""Games as clients pieced them together, checked against each other and against the store."""

from collections.abc import Container, Iterable
from itertools import pairwise

import attrs

from noitu_trio.rules.contestants import Move
from noitu_trio.rules.record import replay
from noitu_trio.simulation.findings import CheckFailedError
from noitu_trio.simulation.words import first, last
from noitu_trio.storage import games
from noitu_trio.storage.backend import Backend
from noitu_trio.wire import game_pb2 as pb

_NO_RESULT = {pb.GAME_END_REASON_AGREED, pb.GAME_END_REASON_STOPPED}


@attrs.frozen
class Outcome:
    """A finished game, less whatever depends on who heard it."""

    chain: tuple[str, ...]
    points: tuple[tuple[str, int], ...]  # For each word played, with its seat.
    standings: tuple[tuple[str, str, int, int], ...]  # Seat, name if it is kept, score and rank.


@attrs.define
class Heard:
    """One game, as far as one connection has read it."""

    chain: list[str] = attrs.Factory(list)  # Openings too.
    played: list[pb.PlayedWord] = attrs.Factory(list)
    over: pb.GameOver | None = None


@attrs.define(eq=False)
class View:
    wire: str
    games: list[Heard] = attrs.Factory(list)
    _last_kinds: tuple[str | None, ...] = ()

    @property
    def chain(self) -> list[str]:
        return self.games[-1].chain if self.games else []

    def hear(self, envelope: pb.ClientMessage | pb.ServerMessage) -> None:
        if isinstance(envelope, pb.ClientMessage):
            return
        update, resumed = envelope.turn_update, self._last_kinds == ("chat_history", "room_state")
        self._last_kinds = (*self._last_kinds[-1:], envelope.WhichOneof("payload"))
        if envelope.HasField("game_started"):
            self.games.append(Heard([envelope.game_started.opening_word]))
        elif update.HasField("played"):
            self.chain.append(update.played.word)
            self.games[-1].played.append(update.played)
        elif update.HasField("fresh_start"):
            self.chain.append(update.fresh_start.opening_word)
        elif envelope.HasField("game_over") and self.games and not resumed:
            # One that comes with a resume is of a game that went on unheard.
            over, latest = envelope.game_over, self.games[-1]
            latest.over = latest.over or over


async def check_views(
    views: Iterable[View], backend: Backend, forgotten: Container[str] = ()
) -> None:
    """Raise CheckFailedError unless all who heard a game end heard the one that was stored."""
    for view in views:
        for game in view.games:
            if (over := game.over) is None:
                continue
            heard = Outcome(
                tuple(game.chain),
                tuple((word.player_id, word.points) for word in game.played),
                tuple(
                    (row.player_id, "" if row.HasField("look") else row.name, row.score, row.rank)
                    for row in over.standings
                ),
            )
            if fault := _fault(game, over):
                raise CheckFailedError("chain", f"{fault}: {heard}", [view.wire])
            if not game.played or over.replay_id in forgotten:
                continue
            if heard != (kept := await stored(backend, over.replay_id, over)):
                raise CheckFailedError("record", f"heard {heard}, stored {kept}", [view.wire])


def _fault(game: Heard, over: pb.GameOver) -> str:
    chain, played = game.chain, game.played
    words = {word.word for word in played}
    left = [row.rank for row in over.standings if not row.eliminated]
    abandoned = over.reason == pb.GAME_END_REASON_OPPONENT_LEFT and not over.i_won
    promises = {
        "a word is missing": len(played) + 1 == over.chain_length,
        "a word repeats": len(set(chain)) == len(chain),
        "a link is broken": all(last(a) == first(b) for a, b in pairwise(chain) if b in words),
        "parts do not add up": all(w.points == sum(p.value for p in w.parts) for w in played),
        "scores do not add up": all(
            row.score == sum(word.points for word in played if word.player_id == row.player_id)
            for row in over.standings
        ),
        "there is not one winner": left == [1] or abandoned or over.reason in _NO_RESULT,
    }
    return next((fault for fault, kept in promises.items() if not kept), "")


async def stored(backend: Backend, game_id: str, over: pb.GameOver) -> Outcome | None:
    record = await games.find(backend, game_id)
    if record is None:
        return None
    game = replay(record)
    with_profile = {row.player_id for row in over.standings if row.HasField("look")}
    words = (link.played.word if isinstance(link, Move) else link.opening for link in game.chain)
    return Outcome(
        (game.began.opening.spelling, *(word.spelling for word in words)),
        tuple((move.played.seat, sum(move.score)) for move in game.moves),
        tuple(
            (each.seat, "" if each.seat in with_profile else each.name, each.points, rank)
            for each, rank in game.ranks.items()
        ),
    )
