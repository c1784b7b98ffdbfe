"""Profiles."""

import trio

from noitu_trio.storage import games
from noitu_trio.wire import game_pb2 as pb
from tests.stories.acts import error, play, restart


async def with_profile(rig, name="Chị Hằng"):
    player = await rig.player()
    await player.request(pb.SaveProfile(name=name, colour=3, avatar=7))
    return player, await player.expect(pb.ProfileState)


async def lose_to_the_bot(rig, player):
    await player.start_bot_game(pb.DIFFICULTY_HARD)
    await player.expect(pb.GameStarted)
    await play(rig, [player])
    return await player.skip_to(pb.GameOver)


async def test_its_key_brings_its_record_to_another_device_after_a_restart(rig, autojump_clock):
    an, profile = await with_profile(rig)
    over = await lose_to_the_bot(rig, an)
    await restart(rig)

    other = await rig.player()
    await other.request(pb.UseProfile(key=profile.key))
    await other.request(pb.GetHistory())

    assert await other.expect(pb.ProfileState) == pb.ProfileState(
        name="Chị Hằng", look=profile.look
    )
    history = await other.expect(pb.History)
    assert list(history.records) == [pb.BotRecord(difficulty=pb.DIFFICULTY_HARD, losses=1)]
    assert [game.replay_id for game in history.games] == [over.replay_id]


async def test_its_public_id_opens_nothing(rig, autojump_clock):
    _, profile = await with_profile(rig)
    other = await rig.player()

    await other.request(pb.UseProfile(key=profile.look.profile_id))
    await other.request(pb.GetHistory())

    assert [await error(other), await error(other)] == ["unknown_profile", "no_profile"]


async def test_it_shows_in_the_lobby_the_game_and_the_chat(rig, autojump_clock):
    an, binh = await rig.lobby()
    await binh.request(pb.SaveProfile(name="An", colour=1, avatar=2))
    look = (await binh.expect(pb.ProfileState)).look
    await binh.send_chat("chào")
    await binh.set_ready()
    await trio.sleep(1)
    await an.start_game()

    seat = (await an.expect(pb.RoomState)).players[1]
    assert (seat.name, seat.look) == ("An 2", look)
    assert (await an.expect(pb.ChatMessage)).look == look
    assert look in [row.look for row in (await an.skip_to(pb.GameStarted)).players]


async def test_deleting_it_leaves_its_name_and_key_nowhere_in_the_store(rig, autojump_clock):
    an, profile = await with_profile(rig)
    over = await lose_to_the_bot(rig, an)

    await an.request(pb.DeleteProfile())

    assert await an.expect(pb.ProfileState) == pb.ProfileState()
    await restart(rig, "stop")
    began, *_ = await games.find(rig.host.server.hub.backend, over.replay_id)
    assert [(each.name, each.look) for each in began.entrants] == [("", None), ("Máy", None)]
    stored = b"".join(path.read_bytes() for path in rig.host.settings.data_dir.iterdir())
    assert "Chị Hằng".encode() not in stored
    assert profile.key.encode() not in stored


async def test_one_deleted_during_a_game_is_credited_with_nothing(rig, autojump_clock):
    an, _ = await with_profile(rig)
    await an.start_bot_game()
    await an.expect(pb.GameStarted)
    await play(rig, [an])

    await an.request(pb.DeleteProfile())
    await an.skip_to(pb.GameOver)
    await trio.sleep(1)

    assert await rig.host.server.hub.backend.shelves() == [games.GAMES]
