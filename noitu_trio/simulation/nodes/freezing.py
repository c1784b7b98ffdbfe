"""Stopping a node's tasks where they stand while the clock runs on, as SIGSTOP does."""

import types
from collections.abc import Coroutine, Generator
from contextvars import ContextVar
from typing import Any, cast

import trio


@types.coroutine
def _ask_trio(request: object) -> Generator[object, object, object]:
    return (yield request)


class Freezer(trio.abc.Instrument):
    def __init__(self) -> None:
        self._frozen = False
        self._held: list[trio.lowlevel.Task] = []
        self._mine: ContextVar[bool] = ContextVar("mine", default=False)
        trio.lowlevel.add_instrument(self)

    def take_new_tasks(self) -> None:
        """Govern every task that the present one starts, and theirs in turn."""
        self._mine.set(True)

    def freeze(self) -> None:
        self._frozen = True

    def thaw(self) -> None:
        self._frozen = False
        while self._held:
            trio.lowlevel.reschedule(self._held.pop())

    def task_spawned(self, task: trio.lowlevel.Task) -> None:
        if task.context.get(self._mine):
            task.coro = cast("Any", self._relay(task, task.coro))

    async def _relay(self, task: trio.lowlevel.Task, coro: Coroutine[Any, Any, object]) -> object:
        """Pass trio's messages to and fro, and keep back the one that would wake a frozen task."""
        message = None
        while True:
            if self._frozen:
                self._held.append(task)
                await trio.lowlevel.wait_task_rescheduled(lambda _: trio.lowlevel.Abort.FAILED)
            try:
                request = coro.send(message)
            except StopIteration as end:
                return end.value
            finally:
                del message  # It may hold an exception whose traceback holds this frame.
            message = await _ask_trio(request)
