"""Nodes and their store fail, and games go on."""

import pytest
import trio

from noitu_trio.simulation import open_cluster_rig
from noitu_trio.simulation.nodes.store import Connection
from noitu_trio.simulation.words import Words
from noitu_trio.storage.backend import StoreError
from noitu_trio.wire import game_pb2 as pb
from tests.stories.acts import GRACE_MS, TURN_MS, closed, error, hears_nothing, play, resume

TAKEOVER_S = 5


async def game_away_from_its_room(cluster, options=None):
    """Return two players, in turn order and two words in, whose room runs on the first node."""
    players = await cluster.table(2, options)
    for place, player in enumerate(players):
        cluster.node = 1 + place
        players[place] = await resume(cluster, player, extended=options is not None)
    cluster.node = None
    for _ in range(2):
        await play(cluster, players)
    assert cluster.nodes[0].hub.rooms
    return players


async def told_again(cluster, players):
    """Read until each has been told the position, and the table is whole."""
    chain = cluster.chain(players[0])
    for player in players:
        await player.skip_to(pb.GameStarted)
        while not all(row.connected for row in (await player.skip_to(pb.RoomState)).players):
            pass
        assert cluster.chain(player) == chain
        assert player.turn.deadline_unix_ms == pytest.approx(cluster.now() + TURN_MS, abs=500)


async def test_a_killed_nodes_room_goes_on_within_five_seconds(cluster, autojump_clock):
    players = await game_away_from_its_room(cluster)

    await cluster.nodes[0].crash()

    with trio.fail_after(TAKEOVER_S):
        await told_again(cluster, players)
    await play(cluster, players)


async def test_a_node_that_thaws_announces_nothing_stale(cluster, autojump_clock):
    players = await game_away_from_its_room(cluster)
    cluster.node = 0
    watcher = await cluster.player()
    await watcher.request(pb.WatchRoom(room_code=players[0].room.room_code))
    await watcher.skip_to(pb.TurnUpdate)

    async with cluster.nodes[0].frozen():
        with trio.fail_after(TAKEOVER_S):
            await told_again(cluster, players)
        await trio.sleep(TURN_MS / 1000 - 1)  # The turn that it last knew of has run out.
        await play(cluster, players)

    heard = []
    with trio.move_on_after(TAKEOVER_S):
        while True:
            heard.append(type(await watcher.receive()))
    assert not {pb.PlayerEliminated, pb.GameOver} & {*heard}
    assert cluster.chain(watcher) == cluster.chain(players[0])


async def test_a_rolling_deploy_ends_no_game(cluster, autojump_clock):
    players = await cluster.table()
    for node in cluster.nodes:
        began = trio.current_time()
        await node.stop()
        players = [await resume(cluster, player) for player in players]
        assert trio.current_time() - began < 3  # No lease had to run out.
        await node.start(Words([*node.words.all, "an mới"]))
        await play(cluster, players)

    assert len(cluster.chain(players[0])) == 4


async def test_losing_the_store_costs_nobody_a_turn_or_a_seat(cluster, autojump_clock):
    players = await game_away_from_its_room(cluster)

    async with cluster.store.down():
        await trio.sleep(2 * max(TURN_MS, GRACE_MS) / 1000)
        assert all(node.hub.writer.failure for node in cluster.nodes)
        await players[0].submit_word(cluster.answers(players[0])[0])
        assert await error(players[0]) == "busy"

    await told_again(cluster, players)
    await play(cluster, players)
    assert not any(node.hub.writer.failure for node in cluster.nodes)


async def test_nobody_hears_a_word_until_the_store_has_it(cluster, autojump_clock):
    cluster.node = 0
    an, binh = await cluster.table()

    async with cluster.nodes[0].cut_off():
        await an.submit_word(cluster.answers(an)[0])
        await hears_nothing(binh, 0.4)

    assert (await binh.expect(pb.TurnUpdate)).HasField("played")


async def test_a_node_cut_off_sends_away_a_client_that_will_come_back(cluster, autojump_clock):
    an, binh = await game_away_from_its_room(cluster, pb.SetRoomOptions())

    async with cluster.node_of(an).cut_off():
        with trio.fail_after(TAKEOVER_S):
            assert (await error(an), await closed(an)) == ("busy", 1011)
        cluster.node = 0
        await play(cluster, [await resume(cluster, an), binh])


async def test_a_room_whose_journal_comes_back_short_ends_with_no_result(cluster, autojump_clock):
    players, bystanders = await game_away_from_its_room(cluster), await cluster.table()

    async with cluster.store.forgetting():
        await play(cluster, players)

    assert [await error(player) for player in players] == ["room_closed"] * 2
    await told_again(cluster, bystanders)


async def test_the_hall_outlives_the_node_that_kept_it(cluster, autojump_clock):
    cluster.node = 1
    an, reader = await cluster.player("An"), await cluster.player()
    await an.request(pb.SetListed(listed=True))
    await an.quick_match()
    await an.skip_to(pb.QuickMatchStatus)

    await cluster.nodes[0].crash()
    await trio.sleep(TAKEOVER_S)

    await reader.request(pb.WatchHall())
    assert [each.name for each in (await reader.expect(pb.Hall)).players] == ["An"]
    await reader.quick_match()
    await an.skip_to(pb.GameStarted)


async def test_a_move_between_rooms_as_the_store_fails_leaves_one_seat(cluster, autojump_clock):
    an, binh = await cluster.player(), await cluster.player()
    for player in (an, binh):
        await player.create_room()
        await player.skip_to(pb.RoomState)

    async with cluster.node_of(binh).cut_off():
        await an.join_room(binh.room.room_code)
        await trio.sleep(0.1)
        async with cluster.store.down():
            await trio.sleep(0.1)

    await trio.sleep(1 + GRACE_MS / 1000)
    seats = [
        seat for node in cluster.nodes for room in node.hub.rooms.values() for seat in room.players
    ]
    assert (len(seats), an.close_code) == (2, None)


@pytest.mark.parametrize("asking", [pb.SendChat(text="chào"), pb.WatchHall()], ids=type)
async def test_a_stopping_node_waits_for_no_answer_from_another(cluster, autojump_clock, asking):
    an, _ = await game_away_from_its_room(cluster)

    async with cluster.nodes[0].frozen(), trio.open_nursery() as nursery:
        await an.request(asking)
        await trio.sleep(0.1)
        nursery.start_soon(cluster.node_of(an).stop)
        with trio.fail_after(0.1):
            assert (await error(an), await closed(an)) == ("server_restarting", 1001)


async def test_a_node_whose_first_term_fails_does_not_start(autojump_clock, monkeypatch, logs):
    async def refuse(*_):
        raise StoreError("no mail")

    monkeypatch.setattr(Connection, "receive", refuse)
    with pytest.RaisesGroup(StoreError, flatten_subgroups=True, allow_unwrapped=True):
        with trio.fail_after(TAKEOVER_S):
            async with open_cluster_rig():
                pass


async def test_a_store_that_takes_no_writes_is_tried_four_times_a_second(
    cluster, autojump_clock, monkeypatch
):
    tries = []

    async def refuse(*_):
        tries.append(cluster.now())
        assert len(tries) < 100
        raise StoreError("out of memory")

    with monkeypatch.context() as patch:
        patch.setattr(Connection, "report", refuse)
        await trio.sleep(2)

    assert 0 < len(tries) <= 3 * 9


async def test_nobody_joins_a_store_that_came_back_unsafe(cluster, autojump_clock):
    players = await game_away_from_its_room(cluster)

    async with cluster.store.down():
        cluster.store.unsafe = True
    await hears_nothing(players[0], TAKEOVER_S)

    assert all("may evict keys" in node.hub.writer.failure for node in cluster.nodes)
    cluster.store.unsafe = False
    await told_again(cluster, players)


async def test_a_quick_match_with_the_store_away_is_refused(cluster, autojump_clock):
    an = await cluster.player()

    async with cluster.store.down():
        await trio.sleep(1)
        await an.quick_match()
        assert await error(an) == "busy"


async def test_nothing_is_served_behind_a_hello_that_times_out(cluster, autojump_clock):
    cluster.node = 1
    late = await cluster.connect()
    async with cluster.nodes[0].frozen():
        await late.send(pb.ClientMessage(hello=pb.Hello(protocol_version=2, resume_token="old")))
        await late.create_room()
        await trio.sleep(0.1)
        async with cluster.nodes[1].frozen():
            await trio.sleep(15)

        assert await closed(late) == 1011
    await trio.sleep(TAKEOVER_S)
    assert not await Connection(cluster.store).rooms()
