"""How long a move between people waits while master games and reviews keep a real server busy."""

import argparse
import random
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

import attrs
import trio

from noitu_trio.bots import Level, Mind, finish
from noitu_trio.client import connect
from noitu_trio.lexicon import load_lexicon
from noitu_trio.lexicon.spelling import word_key
from noitu_trio.wire import game_pb2 as pb
from tests.launch import launch

# How many master games run, and the mean seconds that their players take over a word.
LOADS = ((0, 0), (200, 4), (200, 0), (500, 0))
WARM_UP_SECONDS = 8
PEOPLES_PAUSE_SECONDS = 0.11  # As quick as the limit on actions allows.
MAX_CHALLENGER_WORDS = 25


@attrs.define
class Tally:
    waits_ms: list = attrs.Factory(list)
    bot_replies_ms: list = attrs.Factory(list)
    reviews_ms: list = attrs.Factory(list)


def ms_since(started):
    return (time.perf_counter() - started) * 1e3


def address(number):
    """The benchmark stands in for a proxy, so that each player has limits of their own."""
    return {"x-forwarded-for": f"10.0.{number // 256}.{number % 256}"}


async def challenge(client, mind, rng, pause_seconds, tally):
    """Play one game with master's first thoughts, which keep it searching. Return its replay id."""
    await client.start_bot_game(pb.DIFFICULTY_MASTER)
    key = word_key((await client.expect(pb.GameStarted)).opening_word)
    used = {key}
    for _ in range(rng.randint(3, MAX_CHALLENGER_WORDS)):
        await trio.sleep(rng.uniform(0, 2 * pause_seconds))
        if not (word := next(mind.think(Level.MASTER, mind.lexicon.find(key).last, used, rng))):
            break
        await client.submit_word(word.spelling)
        await client.expect(pb.TurnUpdate)
        started, reply = time.perf_counter(), await client.receive()
        tally.bot_replies_ms.append(ms_since(started))
        if not isinstance(reply, pb.TurnUpdate):
            over = await client.skip_to(pb.GameOver)
            assert over.reason != pb.GAME_END_REASON_TIMEOUT, "master missed its deadline"
            return over.replay_id
        key = word_key(reply.played.word)
        used |= {word.key, key}
    await client.resign()
    return (await client.skip_to(pb.GameOver)).replay_id


async def challenger(server, number, play, finished):
    rng = random.Random(number)
    await trio.sleep(rng.uniform(0, WARM_UP_SECONDS / 2))
    async with connect(server.url, headers=address(number)) as client:
        await client.hello()
        while True:
            may_start_again = trio.current_time() + 5
            finished.append((number, await play(client, rng=rng)))
            await trio.sleep_until(may_start_again)


async def reviewer(server, finished, tally):
    """Ask for the review of one game after another, each for the first time."""
    while True:
        if not finished:
            await trio.sleep(0.05)
            continue
        number, replay_id = finished.pop()
        ask = partial(server.get, f"/api/games/{replay_id}/review", **address(number))
        started, response = time.perf_counter(), await trio.to_thread.run_sync(ask)
        assert response.status == 200, response.status
        tally.reviews_ms.append(ms_since(started))


async def people(server, lexicon, seconds, tally):
    """Time each word from its sender to the other player."""
    async with connect(server.url) as an, connect(server.url) as binh:
        for client in (an, binh):
            await client.hello()
            await client.quick_match()
        started, _ = [await client.skip_to(pb.GameStarted) for client in (an, binh)]
        word = lexicon.find(word_key(started.opening_word))
        used, until = {word.key}, trio.current_time() + seconds
        while trio.current_time() < until:
            mover, other = (an, binh) if an.turn.my_turn else (binh, an)
            word = max(lexicon.offers(word.last, used), key=lambda w: len(lexicon.answers(w.last)))
            used.add(word.key)
            sent = time.perf_counter()
            await mover.submit_word(word.spelling)
            await other.expect(pb.TurnUpdate)
            tally.waits_ms.append(ms_since(sent))
            await mover.expect(pb.TurnUpdate)
            await trio.sleep(PEOPLES_PAUSE_SECONDS)


async def measure(server, mind, games, pause_seconds, seconds):
    tally, finished = Tally(), []
    play = partial(challenge, mind=mind, pause_seconds=pause_seconds, tally=tally)
    async with trio.open_nursery() as nursery:
        for number in range(games):
            nursery.start_soon(challenger, server, number, play, finished)
        nursery.start_soon(reviewer, server, finished, tally)
        await trio.sleep(WARM_UP_SECONDS)
        await people(server, mind.lexicon, seconds, tally)
        nursery.cancel_scope.cancel()
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="of play under each load")
    options = parser.parse_args()
    mind = Mind(load_lexicon(None))
    finish(mind.prepare())
    print(
        "| Master games | Seconds a word | People's moves | Median wait, ms | p99 "
        "| Slowest bot, ms | Reviews | Median review, ms |\n" + "|---" * 8 + "|"
    )
    for games, pause_seconds in LOADS:
        with tempfile.TemporaryDirectory() as folder, launch(Path(folder)) as server:
            tally = trio.run(measure, server, mind, games, pause_seconds, options.seconds)
        waits = statistics.quantiles(tally.waits_ms, n=100, method="inclusive")
        print(
            f"| {games} | {pause_seconds} | {len(tally.waits_ms)} | {waits[49]:.1f} "
            f"| {waits[98]:.1f} | {max(tally.bot_replies_ms, default=0):.0f} "
            f"| {len(tally.reviews_ms)} | {statistics.median(tally.reviews_ms or [0]):.0f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
