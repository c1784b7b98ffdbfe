"""The real process, killed under play."""

import json
import random

import trio

from tests.launch import launch
from tests.operating.crowd import Crowd, in_thread, unstored, write_words

KILLS = 20
TURN_SECONDS = GRACE_SECONDS = 6


async def test_twenty_kills_lose_no_heard_word_and_cost_nobody_a_turn(tmp_path):
    settings = {
        "dictionary": write_words(tmp_path),
        "turn_limit": TURN_SECONDS,
        "grace": GRACE_SECONDS,
    }
    crowd = Crowd(pairs=12, against_bots=2)
    for kill in range(KILLS):
        with launch(tmp_path, **settings) as server:
            async with crowd.playing(server):
                await crowd.play(words=random.randint(5, 40))
                server.process.kill()
                server.process.wait()
        if kill == KILLS // 2:
            assert any(player.in_game for player in crowd.players)
            await trio.sleep(TURN_SECONDS + 0.5)  # A process has no mock clock.
    with launch(tmp_path, **settings) as server:
        async with crowd.playing(server):
            await crowd.finish()

    export = await in_thread("games", "export", cwd=tmp_path)

    assert len(crowd.heard()) > 5 * KILLS
    assert unstored(crowd.heard(), export) == set()
    assert {game["result"]["reason"] for game in json.loads(export)["games"]} == {"resigned"}
