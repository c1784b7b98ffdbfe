"""All that the server takes from the world besides sockets and files: time, chance and threads."""

import base64
import random
import secrets
import time
from typing import Self

import attrs
import trio

from noitu_trio.storage.sqlite.writer import Background

TOKEN_BYTES = 16
# Seconds are floats: without this, waking at a whole millisecond could read as the one before.
_ROUNDING_MS = 0.001
_DRIFT_MS = 5


@attrs.define
class Outside:
    unix_offset_ms: int  # Unix time when trio's clock read zero.
    entropy: random.Random
    background: Background

    @classmethod
    def real(cls) -> Self:
        offset_ms = round((time.time() - trio.current_time()) * 1000)
        return cls(offset_ms, secrets.SystemRandom(), trio.to_thread.run_sync)

    def now(self) -> int:
        """Return Unix time in whole milliseconds."""
        return int(trio.current_time() * 1000 + _ROUNDING_MS) + self.unix_offset_ms

    def instant(self, at: int) -> float:
        """Return the time on trio's clock from which `now()` is at least *at*."""
        return (at - self.unix_offset_ms) / 1000

    def set_clock(self, unix_ms: int, instant: float) -> None:
        """Go by another clock, which read *unix_ms* at *instant*. No deadline may be running."""
        self.unix_offset_ms = unix_ms - round(instant * 1000)

    def follow_clock(self, unix_ms: int, asked_at: float, answered_at: float) -> None:
        """Move a millisecond towards that clock, if the two have drifted apart."""
        offset_ms = self.unix_offset_ms
        self.unix_offset_ms += unix_ms > answered_at * 1000 + offset_ms + _DRIFT_MS
        self.unix_offset_ms -= unix_ms < asked_at * 1000 + offset_ms - _DRIFT_MS

    def secret(self) -> str:
        """Return 128 bits that nobody can guess, fit for a URL and for a command line."""
        return base64.b32encode(self.entropy.randbytes(TOKEN_BYTES)).decode().rstrip("=").lower()
