"""Turn deadlines, resigning, leaving, and timers that fall together."""

import pytest
import trio

from noitu_trio.simulation.words import Words
from noitu_trio.wire import game_pb2 as pb
from tests.stories.acts import GRACE_MS, TURN_MS, arriving_at, cut_at, error, hears_nothing, seat


async def test_the_clock_takes_out_a_silent_player_at_the_deadline(rig, autojump_clock):
    an, binh = await rig.table()

    out = await binh.expect(pb.PlayerEliminated)

    assert rig.now() == an.turn.deadline_unix_ms
    assert (out.player_id, out.reason) == (seat(an), pb.GAME_END_REASON_TIMEOUT)
    assert (await binh.expect(pb.GameOver)).i_won


async def test_a_wrong_word_buys_no_time(rig, autojump_clock):
    an, binh = await rig.table()
    await rig.sleep_until(an.turn.deadline_unix_ms - 1000)
    await an.submit_word("bàn ghế")
    assert (await an.expect(pb.MoveRejected)).reason == pb.REJECT_REASON_NOT_IN_DICTIONARY

    await binh.expect(pb.PlayerEliminated)
    assert rig.now() == an.turn.deadline_unix_ms


async def test_a_word_one_millisecond_before_its_deadline_is_played(rig, autojump_clock):
    an, binh = await rig.table()
    deadline = an.turn.deadline_unix_ms
    await arriving_at(rig, an, deadline - 1)
    await an.submit_word(rig.answers(an)[0])

    update = await binh.expect(pb.TurnUpdate)

    assert update.deadline_unix_ms == deadline - 1 + TURN_MS
    assert pb.POINT_KIND_SPEED not in [part.kind for part in update.played.parts]
    await hears_nothing(binh)


@pytest.mark.parametrize("late_ms", [0, 1])
async def test_a_word_at_or_after_its_deadline_is_late_whichever_task_runs_first(
    rig, autojump_clock, late_ms
):
    for _ in range(10):
        an, _ = await rig.table()
        await arriving_at(rig, an, an.turn.deadline_unix_ms + late_ms)
        await an.submit_word(rig.answers(an)[0])

        assert (await an.expect(pb.PlayerEliminated)).is_me
        assert (await an.skip_to(pb.MoveRejected)).reason == pb.REJECT_REASON_TIMEOUT


async def test_resigning_ends_the_game_at_once_and_stops_its_clock(rig, autojump_clock):
    an, binh = await rig.table()
    began = rig.now()
    await an.resign()

    over = await binh.skip_to(pb.GameOver)

    assert (over.i_won, over.reason, rig.now()) == (True, pb.GAME_END_REASON_RESIGNED, began)
    await binh.expect(pb.RoomState)
    await hears_nothing(binh, 2 * TURN_MS / 1000)


@pytest.mark.rig(turn_limit_ms=120_000)
async def test_an_opponent_has_left_when_their_grace_ends(rig, autojump_clock):
    an, binh = await rig.table()
    await cut_at(rig, binh, dropped := rig.now() + 500)

    over = await an.skip_to(pb.GameOver)

    assert (over.i_won, over.reason) == (True, pb.GAME_END_REASON_OPPONENT_LEFT)
    assert rig.now() == dropped + GRACE_MS


@pytest.mark.rig(grace_ms=10_000)
async def test_at_one_instant_the_turn_deadline_goes_before_grace(rig, autojump_clock):
    an, binh = await rig.table()
    await cut_at(rig, binh, an.turn.deadline_unix_ms - 10_000)

    out = await an.skip_to(pb.PlayerEliminated)

    assert (out.is_me, out.reason) == (True, pb.GAME_END_REASON_TIMEOUT)
    assert not (await an.expect(pb.GameOver)).i_won


@pytest.mark.rig(grace_ms=10_000)
async def test_at_one_instant_grace_windows_end_in_seat_order(rig, autojump_clock):
    stays, *leave = sorted(await rig.table(3), key=seat)
    for player in reversed(leave):
        rig.wire(player).cut()

    fallen = [(await stays.skip_to(pb.PlayerEliminated)).player_id for _ in leave]

    assert fallen == ["p2", "p3"]
    assert rig.wire(leave[0]).broke_at_ms == rig.wire(leave[1]).broke_at_ms


async def test_a_lobby_closes_ten_minutes_after_its_last_word_of_chat(rig, autojump_clock):
    an, binh = await rig.lobby()
    await trio.sleep(599)
    await an.send_chat("còn ai không")
    said = await binh.expect(pb.ChatMessage)

    assert await error(binh) == "room_idle_closed"
    assert rig.now() == said.sent_unix_ms + 600_000
    await binh.join_room(binh.room.room_code)
    assert await error(binh) == "room_not_found"


@pytest.mark.parametrize("level", pb.Difficulty.values()[1:])
async def test_a_bot_answers_after_a_pause(rig, autojump_clock, level):
    an = await rig.player()
    await an.start_bot_game(level)
    await an.expect(pb.GameStarted)
    await an.submit_word(rig.answers(an)[0])
    await an.expect(pb.TurnUpdate)
    asked = rig.now()

    assert (await an.expect(pb.TurnUpdate)).played.player_id == "bot"
    assert 400 <= rig.now() - asked <= 1500


@pytest.mark.rig(turn_limit_ms=100)
async def test_a_bot_beats_a_clock_that_is_shorter_than_its_pause(rig, autojump_clock):
    an = await rig.player()
    await an.start_bot_game()
    await an.expect(pb.GameStarted)
    await an.submit_word(rig.answers(an)[0])
    deadline = (await an.expect(pb.TurnUpdate)).deadline_unix_ms

    assert (await an.expect(pb.TurnUpdate)).played.player_id == "bot"
    assert rig.now() < deadline


@pytest.mark.unrefereed
async def test_a_bot_does_not_lose_to_a_stalled_server(rig, autojump_clock):
    an = await rig.player()
    await an.start_bot_game()
    await an.expect(pb.GameStarted)
    await an.submit_word(rig.answers(an)[0])
    await an.expect(pb.TurnUpdate)
    autojump_clock.jump(TURN_MS / 1000 + 5)

    update = await an.expect(pb.TurnUpdate)

    assert update.played.player_id == "bot"
    assert update.deadline_unix_ms > rig.now() + TURN_MS - 6000


@pytest.mark.rig(grace_ms=100, words=Words.every_pair())
async def test_a_bots_thinking_ends_with_its_game(rig, autojump_clock):
    an = await rig.player()
    await an.start_bot_game()
    await an.expect(pb.GameStarted)
    await an.submit_word(rig.answers(an)[0])
    await an.expect(pb.TurnUpdate)
    rig.wire(an).cut()

    await trio.sleep(0.2)

    await rig.host.check_empty()
