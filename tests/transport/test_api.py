"""Replays and reviews over HTTP."""

import json

import pytest
import trio

from noitu_trio.bots import Mind
from noitu_trio.simulation import Weather
from noitu_trio.wire import game_pb2 as pb
from tests.stories.acts import play

pytestmark = pytest.mark.unrefereed


async def get(rig, path, address="10.7.7.7"):
    wire = rig.network.dial("browser", address, Weather())
    await wire.send_all(b"GET %s HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n" % path.encode())
    head, _, body = b"".join([data async for data in wire]).partition(b"\r\n\r\n")
    await wire.aclose()
    return int(head.split()[1]), body


async def finished_game(rig):
    players = await rig.table()
    await players[0].send_chat("riêng tư")
    await trio.sleep(2)
    await play(rig, players)
    await players[1].resign()
    return players[0], f"/api/games/{(await players[0].skip_to(pb.GameOver)).replay_id}"


async def test_a_replay_has_the_words_and_nothing_private(rig, autojump_clock):
    an, path = await finished_game(rig)

    status, body = await get(rig, path)

    game = json.loads(body)
    assert status == 200
    assert [step["kind"] for step in game["steps"]] == ["opening", "word", "out"]
    assert [step["word"] for step in game["steps"][:2]] == rig.chain(an)
    assert (game["steps"][1]["took_ms"], game["reason"]) == (2000, "resigned")
    for secret in (an.token, an.room.room_code, "riêng tư"):
        assert secret not in body.decode()


async def test_a_running_game_has_no_replay_and_no_review(rig, autojump_clock):
    await play(rig, await rig.table())
    path = f"/api/games/{rig.host.draws.games[0].game_id}"

    assert [(await get(rig, each))[0] for each in (path, f"{path}/review")] == [404, 404]


async def test_a_review_is_worked_out_once(rig, autojump_clock, monkeypatch):
    an, path = await finished_game(rig)
    first = await get(rig, f"{path}/review")
    monkeypatch.delattr(Mind, "review")

    assert await get(rig, f"{path}/review") == first
    assert set(json.loads(first[1])["answers"]) <= set(rig.answers(an))


async def test_an_address_that_asks_too_often_waits_alone(rig, autojump_clock):
    _, path = await finished_game(rig)

    statuses = [(await get(rig, path))[0] for _ in range(101)]

    assert statuses == [200] * 100 + [429]
    assert (await get(rig, path, "10.8.8.8"))[0] == 200
