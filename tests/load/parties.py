"""The load tool's players, borrowed to play real games on a launched server."""

import functools
import random

from noitu_trio.client import connect
from noitu_trio.lexicon import load_lexicon
from noitu_trio.load.party import Party


@functools.cache
def bundled_words():
    return load_lexicon(None)


def dialler(sockets, url):
    return lambda: sockets.enter_async_context(connect(url))


async def seated(dial):
    party = Party(bundled_words(), random.Random(0))
    await party.sit_down(dial, 2)
    return party


async def play(party, words):
    """Play that many words, and return the last. Any refusal raises."""
    for _ in range(words):
        while not (word := party.choose()):
            await party.rematch()
        await party.play(word)
    return word
