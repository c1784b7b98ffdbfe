"""Word votes, and ending by agreement."""

import pytest
import trio

from noitu_trio.storage import reports
from noitu_trio.wire import game_pb2 as pb
from tests.stories.acts import GRACE_MS, TURN_MS, arriving_at, cut_at, error, play, restart, resume

VOTE_MS = 10_000
VOTES_ON = pb.SetRoomOptions(word_votes=True)


async def propose(player):
    word = f"{player.turn.current_syllable} lạ"
    await player.request(pb.ProposeWord(word=word, turn_seq=player.turn.turn_seq))
    return word


async def outcome(player):
    while (vote := await player.skip_to(pb.Vote)).state == pb.VOTE_STATE_OPEN:
        pass
    return pb.VoteState.Name(vote.state).removeprefix("VOTE_STATE_").lower()


async def test_a_word_that_all_accept_is_played_for_its_base_and_reported(rig, autojump_clock):
    an, *voters = await rig.table(3, VOTES_ON)
    word = await propose(an)
    for voter in voters:
        await voter.skip_to(pb.Vote)
        await voter.request(pb.CastVote(accept=True))

    assert await outcome(an) == "passed"
    assert not (await an.expect(pb.TurnUpdate)).HasField("played")
    played = (await an.expect(pb.TurnUpdate)).played
    assert (played.word, played.points, played.voted) == (word, 10, True)
    await trio.sleep(1)
    assert (await rig.host.server.hub.backend.get(reports.VOTES, word)).rank == 2


async def test_the_first_no_fails_it_and_there_is_no_second_try_that_turn(rig, autojump_clock):
    an, binh, _ = await rig.table(3, VOTES_ON)
    await propose(an)
    await binh.skip_to(pb.Vote)
    await binh.request(pb.CastVote(accept=False))
    assert await outcome(an) == "failed"
    await an.expect(pb.TurnUpdate)

    await propose(an)

    assert await error(an) == "already_proposed"


@pytest.mark.parametrize(("yes", "expected"), [(True, "passed"), (False, "failed")])
async def test_a_vote_that_opens_1_ms_before_the_deadline_has_all_its_time(
    rig, autojump_clock, yes, expected
):
    an, binh, _ = await rig.table(3, VOTES_ON)
    deadline, turn_seq = an.turn.deadline_unix_ms, an.turn.turn_seq
    await arriving_at(rig, an, deadline - 1)
    await propose(an)
    paused = await binh.expect(pb.TurnUpdate)
    if yes:
        await binh.request(pb.CastVote(accept=True))

    assert await outcome(an) == expected
    resumed = await an.expect(pb.TurnUpdate)
    assert rig.now() == deadline - 1 + VOTE_MS
    for update in (paused, resumed):
        assert (update.turn_seq, update.deadline_unix_ms) == (turn_seq, deadline + VOTE_MS)
    await an.expect(pb.TurnUpdate if yes else pb.PlayerEliminated)


async def test_of_two_proposals_at_one_instant_the_first_opens(rig, autojump_clock):
    an, binh = await rig.table(2, VOTES_ON)
    at = rig.now() + 1000
    await arriving_at(rig, binh, at)
    await binh.request(pb.ProposeEnd())
    rig.wire(an).aim_ms = at
    await propose(an)

    assert (await an.skip_to(pb.Vote)).word == ""
    assert await error(an) == "vote_in_progress"


@pytest.mark.rig(turn_limit_ms=120_000)
async def test_a_voters_grace_ending_voids_the_vote_and_gives_the_try_back(rig, autojump_clock):
    an, binh, chi = await rig.table(3, VOTES_ON)
    await cut_at(rig, chi, dropped_at := rig.now() + 1000)
    await rig.sleep_until(dropped_at + GRACE_MS - 5000)
    await propose(an)

    assert await outcome(an) == "void"
    assert rig.now() == dropped_at + GRACE_MS
    await an.skip_to(pb.RoomState)
    await propose(an)
    await an.skip_to(pb.Vote)
    await binh.request(pb.CastVote(accept=True))
    assert await outcome(an) == "passed"


async def test_a_crash_voids_the_vote_and_the_turn_starts_again(rig, autojump_clock):
    an, binh = await rig.table(2, VOTES_ON)
    await propose(an)
    await an.skip_to(pb.Vote)
    await restart(rig)

    an, binh = await resume(rig, an, extended=True), await resume(rig, binh, extended=True)

    assert an.turn.deadline_unix_ms - rig.now() > TURN_MS - 10
    await propose(an)
    assert (await binh.skip_to(pb.Vote)).state == pb.VOTE_STATE_OPEN


async def test_an_old_client_hears_only_the_clock_stop_and_start(rig, autojump_clock):
    an, binh = await rig.table(2, VOTES_ON)
    old = await resume(rig, binh)
    await propose(an)

    heard = [await old.receive(), await old.receive()]

    assert [(type(each), each.HasField("played")) for each in heard] == [(pb.TurnUpdate, False)] * 2


async def test_a_game_ended_by_agreement_has_no_winner(rig, autojump_clock):
    players = await rig.table(3, pb.SetRoomOptions())
    await play(rig, players)
    await players[0].request(pb.ProposeEnd())
    for voter in players[1:]:
        await voter.skip_to(pb.Vote)
        await voter.request(pb.CastVote(accept=True))

    for player in players:
        over = await player.skip_to(pb.GameOver)
        assert (over.reason, over.i_won) == (pb.GAME_END_REASON_AGREED, False)
        assert not any(row.wins for row in (await player.expect(pb.RoomState)).players)


async def test_silence_does_not_end_a_game(rig, autojump_clock):
    an, binh, _ = await rig.table(3, pb.SetRoomOptions())
    await an.request(pb.ProposeEnd())
    await binh.skip_to(pb.Vote)
    await binh.request(pb.CastVote(accept=True))

    assert await outcome(an) == "failed"
    await an.request(pb.ProposeEnd())
    assert (await an.skip_to(pb.ServerError)).code == "already_proposed"
