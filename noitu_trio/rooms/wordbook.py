"""The words that a game is played with."""

from typing import Self

import attrs

from noitu_trio.bots import Mind
from noitu_trio.lexicon import Lexicon
from noitu_trio.storage.backend import Backend


@attrs.frozen(eq=False)
class Wordbook:
    lexicon: Lexicon
    mind: Mind

    @classmethod
    def of(cls, lexicon: Lexicon) -> Self:
        return cls(lexicon, Mind(lexicon))

    async def revised(self, backend: Backend) -> Self:
        """Return these words with the store's changes as they now stand; itself if none is new."""
        return self
