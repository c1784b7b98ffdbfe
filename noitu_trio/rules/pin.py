"""The PIN with which the host of a game on one device steps in.

No hash could keep so short a secret from someone who has the store. The limit on tries guards it.
"""

import hmac
import re

from noitu_trio.rules.refusals import Refusal
from noitu_trio.rules.table import MAX_PIN_MISSES, Table

LOCKED_FOR_MS = 60_000


def is_valid(pin: str) -> bool:
    return bool(re.fullmatch("[0-9]{4,8}", pin))


def sealed(pin: str, salt: str) -> str:
    return f"{salt}${hmac.new(salt.encode(), pin.encode(), 'sha256').hexdigest()}"


def check(table: Table, pin: str, now: int) -> Refusal | None:
    stored, misses = table.opened.pin, table.pin_misses
    if not stored:
        return Refusal.NOT_ONE_DEVICE
    # A locked PIN refuses the right one too, or guessing would be free.
    if len(misses) == MAX_PIN_MISSES and now < misses[-1] + LOCKED_FOR_MS:
        return Refusal.PIN_LOCKED
    right = hmac.compare_digest(sealed(pin, stored.partition("$")[0]), stored)
    return None if right else Refusal.WRONG_PIN
