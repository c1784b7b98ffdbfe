"""The hall, and invitations."""

import pytest
import trio

from noitu_trio.wire import game_pb2 as pb
from tests.stories.acts import arriving_at, error, hears_nothing


async def listed(rig, name):
    player = await rig.player(name, extended=True)
    await player.request(pb.SetListed(listed=True))
    return player, (await player.expect(pb.Listing)).id


async def state(player):
    invitation = await player.skip_to(pb.Invitation)
    return pb.InvitationState.Name(invitation.state).removeprefix("INVITATION_STATE_").lower()


async def test_rooms_are_private_and_players_unlisted_until_they_choose(rig, autojump_clock):
    reader, (owner, _) = await rig.player(), await rig.lobby()
    await reader.request(pb.WatchHall())
    assert await reader.expect(pb.Hall) == pb.Hall(pages=1)

    await owner.request(pb.SetRoomOptions(public=True))
    await listed(rig, "Chi")

    hall = await reader.expect(pb.Hall)
    assert [room.room_code for room in hall.rooms] == [owner.room.room_code]
    assert [player.name for player in hall.players] == ["Chi"]
    await hears_nothing(reader, 5)


@pytest.mark.unrefereed
async def test_it_is_paged_and_however_busy_sends_one_page_a_second(rig, autojump_clock):
    reader = await rig.player()
    await reader.request(pb.WatchHall(page=2))
    began = rig.now()
    for number in range(50):
        await listed(rig, f"Số {number}")
        await trio.sleep(0.1)

    pages = []
    with trio.move_on_after(2):
        async for hall in reader:
            pages.append(hall)  # noqa: PERF401 (the wait is cut short)

    assert len(pages) <= 2 + (rig.now() - 2000 - began) // 1000
    assert (pages[-1].page, pages[-1].pages) == (2, 3)
    assert [each.name for each in pages[-1].players] == [f"Số {n}" for n in range(40, 50)]


async def test_two_who_invite_each_other_get_one_room(rig, autojump_clock):
    (an, an_id), (binh, binh_id) = await listed(rig, "An"), await listed(rig, "Bình")

    await an.request(pb.Invite(id=binh_id))
    await binh.request(pb.Invite(id=an_id))

    rooms = [await each.skip_to(pb.RoomState) for each in (an, binh)]
    assert [len(room.players) for room in rooms] == [2, 2]
    assert len(rig.host.server.hub.rooms) == 1


@pytest.mark.parametrize(("late_ms", "expected"), [(-1, "accepted"), (0, "lapsed")])
async def test_an_invitation_lasts_30_s(rig, autojump_clock, late_ms, expected):
    (owner, _), (chi, chi_id) = await rig.lobby(), await listed(rig, "Chi")
    await owner.request(pb.Invite(id=chi_id))
    invitation = await chi.expect(pb.Invitation)
    assert invitation.expires_unix_ms == rig.now() + 30_000

    await arriving_at(rig, chi, invitation.expires_unix_ms + late_ms)
    await chi.request(pb.AnswerInvitation(id=invitation.other.id, accept=True))

    assert await state(chi) == expected
    if expected == "accepted":
        assert (await chi.skip_to(pb.RoomState)).room_code == owner.room.room_code
    else:
        assert await error(chi) == "no_invitation"


async def test_a_blocked_sender_is_declined_unseen_and_soon_limited(rig, autojump_clock):
    (an, an_id), (binh, binh_id) = await listed(rig, "An"), await listed(rig, "Bình")
    await binh.request(pb.BlockPlayers(ids=[an_id]))
    await trio.sleep(1)

    for _ in range(6):
        await an.request(pb.Invite(id=binh_id))

    assert [await state(an) for _ in range(5)] == ["declined"] * 5
    assert await error(an) == "too_many_invitations"
    await hears_nothing(binh)
