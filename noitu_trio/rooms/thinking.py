"""A bot's turn: a pause that looks human, spent thinking as far as the server can spare."""

import itertools
import random
from collections.abc import Iterator
from typing import Self

import attrs
import trio

from noitu_trio import bots
from noitu_trio.lexicon import Word
from noitu_trio.rules.game import Game

PAUSE_MS = (400, 1500)
STEPS_PER_SLICE = 2
MAX_WAITING_THINKERS = 16  # Each holds a position in memory, and slows all the others.


@attrs.define(eq=False)
class BotTurn:
    turn_seq: int
    due: int  # When the bot acts, whether or not it has finished thinking.
    _steps: Iterator[Word | None]
    _thoughts: list[Word | None] = attrs.Factory(list)

    @classmethod
    def begin(cls, game: Game, mind: bots.Mind) -> Self:
        assert game.began.bot is not None
        # From the position and not from earlier draws, so that a restored game goes the same way.
        rng = random.Random(f"{game.began.seed}:{game.chain_length}")
        limit_ms = game.began.turn_limit_ms
        pause_ms = min(rng.randint(*PAUSE_MS), limit_ms * 4 // 5)
        steps = mind.think(bots.Level(game.began.bot), game.syllable, game.used, rng)
        return cls(game.turn_seq, game.deadline - limit_ms + pause_ms, steps)

    async def think(self, slot: trio.Lock) -> None:
        """Think to the end, or for one slice more once too many wait for *slot*.

        All bots share the slot, so players wait for one slice at a time.
        """
        while True:
            async with slot:
                finished = self._think_for(STEPS_PER_SLICE) < STEPS_PER_SLICE
                if finished or slot.statistics().tasks_waiting >= MAX_WAITING_THINKERS:
                    self._steps = iter(())
                    return

    def choice(self) -> Word | None:
        """Return the best word so far, or None if the bot knows none."""
        if not self._thoughts:
            self._think_for(1)
        return self._thoughts[-1]

    def _think_for(self, steps: int) -> int:
        thoughts = list(itertools.islice(self._steps, steps))
        self._thoughts = thoughts or self._thoughts
        return len(thoughts)
