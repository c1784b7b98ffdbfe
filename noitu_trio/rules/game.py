"""One game: whose turn it is, what was played, and who is out.

`Game.apply` is the only thing that changes a game, and it needs no dictionary, so that a game's
events alone rebuild it.
"""

import enum
from typing import Self, assert_never

import attrs

from noitu_trio.rules.events import (
    Cause,
    ClockRestarted,
    GameAbandoned,
    GameBegan,
    GameEvent,
    PlayEvent,
    WentOut,
    WordFacts,
    WordPlayed,
)
from noitu_trio.rules.scoring import Score, score

BOT_SEAT = "bot"
BOT_NAME = "Máy"


class EndReason(enum.StrEnum):
    """Why a player is out, as the table is told it."""

    TIMEOUT = enum.auto()
    NO_LEGAL_MOVE = enum.auto()
    OPPONENT_LEFT = enum.auto()
    RESIGNED = enum.auto()


_REASONS = {
    Cause.CLOCK: EndReason.TIMEOUT,
    Cause.CLAIMED: EndReason.NO_LEGAL_MOVE,
    Cause.RESIGNED: EndReason.RESIGNED,
    Cause.LEFT: EndReason.OPPONENT_LEFT,
}


@attrs.define(eq=False)
class Contestant:
    seat: str
    name: str
    points: int = 0
    out: EndReason | None = None
    connected: bool = True


@attrs.frozen
class Move:
    played: WordPlayed
    score: Score


@attrs.define(eq=False)
class Game:
    began: GameBegan
    record: list[GameEvent]
    contestants: list[Contestant]  # In turn order, the leader first.
    actor: Contestant
    turn_seq: int
    deadline: int
    last_word: WordFacts
    dead_end: bool
    used: set[str]
    moves: list[Move] = attrs.Factory(list)
    fallen: list[Contestant] = attrs.Factory(list)  # In the order that they went out.
    running: bool = True
    clock_restarted: bool = False  # Whether the present turn got a new clock after a restart.

    @classmethod
    def begin(cls, began: GameBegan) -> Self:
        contestants = [Contestant(entrant.seat, entrant.name) for entrant in began.entrants]
        return cls(
            began=began,
            record=[began],
            contestants=contestants,
            actor=contestants[0],
            turn_seq=began.turn_seq,
            deadline=began.at + began.turn_limit_ms,
            last_word=began.opening,
            dead_end=began.opening.dead_end,
            used={began.opening.key},
        )

    @property
    def syllable(self) -> str:
        """The key of the syllable to answer."""
        return self.last_word.key.rpartition(" ")[2]

    @property
    def chain_length(self) -> int:
        return len(self.moves) + 1

    @property
    def winner(self) -> Contestant | None:
        """The last one standing. There is none while the game runs, or if it was abandoned."""
        return self.actor if len(self.fallen) == len(self.contestants) - 1 else None

    @property
    def standings(self) -> list[Contestant]:
        """Everyone, best first: to outlast a player is to beat them."""
        return [*(each for each in self.contestants if not each.out), *reversed(self.fallen)]

    def contestant(self, seat: str) -> Contestant:
        return next(each for each in self.contestants if each.seat == seat)

    def apply(self, event: PlayEvent) -> None:
        """Advance by one event, which the caller has judged to be legal."""
        self.record.append(event)
        match event:
            case WordPlayed():
                self._play(event)
            case WentOut():
                self._go_out(event)
            case ClockRestarted():
                self.deadline = event.at + self.began.turn_limit_ms
                self.dead_end = event.dead_end
                self.clock_restarted = True
            case GameAbandoned():
                self.running = False
            case _:
                assert_never(event)

    def _play(self, event: WordPlayed) -> None:
        word = event.word
        parts = score(
            chain_length=self.chain_length,
            syllables=word.key.count(" ") + 1,
            left_ms=self.deadline - event.at,
            turn_limit_ms=self.began.turn_limit_ms,
            answers=word.answers,
        )
        self.actor.points += sum(parts)
        self.moves.append(Move(event, parts))
        self.used.add(word.key)
        self.last_word, self.dead_end = word, word.dead_end
        self.actor = self._following()
        self._start_turn(event.at)

    def _go_out(self, event: WentOut) -> None:
        loser = self.contestant(event.seat)
        stuck = event.cause is Cause.CLOCK and self.dead_end
        self._eliminate(loser, EndReason.NO_LEGAL_MOVE if stuck else _REASONS[event.cause])
        if event.cause is Cause.LEFT:
            loser.connected = False
        if loser is not self.actor:
            return
        self.actor = self._following()
        # Nobody else could answer either, so they need not each wait out a clock.
        while self.running and self.dead_end:
            self._eliminate(self.actor, EndReason.NO_LEGAL_MOVE)
            self.actor = self._following()
        if self.running:
            self._start_turn(event.at)

    def _eliminate(self, loser: Contestant, reason: EndReason) -> None:
        loser.out = reason
        self.fallen.append(loser)
        self.running = len(self.fallen) < len(self.contestants) - 1

    def _following(self) -> Contestant:
        place = self.contestants.index(self.actor)
        while (contestant := self.contestants[(place := place + 1) % len(self.contestants)]).out:
            pass
        return contestant

    def _start_turn(self, now: int) -> None:
        self.turn_seq += 1
        self.deadline = now + self.began.turn_limit_ms
        self.clock_restarted = False
