"""One game: whose turn it is, what was played, and who is out.

`Game.apply` is the only thing that changes a game, and it needs no dictionary, so that a game's
events alone rebuild it.
"""

from typing import Self, assert_never

import attrs

from noitu_trio.rules import events
from noitu_trio.rules.contestants import Contestant, EndReason, FreshStart, Move
from noitu_trio.rules.events import GameBegan, GameEvent, PlayEvent
from noitu_trio.rules.scoring import BASE_ALONE, score
from noitu_trio.rules.values import Cause, Halt, Outcome, WordFacts
from noitu_trio.rules.vote import Vote

_REASONS = {
    Cause.CLOCK: EndReason.TIMEOUT,
    Cause.CLAIMED: EndReason.NO_LEGAL_MOVE,
    Cause.RESIGNED: EndReason.RESIGNED,
    Cause.LEFT: EndReason.OPPONENT_LEFT,
    Cause.REMOVED: EndReason.REMOVED,
}


@attrs.define(eq=False)
class Game:
    began: GameBegan
    record: list[GameEvent]
    contestants: list[Contestant]  # In turn order, the leader first.
    actor: Contestant
    turn_seq: int
    turn_began: int
    deadline: int
    last_word: WordFacts
    syllable: str  # The key of the one to answer.
    dead_end: bool
    used: set[str]
    chain: list[Move | FreshStart] = attrs.Factory(list)  # All that follows the opening.
    chain_length: int = 1  # The words played, and the first opening.
    fallen: list[Contestant] = attrs.Factory(list)  # In the order that they went out.
    running: bool = True
    halt: Halt | None = None
    vote: Vote | None = None
    # These last for the present turn.
    clock_restarted: bool = False  # Whether it got a new clock after a restart.
    hint: str | None = None
    proposed: WordFacts | None = None
    carried: bool = False  # Whether its latest vote passed.

    @classmethod
    def begin(cls, began: GameBegan) -> Self:
        contestants = [
            Contestant(each.seat, each.name, each.look, began.rules.lives)
            for each in began.entrants
        ]
        return cls(
            began=began,
            record=[began],
            contestants=contestants,
            actor=contestants[0],
            turn_seq=began.turn_seq,
            turn_began=began.at,
            deadline=began.at + began.turn_limit_ms,
            last_word=began.opening,
            syllable=began.opening.key.rpartition(" ")[2],
            dead_end=began.opening.dead_end,
            used={began.opening.key},
        )

    @property
    def moves(self) -> list[Move]:
        return [link for link in self.chain if isinstance(link, Move)]

    @property
    def living(self) -> list[Contestant]:
        return [each for each in self.contestants if not each.out]

    @property
    def winner(self) -> Contestant | None:
        """The last one standing. There is none while the game runs, or if it has no result."""
        return None if self.running or self.halt else self.actor

    @property
    def ending(self) -> Halt | EndReason | None:
        """Why the game is over."""
        return None if self.running else self.halt or self.fallen[-1].out

    @property
    def ranks(self) -> dict[Contestant, int]:
        """Everyone's place, best first: to outlast a player is to beat them."""
        living = dict.fromkeys(self.living, 1)
        below = enumerate(reversed(self.fallen), start=len(living) + 1)
        return living | {loser: rank for rank, loser in below}

    def contestant(self, seat: str) -> Contestant:
        return next(each for each in self.contestants if each.seat == seat)

    def reason_for(self, cause: Cause) -> EndReason:
        stuck = cause is Cause.CLOCK and self.dead_end
        return EndReason.NO_LEGAL_MOVE if stuck else _REASONS[cause]

    def apply(self, event: PlayEvent) -> None:  # noqa: C901 (a case for each)
        """Advance by one event, which the caller has judged to be legal."""
        self.record.append(event)
        match event:
            case events.WordPlayed():
                self._play(event)
            case events.WentOut():
                self._go_out(event)
            case events.LifeLost():
                self.actor.lives -= 1
                self._start_afresh(event.opening, event.seat, self.reason_for(event.cause))
                self._pass_turn(event.at)
            case events.TurnSkipped():
                self._pass_turn(event.at)
            case events.HintGiven():
                self.hint = event.word
            case events.VoteOpened():
                self._open_vote(event)
            case events.VoteCast():
                assert self.vote is not None
                self.vote.waiting.remove(event.seat)
                self.vote.accepted.append(event.seat)
            case events.VoteClosed():
                self._close_vote(event.at, event.outcome)
            case events.ClockRestarted():
                if self.vote:
                    self._close_vote(event.at, Outcome.VOID)
                self.deadline = event.at + self.began.turn_limit_ms
                self.dead_end, self.clock_restarted = event.dead_end, True
            case events.GameAbandoned():
                self.running, self.halt, self.vote = False, event.why, None
            case _:
                assert_never(event)

    def _play(self, event: events.WordPlayed) -> None:
        word, limit_ms, left_ms = event.word, self.began.turn_limit_ms, self.deadline - event.at
        hinted, voted = word.spelling == self.hint, self.carried and word == self.proposed
        parts = (
            BASE_ALONE
            if hinted or voted
            else score(self.chain_length, word.key.count(" ") + 1, left_ms, limit_ms, word.answers)
        )
        self.actor.points += sum(parts)
        self.chain.append(Move(event, parts, limit_ms - left_ms, hinted, voted))
        self.chain_length += 1
        self._follow(word)
        self._pass_turn(event.at)

    def _start_afresh(self, opening: WordFacts, seat: str, reason: EndReason) -> None:
        self.chain.append(FreshStart(opening, seat, reason))
        self._follow(opening)

    def _follow(self, word: WordFacts) -> None:
        self.used.add(word.key)
        self.last_word, self.dead_end = word, word.dead_end
        self.syllable = word.key.rpartition(" ")[2]

    def _go_out(self, event: events.WentOut) -> None:
        loser, reason = self.contestant(event.seat), self.reason_for(event.cause)
        self._eliminate(loser, reason)
        if event.cause is Cause.LEFT:
            loser.connected = False
        if loser is not self.actor:
            return
        if event.opening:
            self._start_afresh(event.opening, event.seat, reason)
        self.actor = self._following()
        # Nobody else could answer either, so they need not each wait out a clock.
        while self.running and self.dead_end:
            self._eliminate(self.actor, EndReason.NO_LEGAL_MOVE)
            self.actor = self._following()
        if self.running:
            self._start_turn(event.at)

    def _eliminate(self, loser: Contestant, reason: EndReason) -> None:
        loser.out, loser.lives = reason, 0
        self.fallen.append(loser)
        self.running = len(self.fallen) < len(self.contestants) - 1

    def _open_vote(self, event: events.VoteOpened) -> None:
        voters = [each.seat for each in self.living if each.seat != event.seat]
        self.vote = Vote(event, self.deadline - event.at, voters)
        self.deadline, self.carried = self.vote.deadline + self.vote.left_ms, False
        self._spend_proposal(event, spent=True)

    def _close_vote(self, at: int, outcome: Outcome) -> None:
        assert self.vote is not None
        self._spend_proposal(self.vote.proposal, spent=outcome is not Outcome.VOID)
        self.deadline, self.carried = at + self.vote.left_ms, outcome is Outcome.PASSED
        self.vote = None

    def _spend_proposal(self, proposal: events.VoteOpened, *, spent: bool) -> None:
        if proposal.word:
            self.proposed = proposal.word if spent else None
        else:
            self.contestant(proposal.seat).proposed_end = spent

    def _following(self) -> Contestant:
        place = self.contestants.index(self.actor)
        while (contestant := self.contestants[(place := place + 1) % len(self.contestants)]).out:
            pass
        return contestant

    def _pass_turn(self, now: int) -> None:
        self.actor = self._following()
        self._start_turn(now)

    def _start_turn(self, now: int) -> None:
        self.turn_seq += 1
        self.turn_began, self.deadline = now, now + self.began.turn_limit_ms
        self.clock_restarted = self.carried = False
        self.hint = self.proposed = None
