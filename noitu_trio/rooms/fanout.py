"""Messages for a crowd, sent a few at a time so that no player waits behind them."""

import itertools
from collections import deque
from collections.abc import Callable, Container, Iterator

import trio

from noitu_trio.rooms.outbox import Close, Outbox

SENDS_PER_SLICE = 16
MAX_WAITING_BATCHES = 10_000  # Past this, whoever adds one sends the oldest first.

Send = Callable[[Outbox, bytes], None]
Batch = Iterator[tuple[Outbox, bytes]]


class Fanout:
    def __init__(self) -> None:
        self._batches: deque[tuple[Send, Batch]] = deque()
        self._idle = trio.lowlevel.ParkingLot()

    def post(self, send: Send, batch: Batch) -> None:
        """Send *batch* after all earlier ones. It is read late, so it can leave people out."""
        self._batches.append((send, batch))
        if len(self._batches) == 1:
            self._send_slice()
        while len(self._batches) > MAX_WAITING_BATCHES:
            self._send_slice()
        if self._batches:
            self._idle.unpark()

    def discard(self, spared: Container[Outbox] = ()) -> None:
        """Drop all that waits, and the connections that would have had a gap."""
        while self._batches:
            for outbox, _ in self._batches.popleft()[1]:
                if outbox not in spared:
                    outbox.link.close(Close.OUR_FAULT)

    async def run(self) -> None:
        while True:
            await self._idle.park()
            while self._batches:
                self._send_slice()
                await trio.lowlevel.checkpoint()

    def _send_slice(self) -> None:
        send, batch = self._batches[0]
        sends = list(itertools.islice(batch, SENDS_PER_SLICE))
        if len(sends) < SENDS_PER_SLICE:
            self._batches.popleft()
        for outbox, message in sends:
            send(outbox, message)
