"""What a batch of seeds came to."""

from collections import Counter

import attrs

from noitu_trio.bots import Level
from noitu_trio.rooms.hall.invitations import Stage
from noitu_trio.rules.contestants import EndReason
from noitu_trio.rules.refusals import Refusal, Rejection
from noitu_trio.rules.values import Halt, Outcome
from noitu_trio.simulation.scenario import Failure, Run

# Listed even when no seed reaches them, so that a gap shows.
RARE_THINGS = (
    *(f"error {refusal}" for refusal in Refusal),
    *(f"rejection {rejection.name.lower()}" for rejection in Rejection),
    *(f"out {reason}" for reason in EndReason),
    *(f"vote {outcome}" for outcome in Outcome),
    *(f"no result {why}" for why in Halt),
    *(f"invitation {stage.name.lower()}" for stage in Stage),
    *(f"bot {level}" for level in Level),
    "tie of a turn's deadline and a word",
    "tie of a turn's deadline and the end of grace",
    "tie of the end of grace and a resume",
    "tie of the end of grace and the end of grace",
    "word in its turn's last millisecond",
    "resume in its grace's last millisecond",
)


@attrs.define
class Summary:
    runs: int = 0
    games: int = 0
    simulated_seconds: float = 0
    failures: list[Failure] = attrs.Factory(list)
    reached: Counter[str] = attrs.Factory(lambda: Counter(dict.fromkeys(RARE_THINGS, 0)))

    def add(self, run: Run) -> None:
        self.runs += 1
        self.games += run.reached["games"]
        self.simulated_seconds = round(self.simulated_seconds + run.simulated_seconds, 3)
        self.reached.update(run.reached)
        if run.failure:
            self.failures.append(run.failure)
