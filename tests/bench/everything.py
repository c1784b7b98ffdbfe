"""Each job but the move, at its usual size and at ten times that. None may grow faster than it.

A job's cost is the processor time of the server, or of the command, since the time that it took may
be the load's. A tenfold job may cost 13 times as much, which leaves room for noise and for caches.
All sizes follow --players. --only picks meeting, page_loads, long_game, review or commands.
"""

import contextlib
import functools
import itertools
import json
import re
import shutil
import time
from http.client import HTTPConnection

import trio

from noitu_trio.load.crowd import connect_apart
from noitu_trio.rooms.hall.board import PLAYERS_PER_PAGE
from noitu_trio.storage import profiles, reports
from noitu_trio.wire import game_pb2 as pb
from tests.bench._load import (
    children_cpu_seconds,
    cpu_seconds,
    each_of,
    on_server_core,
    rested,
    run,
)
from tests.bench._long_games import add_long_game
from tests.bench._stores import add_finished_games, add_running_games
from tests.dictionary.files import made_up_words
from tests.launch import command
from tests.operating.stores import commit
from tests.redis.process import running_redis

MAX_RATIO = 13
REPEATS = 50
SECRET = "a" * 26


class Sheet(dict):
    """For each job, its size, seconds and processor seconds, at each scale in turn."""

    @contextlib.contextmanager
    def timing(self, cpu, job, size, repeats=1):
        cpu_before, began = cpu(), time.perf_counter()
        yield
        took, cost = time.perf_counter() - began, cpu() - cpu_before
        self.setdefault(job, []).append((size, took / repeats, cost / repeats))

    def print(self):
        for job, runs in self.items():
            cells = (f"{n:9,}{took * 1000:10,.1f}{cost * 1000:10,.1f}" for n, took, cost in runs)
            ratio = runs[1][2] / runs[0][2]
            print(f"{job:32}{''.join(cells)}{ratio:7.1f}{'  TOO STEEP' * (ratio > MAX_RATIO)}")


async def enter_hall(numbered):
    number, client = numbered
    await client.request(pb.SetListed(listed=True))
    await client.request(pb.WatchHall(page=number // PLAYERS_PER_PAGE))
    await client.skip_to(pb.Hall)
    await client.request(pb.LeaveHall())


async def join(pair):
    await pair[0].create_room()
    await pair[1].join_room((await pair[0].skip_to(pb.RoomState)).room_code)
    for client in pair:
        await client.skip_to(pb.RoomState)


async def chat(pair):
    for client in pair:
        await client.send_chat("Chào bạn, chơi một ván nhé?")
    for client in 2 * pair:
        await client.expect(pb.ChatMessage)


async def leave(client):
    await client.leave_room()
    await client.ping()
    await client.skip_to(pb.Pong)


async def match(client):
    await client.quick_match()
    await client.skip_to(pb.GameStarted)


async def meeting(folder, sheet, players):
    async def stay(url, task_status):
        async with connect_apart(url) as client:
            await client.hello("An", extended=True)
            clients.append(client)
            task_status.started()
            await trio.sleep_forever()

    clients = []
    with rested(folder) as server:
        timing = functools.partial(sheet.timing, lambda: cpu_seconds(server), size=players)
        async with trio.open_nursery() as nursery:
            with timing("players connect"):
                await each_of(range(players), lambda _: nursery.start(stay, server.url))
            pairs = list(zip(clients[::2], clients[1::2], strict=True))
            for job, work, items in (
                ("players list and read the hall", enter_hall, enumerate(clients)),
                ("players open and join rooms", join, pairs),
                ("players chat", chat, pairs),
                ("players leave rooms", leave, clients),
                ("players take a quick match", match, clients),
            ):
                with timing(job):
                    await each_of(items, work)
            nursery.cancel_scope.cancel()


async def page_loads(folder, sheet, loads):
    with rested(folder) as server:
        paths = ["/", *re.findall(r'"(/assets/[^"]+)"', server.get("/").body.decode())]
        with sheet.timing(lambda: cpu_seconds(server), "first page loads", loads):
            for _ in range(loads):
                with contextlib.closing(HTTPConnection(server.address)) as http:
                    for path in paths:
                        http.request("GET", path, headers={"accept-encoding": "gzip"})
                        with http.getresponse() as response:
                            assert (response.status, bool(response.read())) == (200, True)


async def long_game(folder, sheet, words):
    async def resume(token):
        async with connect_apart(server.url) as client:
            await client.hello(token=token, extended=True)
            heard = 0
            while not isinstance(message := await client.receive(), pb.RoomState):
                heard += isinstance(message, pb.TurnUpdate) and message.HasField("played")
        assert heard == words
        return client.token

    await trio.to_thread.run_sync(add_long_game, folder, words, SECRET)
    with rested(folder, grace="1h") as server:
        timing = functools.partial(sheet.timing, lambda: cpu_seconds(server), size=words)
        token = await resume(SECRET)
        with timing("resume a game, by words", repeats=REPEATS):
            for _ in range(REPEATS):
                token = await resume(token)
        with timing("replay a game, by words", repeats=REPEATS):
            for _ in range(REPEATS):
                assert server.get(f"/api/games/{SECRET}").status == 200


async def review(folder, sheet, words):
    await trio.to_thread.run_sync(add_long_game, folder, words, SECRET)
    with (
        rested(folder) as server,
        sheet.timing(lambda: cpu_seconds(server), "review a game, by words", words),
    ):
        assert server.get(f"/api/games/{SECRET}/review").status == 200


async def commands(folder, sheet, size):
    def timed(name, size, *args):
        with on_server_core(), sheet.timing(children_cpu_seconds, name, size):
            result = command(*name.partition(",")[0].split(), *args, cwd=folder)
        assert result.returncode == 0, result.stderr
        return result.stdout

    rooms, words = size // 4, made_up_words(2 * size)
    add_finished_games(folder, size)
    add_running_games(folder, rooms)
    people = [profiles.Profile(profiles.digest(str(n)), "An", 0, 0) for n in range(size)]
    reported = (reports.reporting(word, word) for word in words[:rooms])
    changes = *map(profiles.saving, people), *itertools.chain(*reported)
    await trio.to_thread.run_sync(commit, folder, *changes)
    (folder / "words.txt").write_text("\n".join(words[rooms:]), "utf-8")

    timed("--version", 1)
    timed("games list, by games", size)
    game_id = json.loads(timed("games export, by games", size))["games"][0]["result"]["id"]
    timed("games show, by games", size, game_id)
    timed("backup, by games", size, "copy")
    if shutil.which("redis-server"):
        with running_redis(folder) as redis:
            timed("migrate, by games", size, "--cluster-url", redis.url)
    timed("games prune, by games", size, "--older-than", "30d")
    timed("rooms list, by rooms", rooms)
    timed("rooms close, by rooms", rooms, "000001")
    timed("profiles remove, by profiles", size, people[0].look.profile)
    timed("dictionary reports, by reports", rooms)
    timed("dictionary approve, by reports", rooms, words[0])
    timed("dictionary reject, by reports", rooms, words[1])
    timed("dictionary import, by words", len(words) - rooms, "words.txt")
    timed("dictionary remove, by words", len(words) - rooms, words[-1])
    timed("dictionary sources, by words", len(words) - rooms)
    timed("dictionary export, by words", len(words) - rooms)
    runs, pairs, players = max(1, size // 1_000), max(1, size // 500), max(2, size // 20)
    timed("simulate, by seeds", runs, "--runs", runs)
    timed("simulate study, by pairs", pairs, "--pairs", pairs)
    timed("load, by players", players, "--players", players, "--duration", "3s")


async def main(folder, players=10_000, only=""):
    groups = {meeting: 10, page_loads: 100, long_game: 20, review: 200, commands: 5}
    columns = f"{'size':>9}{'took ms':>10}{'cost ms':>10}"
    print(f"{'':32}{columns}{columns}{'ratio':>7}")
    for group, divisor in groups.items():
        if only in group.__name__:
            sheet, usual = Sheet(), max(2, players // divisor // 2 * 2)
            for size in (usual, 10 * usual):
                await group(folder / f"{group.__name__}-{size}", sheet, size)
            sheet.print()


if __name__ == "__main__":
    run(main)
