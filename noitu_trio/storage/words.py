"""An operator's decisions on words, and the count that tells a server of any change."""

import enum

import trio

from noitu_trio.storage.backend import Add, Backend, Change, Put, Remove
from noitu_trio.storage.reports import REPORTS, VOTES
from noitu_trio.storage.scanning import Pages

MAX_WORDS_PER_VERDICT = 20_000

_STATE = "dictionary"
_REVISION = "revision"
REVISING = Add(_STATE, _REVISION)
"""Goes into each commit that changes the words in play."""


class Verdict(enum.Enum):
    """Each is a shelf, by word key, whose values are spellings."""

    APPROVED = "dictionary.approved"
    REJECTED = "dictionary.rejected"
    REMOVED = "dictionary.removed"


async def revision(backend: Backend) -> int:
    """Return how many times the words have been changed."""
    row = await backend.get(_STATE, _REVISION)
    return row.rank if row else 0


async def verdict_on(backend: Backend, key: str) -> Verdict | None:
    for verdict in Verdict:
        if await backend.get(verdict.value, key):
            return verdict
    return None


async def decided(backend: Backend, verdict: Verdict) -> dict[str, str]:
    """Return the spellings of the words with *verdict*, by key and in its order."""
    spellings: dict[str, str] = {}
    async for rows in Pages(backend, verdict.value):
        spellings.update((row.key, row.value.decode()) for row in rows)
        await trio.lowlevel.checkpoint()
    return spellings


def deciding(key: str, spelling: str, verdict: Verdict, earlier: Verdict | None) -> list[Change]:
    """Return what replaces the *earlier* verdict on a word, and closes its report."""
    changes: list[Change] = [Remove(REPORTS, key), Remove(VOTES, key)]
    if verdict is not earlier:
        changes += [Remove(other.value, key) for other in Verdict]
        changes.append(Put(verdict.value, key, 0, spelling.encode()))
        if earlier or verdict is not Verdict.REJECTED:
            changes.append(REVISING)
    return changes
