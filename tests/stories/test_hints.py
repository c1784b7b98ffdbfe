"""The hint in a bot game."""

from noitu_trio.wire import game_pb2 as pb
from tests.stories.acts import TURN_MS, arriving_at, error


async def bot_game(rig):
    an = await rig.player(extended=True)
    await an.start_bot_game()
    started = await an.expect(pb.GameStarted)
    return an, started.deadline_unix_ms - TURN_MS * 2 // 3


async def test_it_comes_after_a_third_of_the_turn_and_scores_its_base(rig, autojump_clock):
    an, allowed_at = await bot_game(rig)
    for at in (allowed_at - 1, allowed_at):
        await arriving_at(rig, an, at)
        await an.request(pb.RequestHint(turn_seq=1))

    assert await error(an) == "hint_too_soon"
    await an.submit_word((await an.expect(pb.Hint)).word)
    played = (await an.expect(pb.TurnUpdate)).played
    assert (played.points, played.hinted) == (10, True)


async def test_the_wait_and_the_hint_both_survive_a_resume(rig, autojump_clock):
    an, allowed_at = await bot_game(rig)
    await rig.sleep_until(allowed_at)
    an = await rig.player(token=an.token, extended=True)
    await an.request(pb.RequestHint(turn_seq=1))
    hint = await an.skip_to(pb.Hint)

    assert await (await rig.player(token=an.token, extended=True)).skip_to(pb.Hint) == hint


async def test_there_is_none_between_people(rig, autojump_clock):
    an, _ = await rig.table()
    await rig.sleep_until(an.turn.deadline_unix_ms - 1000)
    await an.request(pb.RequestHint(turn_seq=1))

    assert await error(an) == "hint_not_allowed"
