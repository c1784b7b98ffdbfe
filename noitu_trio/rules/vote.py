"""One vote, and what its answers come to."""

import attrs

from noitu_trio.rules.events import VoteOpened
from noitu_trio.rules.values import Outcome

VOTE_LIMIT_MS = 10_000


@attrs.define(eq=False)
class Vote:
    proposal: VoteOpened
    left_ms: int  # What the turn's clock showed when it stopped.
    waiting: list[str]
    accepted: list[str] = attrs.Factory(list)

    @property
    def deadline(self) -> int:
        return self.proposal.at + VOTE_LIMIT_MS

    def outcome_at_deadline(self) -> Outcome:
        """Silence lets a word through if someone is for it, but never ends a game."""
        return Outcome.PASSED if self.proposal.word and self.accepted else Outcome.FAILED
