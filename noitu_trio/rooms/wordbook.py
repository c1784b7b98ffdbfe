"""The words that a game is played with."""

from typing import Self

import attrs

from noitu_trio.bots import Openings
from noitu_trio.lexicon import Lexicon


@attrs.frozen(eq=False)
class Wordbook:
    lexicon: Lexicon
    openings: Openings

    @classmethod
    def of(cls, lexicon: Lexicon) -> Self:
        return cls(lexicon, Openings(lexicon))
