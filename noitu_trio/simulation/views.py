"""Games as clients pieced them together, checked against each other and against the store."""

from itertools import pairwise

import attrs

from noitu_trio.rules.record import replay
from noitu_trio.simulation.findings import CheckFailedError
from noitu_trio.simulation.words import first, last
from noitu_trio.storage.store import Store
from noitu_trio.wire import game_pb2 as pb


@attrs.frozen
class Outcome:
    """A finished game, less whatever depends on who heard it."""

    opening: str
    moves: tuple[tuple[str, str, int], ...]  # Seat, word and points.
    standings: tuple[tuple[str, str, int], ...]  # Seat, name and score.


@attrs.define(eq=False)
class View:
    """What one connection has read of its games."""

    wire: str
    chain: list[str] = attrs.Factory(list)
    _played: list[pb.PlayedWord] = attrs.Factory(list)
    finished: list[tuple[str, list[pb.PlayedWord], pb.GameOver]] = attrs.Factory(list)

    def hear(self, envelope: pb.ClientMessage | pb.ServerMessage) -> None:
        if isinstance(envelope, pb.ClientMessage):
            return
        if envelope.HasField("game_started"):
            self.chain, self._played = [envelope.game_started.opening_word], []
        elif envelope.turn_update.HasField("played"):
            self.chain.append(envelope.turn_update.played.word)
            self._played.append(envelope.turn_update.played)
        elif envelope.HasField("game_over") and self.chain:
            self.finished.append((self.chain[0], self._played, envelope.game_over))


def check_views(views: list[View], store: Store) -> None:
    """Raise CheckFailedError unless all who heard a game end heard the one that was stored."""
    for view in views:
        for opening, played, over in view.finished:
            heard = Outcome(
                opening,
                tuple((word.player_id, word.word, word.points) for word in played),
                tuple((row.player_id, row.name, row.score) for row in over.standings),
            )
            if fault := _fault(opening, played, over):
                raise CheckFailedError("chain", f"{fault}: {heard}", [view.wire])
            if played and heard != (stored := _stored(store, over.replay_id)):
                raise CheckFailedError("record", f"heard {heard}, stored {stored}", [view.wire])


def _fault(opening: str, played: list[pb.PlayedWord], over: pb.GameOver) -> str:
    chain = [opening, *(word.word for word in played)]
    promises = {
        "a word is missing": len(chain) == over.chain_length,
        "a word repeats": len(set(chain)) == len(chain),
        "a link is broken": all(last(a) == first(b) for a, b in pairwise(chain)),
        "parts do not add up": all(w.points == sum(p.value for p in w.parts) for w in played),
        "scores do not add up": all(
            row.score == sum(word.points for word in played if word.player_id == row.player_id)
            for row in over.standings
        ),
        "there is not one winner": [row.rank for row in over.standings if not row.eliminated]
        == [1],
    }
    return next((fault for fault, kept in promises.items() if not kept), "")


def _stored(store: Store, game_id: str) -> Outcome | None:
    events = store.game(game_id)
    if events is None:
        return None
    game = replay(events)
    return Outcome(
        game.began.opening.spelling,
        tuple((m.played.seat, m.played.word.spelling, sum(m.score)) for m in game.moves),
        tuple((each.seat, each.name, each.points) for each in game.standings),
    )
