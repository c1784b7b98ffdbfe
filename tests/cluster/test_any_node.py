"""With no fault, it does not matter which node has a player's socket."""

import pytest
import trio
from trio_websocket import ConnectionRejected

from noitu_trio.storage import orders
from noitu_trio.wire import game_pb2 as pb
from tests.stories.acts import error, play, resume


async def test_a_table_on_three_nodes_plays_one_game(cluster, autojump_clock):
    players = await cluster.table(3)
    for _ in range(6):
        await play(cluster, players)

    assert len({cluster.node_of(player) for player in players}) == 3
    assert len({tuple(cluster.chain(player)) for player in players}) == 1
    assert sum(len(node.hub.rooms) for node in cluster.nodes) == 1


async def test_a_token_resumes_on_any_node(cluster, autojump_clock):
    an, binh = await cluster.table()
    await play(cluster, [an, binh])
    for _ in cluster.nodes:
        an, old = await resume(cluster, an), an

        assert cluster.chain(an) == cluster.chain(binh)
        assert [message async for message in old] == []
        assert old.close_code == 1000


async def test_house_rules_cross_nodes(cluster, autojump_clock):
    an, _ = await cluster.lobby()
    an = await resume(cluster, an)

    await an.request(pb.SetRoomOptions(public=True, lives=2))

    options = (await an.expect(pb.RoomState)).options
    assert (options.public, options.lives) == (True, 2)


async def test_a_watcher_who_takes_a_seat_hears_the_room_once(cluster, autojump_clock):
    an, _ = await cluster.lobby()
    watcher = await cluster.player()
    await watcher.request(pb.WatchRoom(room_code=an.room.room_code))
    await watcher.expect(pb.RoomState)

    await watcher.join_room(an.room.room_code)

    await watcher.expect(pb.ChatHistory)
    assert (await watcher.expect(pb.RoomState)).watchers == 0


async def test_a_quick_match_is_made_before_the_next_request_is_served(cluster, autojump_clock):
    an, binh = await cluster.player(), await cluster.player()
    await an.quick_match()
    await an.expect(pb.QuickMatchStatus)

    await binh.quick_match()
    await binh.create_room()

    await binh.skip_to(pb.GameStarted)
    assert await error(binh) == "already_in_a_game"


@pytest.mark.unrefereed  # Its cap on rooms is for the whole server.
@pytest.mark.rig(max_rooms=1)
async def test_an_invitation_crosses_nodes_whatever_the_state_of_the_halls(cluster, autojump_clock):
    filler = await cluster.player()  # So that neither is on the node that keeps the hall.
    await filler.create_room()
    an, binh = await cluster.player(extended=True), await cluster.player(extended=True)
    await binh.request(pb.SetListed(listed=True))
    await an.request(pb.Invite(id=(await binh.expect(pb.Listing)).id))

    sender = (await binh.expect(pb.Invitation)).other.id
    await binh.request(pb.AnswerInvitation(id=sender, accept=True))

    rooms = [await each.skip_to(pb.RoomState) for each in (an, binh)]
    assert rooms[0].room_code == rooms[1].room_code


@pytest.mark.rig(max_connections_per_ip=3)
async def test_an_address_has_one_limit_over_all_nodes(cluster, autojump_clock):
    for _ in cluster.nodes:
        await cluster.connect(address="192.0.2.1")
    await trio.sleep(0.01)

    with pytest.raises(ConnectionRejected):
        async with cluster.connection("", address="192.0.2.1"):
            pass


async def test_deadlines_go_by_the_clock_of_the_store(cluster, autojump_clock):
    for _ in cluster.nodes:
        player = await cluster.player()
        await player.ping()

        assert (await player.expect(pb.Pong)).server_time_ms == cluster.now()


async def test_an_operator_closes_a_room_on_whichever_node(cluster, autojump_clock):
    players = await cluster.table(3)

    await cluster.nodes[2].order(orders.CLOSE_ROOM, players[0].room.room_code)

    assert [await error(player) for player in players] == ["room_closed"] * 3


async def test_the_hall_knows_that_an_inviters_game_has_begun(cluster, autojump_clock):
    an, binh = await cluster.lobby()
    chi = await cluster.player(extended=True)
    await chi.request(pb.SetListed(listed=True))
    await an.request(pb.Invite(id=(await chi.expect(pb.Listing)).id))
    sender = (await chi.expect(pb.Invitation)).other.id
    await binh.set_ready()
    await an.skip_to(pb.RoomState)
    await an.start_game()
    await an.skip_to(pb.GameStarted)
    await trio.sleep(0.01)

    await chi.request(pb.AnswerInvitation(id=sender, accept=True))

    assert (await chi.expect(pb.Invitation)).state == pb.INVITATION_STATE_WITHDRAWN
