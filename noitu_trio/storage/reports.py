"""Words that players have reported, or have voted into a game."""

from noitu_trio.storage.backend import Add, Backend, Change

MAX_REPORTED_WORDS = 100_000
# Both are by word key. A report's rank is its count and its value is the word as first typed.
REPORTS = "reports"
VOTES = "votes"  # The rank counts those who said yes.


async def has_room(backend: Backend, key: str) -> bool:
    """Return whether a report of the word with *key* can be counted."""
    return await backend.size(REPORTS) < MAX_REPORTED_WORDS or bool(await backend.get(REPORTS, key))


def reporting(key: str, word: str, votes: int = 0) -> list[Change]:
    return [Add(REPORTS, key, 1, word.encode()), *([Add(VOTES, key, votes)] if votes else [])]
