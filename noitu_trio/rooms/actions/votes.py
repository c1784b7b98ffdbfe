"""Asking the table, and answering it."""

from noitu_trio.lexicon.text import clean_word
from noitu_trio.rooms import voting
from noitu_trio.rooms.actions.moves import running_game
from noitu_trio.rooms.handle import Handle
from noitu_trio.rules import proposals
from noitu_trio.rules.events import VoteOpened
from noitu_trio.rules.refusals import Refusal


def propose_word(handle: Handle, now: int, raw: str, turn_seq: int) -> Refusal | None:
    game = running_game(handle)
    if isinstance(game, Refusal):
        return game
    seat, typed, lexicon = handle.speaks_for(game), clean_word(raw), handle.room.wordbook.lexicon
    word = proposals.check_word_proposer(game, seat, turn_seq) or proposals.judge_proposed_word(
        game, lexicon, typed
    )
    if isinstance(word, Refusal):
        return word
    voting.open_vote(handle.room, VoteOpened(now, seat, word, typed))
    return None


def propose_end(handle: Handle, now: int, named: str) -> Refusal | None:
    game = running_game(handle)
    if isinstance(game, Refusal):
        return game
    seat = handle.speaks_for(game, named)
    refusal = proposals.check_end_proposer(game, seat)
    if not refusal:
        voting.open_vote(handle.room, VoteOpened(now, seat))
    return refusal


def cast(handle: Handle, now: int, accept: bool, named: str) -> Refusal | None:
    game = running_game(handle)
    if isinstance(game, Refusal):
        return game
    seat = handle.speaks_for(game, named or (game.vote.waiting[0] if game.vote else ""))
    refusal = proposals.check_voter(game, seat)
    if not refusal:
        voting.count(handle.room, now, seat, accept=accept)
    return refusal
