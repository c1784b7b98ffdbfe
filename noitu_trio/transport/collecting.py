"""Garbage collection in short pauses."""

import gc
import sys
import time

import trio

from noitu_trio.rooms.limits import Door

YOUNG_EVERY_S = 0.02  # A pause is about a thirtieth of this, with 10,000 players.
CENSUS_EVERY_S = 10


class Collector(trio.abc.Instrument):
    """Takes the place of Python's own schedule, which goes by the growth in objects.

    When as many players go as come there is no growth, so that schedule would wait until all were
    new, and then stop every game to walk them. Sessions and rooms leave no cycles behind, so the
    old objects are walked only if memory has doubled with no new peak of players.
    """

    def __init__(self, door: Door) -> None:
        self._door = door
        self._due = 0.0
        self._census_due = 0.0
        self._peak_connections = -1
        self._allowed_blocks = 0

    def before_io_wait(self, timeout: float) -> None:
        if (now := time.perf_counter()) >= self._due:
            self._due = now + YOUNG_EVERY_S
            gc.collect(1)
            if now >= self._census_due:
                self._census_due = now + CENSUS_EVERY_S
                self._take_census()

    def _take_census(self) -> None:
        if self._door.connections <= self._peak_connections:
            if sys.getallocatedblocks() <= self._allowed_blocks:
                return
            gc.collect()
        self._peak_connections = self._door.connections
        self._allowed_blocks = 2 * sys.getallocatedblocks()
