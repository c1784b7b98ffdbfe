"""What a room does, and says, as a vote goes on."""

from typing import TYPE_CHECKING

from noitu_trio.rules.events import VoteCast, VoteClosed, VoteOpened, WordPlayed
from noitu_trio.rules.values import Halt, Outcome

if TYPE_CHECKING:
    from noitu_trio.rooms.room import Room


def open_vote(room: "Room", proposal: VoteOpened) -> None:
    room.commit(proposal)
    room.tell_turn()
    assert room.game.vote is not None
    room.hub.herald.vote(room.audience, room.game.vote, None)


def count(room: "Room", now: int, seat: str, *, accept: bool) -> None:
    vote = room.game.vote
    assert vote is not None
    if not accept:
        _close(room, now, Outcome.FAILED)
        return
    room.commit(VoteCast(now, seat))
    if vote.waiting:
        room.hub.herald.vote(room.audience, vote, None)
    else:
        _close(room, now, Outcome.PASSED)


def run_out(room: "Room") -> None:
    vote = room.game.vote
    assert vote is not None
    _close(room, vote.deadline, vote.outcome_at_deadline())


def void(room: "Room", now: int) -> None:
    """End the open vote, if there is one, because something else is about to happen."""
    if room.game.vote:
        _close(room, now, Outcome.VOID)


def _close(room: "Room", at: int, outcome: Outcome) -> None:
    vote = room.game.vote
    assert vote is not None
    proposal = vote.proposal
    room.commit(VoteClosed(at, outcome))
    room.hub.herald.vote(room.audience, vote, outcome)
    room.tell_turn()
    if outcome is not Outcome.PASSED:
        return
    if proposal.word is None:
        room.halt(at, Halt.AGREED)
        return
    room.commit(WordPlayed(at, proposal.seat, proposal.typed, proposal.word))
    room.hub.report_voted(proposal.word, len(vote.accepted))
    room.tell_turn(room.game.chain[-1])
