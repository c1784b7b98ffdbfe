"""Fewer, fuller turns of the event loop when there are many players."""

import time

import trio

from noitu_trio.rooms.limits import Door

CROWD = 100  # Connections. With fewer there is nothing to gather.
PERIOD_S = 0.003


class Pacer(trio.abc.Instrument):
    """Has an idle loop look for work at most once a period.

    Requests that arrive meanwhile then share one wake, one poll and one commit, each of which costs
    as much as a move's rules. The price is up to a period's delay.
    """

    def __init__(self, door: Door) -> None:
        self._door = door
        self._next_look = 0.0

    def before_io_wait(self, timeout: float) -> None:
        if timeout > 0 and self._door.connections >= CROWD:
            if (pause := self._next_look - time.perf_counter()) > 0:
                time.sleep(min(pause, timeout))
            self._next_look = time.perf_counter() + PERIOD_S
