"""The commands beside a server that people are playing on."""

import json
from functools import partial

import trio

from noitu_trio.client import connect
from noitu_trio.wire import game_pb2 as pb
from tests.launch import PATIENCE_SECONDS, launch
from tests.operating.crowd import Crowd, in_thread, unstored, write_words
from tests.operating.stores import commit, days_ago, keeping


async def test_games_are_read_and_pruned_while_play_goes_on(tmp_path):
    old = [change for number in range(500) for change in keeping(f"old{number}", days_ago(2))]
    await trio.to_thread.run_sync(commit, tmp_path, *old)
    words, crowd = write_words(tmp_path), Crowd(pairs=4)
    games = partial(in_thread, "games", cwd=tmp_path, dictionary=words)
    with launch(tmp_path, dictionary=words) as server:
        async with crowd.playing(server):
            await crowd.until(lambda: len(crowd.players[0].chains) > 1)
            assert server.get("/api/games/old0").status == 200

            assert "500 deleted" in await games("prune", "--older-than", "1d")
            newest = (await games("list")).splitlines()[1].split()[0]
            shown = await games("show", newest)
            exported = json.loads(await games("export"))["games"]

            assert server.get("/api/games/old0").status == 404
            assert newest in [game["result"]["id"] for game in exported]
            for step in json.loads(server.get(f"/api/games/{newest}").body)["steps"]:
                assert step.get("word", "") in shown
            assert "The dictionary has changed" not in shown
            await crowd.finish()

    assert unstored(crowd.heard(), await games("export")) == set()


async def test_a_closed_rooms_players_are_told_and_others_play_on(tmp_path):
    crowd = Crowd(pairs=1)
    with launch(tmp_path, dictionary=write_words(tmp_path)) as server:
        async with crowd.playing(server), connect(server.url) as an:
            await an.hello("An")
            await an.create_room()
            code = (await an.skip_to(pb.RoomState)).room_code
            assert code in await in_thread("rooms", "list", cwd=tmp_path)

            await in_thread("rooms", "close", code, cwd=tmp_path)

            await an.join_room(code)
            with trio.fail_after(PATIENCE_SECONDS):
                said = [(await an.skip_to(pb.ServerError)).code for _ in range(2)]
            assert said == ["room_closed", "room_not_found"]
            await crowd.play(words=2)
            listed = await in_thread("rooms", "list", cwd=tmp_path)
            assert (code in listed, crowd.players[0].code in listed) == (False, True)


async def test_a_removed_profile_leaves_its_connection_and_its_seat(tmp_path):
    with launch(tmp_path, dictionary=write_words(tmp_path)) as server:
        async with connect(server.url) as rude:
            await rude.hello(extended=True)
            await rude.request(pb.SaveProfile(name="Rude"))
            await rude.create_room()
            await rude.skip_to(pb.RoomState)
            *_, profile_id, name = (await in_thread("rooms", "list", cwd=tmp_path)).split()
            assert name == "Rude"

            await in_thread("profiles", "remove", profile_id, cwd=tmp_path)

            with trio.fail_after(PATIENCE_SECONDS):
                assert await rude.skip_to(pb.ProfileState) == pb.ProfileState()
                [seat] = (await rude.skip_to(pb.RoomState)).players
            assert (seat.name == "Rude", seat.HasField("look")) == (False, False)
            assert "Rude" not in await in_thread("rooms", "list", cwd=tmp_path)
