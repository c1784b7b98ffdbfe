"""House rules, and a game on one device."""

import pytest
import trio

from noitu_trio.simulation.words import Words
from noitu_trio.wire import game_pb2 as pb
from tests.stories.acts import error, play, restart, resume

FORK = Words(["ba an", "an ba", "an cá", "an la ba", "ba dê", "dê an"])


@pytest.mark.parametrize(
    "options", [{"turn_limit_ms": 4999}, {"turn_limit_ms": 120_001}, {"lives": 0}, {"lives": 4}]
)
async def test_an_option_out_of_range_changes_nothing(rig, autojump_clock, options):
    an, binh = await rig.lobby()
    await an.request(pb.SetRoomOptions(public=True, **options))
    await binh.set_ready()

    assert await error(an) == "option_out_of_range"
    assert not (await an.expect(pb.RoomState)).options.public


async def test_only_a_change_of_the_rules_clears_the_ready_flags(rig, autojump_clock):
    an, binh = await rig.lobby()
    await binh.set_ready()
    await an.expect(pb.RoomState)

    await an.request(pb.SetRoomOptions(public=True, lives=1))
    assert (await an.expect(pb.RoomState)).can_start
    await an.request(pb.SetRoomOptions(lives=2))
    assert not (await an.expect(pb.RoomState)).can_start


async def test_options_outlive_a_restart(rig, autojump_clock):
    an, _ = await rig.lobby(2, pb.SetRoomOptions(public=True, turn_limit_ms=5000, lives=3))
    await restart(rig)

    assert (await resume(rig, an)).room.options == an.room.options


@pytest.mark.rig(words=FORK)
@pytest.mark.parametrize(
    ("rule", "word", "reason"),
    [
        ("two_syllables_only", "an la ba", pb.REJECT_REASON_TOO_MANY_SYLLABLES),
        ("no_killing_words", "an cá", pb.REJECT_REASON_KILLING_WORD),
    ],
)
async def test_a_word_that_a_house_rule_forbids_is_refused(rig, autojump_clock, rule, word, reason):
    players = await rig.table(2, pb.SetRoomOptions(**{rule: True}))
    while players[0].turn.current_syllable != "an":
        await play(rig, players)
    actor = next(player for player in players if player.turn.my_turn)

    await actor.submit_word(word)

    assert (await actor.expect(pb.MoveRejected)).reason == reason


async def test_a_life_that_is_not_the_last_costs_only_the_turn(rig, autojump_clock):
    an, binh = await rig.table(2, pb.SetRoomOptions(lives=2))
    old = await resume(rig, binh)

    update = await old.expect(pb.TurnUpdate)

    assert (update.my_turn, update.HasField("played"), update.chain_length) == (True, False, 1)
    assert update.current_syllable == update.fresh_start.opening_word.split()[-1]
    assert [row.lives for row in update.players] == [1, 2]
    await old.submit_word(rig.answers(old)[0])
    assert (await old.skip_to(pb.PlayerEliminated)).name == an.turn.players[0].name


async def one_device(rig, **rules):
    phone = await rig.player(extended=True)
    names = ["An", "Bình", "An"]
    await phone.request(pb.StartDeviceGame(names=names, pin="2468", rules=pb.HouseRules(**rules)))
    await phone.expect(pb.GameStarted)
    return phone


async def test_one_device_plays_every_seat_and_resumes(rig, autojump_clock):
    phone = await one_device(rig)
    for _ in range(4):
        await play(rig, [phone])
    await restart(rig)

    back = await rig.player(token=phone.token)

    started = await back.expect(pb.GameStarted)
    assert [row.name for row in started.players] == ["An", "Bình", "An 2"]
    assert (started.turn_player_id, started.my_turn, started.one_device) == ("p2", True, True)


async def test_on_one_device_the_next_player_is_shown_no_answers(rig, autojump_clock):
    phone = await one_device(rig)

    first, last = [await phone.skip_to(pb.PlayerEliminated) for _ in range(2)]

    assert (len(first.suggestions), len(last.suggestions)) == (0, 3)


async def test_the_host_skips_removes_and_ends(rig, autojump_clock):
    phone = await one_device(rig)

    await phone.request(pb.HostAction(pin="2468", skip_turn=1))
    assert (await phone.expect(pb.TurnUpdate)).turn_player_id == "p2"
    await phone.request(pb.HostAction(pin="2468", remove_player="p3"))
    assert (await phone.expect(pb.PlayerEliminated)).reason == pb.GAME_END_REASON_REMOVED
    await phone.request(pb.HostAction(pin="2468", end_game=True))
    assert (await phone.skip_to(pb.GameOver)).reason == pb.GAME_END_REASON_STOPPED


async def test_five_wrong_pins_lock_it_for_a_minute_even_across_a_restart(rig, autojump_clock):
    phone = await one_device(rig, turn_limit_ms=120_000)
    for _ in range(5):
        await phone.request(pb.HostAction(pin="1111", end_game=True))
        assert await error(phone) == "wrong_pin"
    [log] = await rig.host.server.hub.backend.logs([1])
    assert b'"2468"' not in b"".join(log)
    await restart(rig)
    back = await rig.player(token=phone.token)
    await back.expect(pb.GameStarted)

    await back.request(pb.HostAction(pin="2468", end_game=True))
    assert await error(back) == "pin_locked"
    await trio.sleep(60)
    await back.request(pb.HostAction(pin="2468", end_game=True))
    await back.expect(pb.GameOver)


@pytest.mark.rig(words=FORK)
async def test_no_word_is_suggested_that_the_rules_would_refuse(rig, autojump_clock):
    players = await rig.table(2, pb.SetRoomOptions(no_killing_words=True))
    while players[0].turn.current_syllable != "an":
        await play(rig, players)
    actor = next(player for player in players if player.turn.my_turn)

    await actor.submit_word("an ca")

    assert (await actor.expect(pb.MoveRejected)).suggestion == ""
    assert "an cá" not in (await actor.expect(pb.PlayerEliminated)).suggestions
