"""Figures for Prometheus, on an address of their own."""

import contextlib
import gc
import time
from collections.abc import Iterator
from functools import partial

import prometheus_client as prometheus
import trio

from noitu_trio.lexicon import Lexicon
from noitu_trio.rooms.herald import Audience
from noitu_trio.rooms.hub import Hub
from noitu_trio.rooms.outbox import Listener
from noitu_trio.rules.contestants import FreshStart, Move
from noitu_trio.rules.game import Game
from noitu_trio.rules.refusals import Refusal, Rejection
from noitu_trio.wire.herald import ProtobufHerald

SAMPLE_EVERY_S = 0.25
_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics(ProtobufHerald):
    """A herald that counts what it says, so that a server without metrics pays nothing for them."""

    def __init__(self) -> None:
        self.registry = registry = prometheus.CollectorRegistry()
        prometheus.disable_created_metrics()  # type: ignore[no-untyped-call]
        prometheus.ProcessCollector(registry=registry)
        counter = partial(prometheus.Counter, namespace="noitu", registry=registry)
        histogram = partial(
            prometheus.Histogram, namespace="noitu", registry=registry, buckets=_SECONDS
        )
        self._gauge = partial(prometheus.Gauge, namespace="noitu", registry=registry)
        self._moves = counter("moves", "Words played.")
        self._refusals = counter("refusals", "Errors, notices and rejected words.", ["code"])
        self._move_latency = histogram(
            "move_latency_seconds", "From a word read to its table told."
        )
        self._journal_latency = histogram(
            "journal_latency_seconds", "From a word's write to its commit."
        )
        self._loop_lag = histogram("loop_lag_seconds", "How late a timer wakes.")
        self._gc_pause = histogram("gc_pause_seconds", "How long a garbage collection takes.")
        self._pauses: list[float] = []
        self._collecting_since = 0.0
        self._hub: Hub

    @contextlib.contextmanager
    def served(self, host: str, port: int) -> Iterator[None]:
        """Answer scrapes, from a thread. Raise OSError if the address cannot be had."""
        server, _ = prometheus.start_http_server(port, host or "0.0.0.0", self.registry)  # noqa: S104 (as asked)
        gc.callbacks.append(self._time_collection)
        with server:
            yield
        gc.callbacks.remove(self._time_collection)

    async def watch(self, hub: Hub, task_status: trio.TaskStatus[None]) -> None:
        self._hub = hub
        self._gauge("players", "Connections that have said Hello.").set_function(
            hub.sessions.__len__
        )
        self._gauge("rooms", "Rooms that run here.").set_function(hub.rooms.__len__)
        tasks = self._gauge("tasks", "Trio's tasks.")
        task_status.started()
        while True:
            tasks.set(trio.lowlevel.current_statistics().tasks_living)
            while self._pauses:
                self._gc_pause.observe(self._pauses.pop())
            await trio.sleep_until(due := trio.current_time() + SAMPLE_EVERY_S)
            self._loop_lag.observe(trio.current_time() - due)

    def error(self, to: Listener, refusal: Refusal) -> None:
        self._refusals.labels(refusal).inc()
        super().error(to, refusal)

    def rejected(
        self, to: Listener, rejection: Rejection, word: str, turn_seq: int, suggestion: str
    ) -> None:
        self._refusals.labels(f"rejected_{rejection.name.lower()}").inc()
        super().rejected(to, rejection, word, turn_seq, suggestion)

    def turn(
        self, to: Audience, game: Game, lexicon: Lexicon, link: Move | FreshStart | None
    ) -> None:
        written_at = trio.current_time()
        super().turn(to, game, lexicon, link)
        if isinstance(link, Move):
            read_at = self._hub.outside.instant(link.played.at)
            self._hub.gate.after_writes(partial(self._note_told, read_at, written_at))

    def _note_told(self, read_at: float, written_at: float) -> None:
        self._moves.inc()
        self._move_latency.observe(trio.current_time() - read_at)
        self._journal_latency.observe(self._hub.gate.released_at - written_at)

    def _time_collection(self, phase: str, _: object) -> None:
        # It only takes a note, since it may have interrupted whoever holds a metric's lock.
        if phase == "start":
            self._collecting_since = time.perf_counter()
        else:
            self._pauses.append(time.perf_counter() - self._collecting_since)
