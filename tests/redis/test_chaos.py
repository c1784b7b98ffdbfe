"""Three real nodes under play, while they and their Redis fail in turn."""

import contextlib
import itertools
import os
import random
import signal

import trio
from trio_websocket import ConnectionRejected

from noitu_trio.client import ClosedError, UnexpectedMessageError
from noitu_trio.storage.shared import LEASE_MS
from tests.launch import launch
from tests.operating.crowd import Crowd, in_thread, unstored, write_words
from tests.redis.process import running_redis

ROUNDS = int(os.environ.get("CHAOS_ROUNDS", "20"))
PAST_A_LEASE_S = LEASE_MS / 1000 + 1  # Processes have no mock clock.


class Cable:
    """One node's way to Redis. While it is cut, nothing passes and nobody is told."""

    def __init__(self, redis):
        self.whole = trio.Lock()
        self._redis = redis

    async def carry(self, near):
        with contextlib.suppress(OSError):
            far = await trio.open_tcp_stream("127.0.0.1", self._redis.port)
            async with far, trio.open_nursery() as nursery:
                nursery.start_soon(self._pass_on, near, far, nursery.cancel_scope)
                nursery.start_soon(self._pass_on, far, near, nursery.cancel_scope)

    async def _pass_on(self, source, target, both_ways):
        with contextlib.suppress(trio.BrokenResourceError):
            async for data in source:
                async with self.whole:
                    await target.send_all(data)
        both_ways.cancel()


class Node:
    def __init__(self, folder, redis, words, stack):
        folder.mkdir()
        self.cable = Cable(redis)
        self.logs = []
        self._folder, self._words, self._stack = folder, words, stack

    async def plug_in(self, nursery):
        [listener] = await trio.open_tcp_listeners(0, host="127.0.0.1")
        await nursery.start(trio.serve_listeners, self.cable.carry, [listener])
        self._url = f"redis://127.0.0.1:{listener.socket.getsockname()[1]}"
        await self._start()

    async def kill(self):
        self.server.process.kill()
        self.logs.append(self.server.log.read_text("utf-8"))
        await self._start()

    async def freeze(self):
        self.server.process.send_signal(signal.SIGSTOP)
        await trio.sleep(PAST_A_LEASE_S)
        self.server.process.send_signal(signal.SIGCONT)

    async def cut(self):
        async with self.cable.whole:
            await trio.sleep(PAST_A_LEASE_S)

    async def _start(self):
        starting = launch(self._folder, cluster_url=self._url, dictionary=self._words)
        self.server = await trio.to_thread.run_sync(self._stack.enter_context, starting)


async def keep_playing(player, nodes):
    """Come back through any node, as a browser behind a load balancer does."""
    faults = (OSError, ClosedError, ConnectionRejected, UnexpectedMessageError, trio.TooSlowError)
    while True:
        with contextlib.suppress(*faults), trio.move_on_after(random.uniform(4, 12)):
            await player.play(random.choice(nodes).server.url, trio.TASK_STATUS_IGNORED)
        await trio.sleep(0.1)


async def restart(redis, nodes):
    redis.kill()
    for node in nodes:
        while (await trio.to_thread.run_sync(node.server.get, "/readyz")).status != 503:  # noqa: ASYNC110
            await trio.sleep(0.05)
    await trio.to_thread.run_sync(redis.start)


async def test_no_heard_word_is_lost_and_no_room_has_two_histories(tmp_path):
    crowd, words = Crowd(pairs=6, against_bots=2), write_words(tmp_path)
    with (
        running_redis(tmp_path, "--appendfsync", "always") as redis,
        contextlib.ExitStack() as stack,
    ):
        nodes = [Node(tmp_path / name, redis, words, stack) for name in "abc"]
        faults = (Node.kill, Node.freeze, Node.cut, lambda _: restart(redis, nodes))
        async with trio.open_nursery() as nursery:
            for node in nodes:
                await node.plug_in(nursery)
            for player in crowd.players:
                nursery.start_soon(keep_playing, player, nodes)
            for fault in itertools.islice(itertools.cycle(faults), ROUNDS):
                await crowd.play(words=30)
                await fault(random.choice(nodes))
            await crowd.play(words=30)
            crowd.finishing = True
            while "playing" in await in_thread(
                "rooms", "list", cwd=tmp_path, cluster_url=redis.url
            ):
                pass
            nursery.cancel_scope.cancel()
        export = await in_thread("games", "export", cwd=tmp_path, cluster_url=redis.url)

    assert len(crowd.heard()) > 5 * ROUNDS
    # Two chains that part ways cannot both begin one stored game.
    assert unstored(crowd.heard(), export) == set()
    for node in nodes:
        assert "Traceback" not in "".join([*node.logs, node.server.log.read_text("utf-8")])
