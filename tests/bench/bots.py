"""How the bots fare against a casual player and against each other: python -m tests.bench.bots"""

import argparse
import collections
import itertools
import math
import random
import statistics
import time

import attrs

from noitu_trio.bots import Level, Openings, think
from noitu_trio.lexicon import load_lexicon

CASUAL_VOCABULARY_WORDS = 10_000
CASUAL_RECALL = 0.6


def casual(lexicon, syllable, used, rng):
    """A model of a player, not fitted to people: any familiar word that comes to mind."""
    recalled = [
        word
        for word in lexicon.unused(syllable, used)
        if word.rank < CASUAL_VOCABULARY_WORDS and rng.random() < CASUAL_RECALL
    ]
    return rng.choice(recalled) if recalled else None


def bot(level):
    """Return a player, like `casual`, that thinks to the end."""
    return lambda *position: collections.deque(think(level, *position), maxlen=1).pop()


def play(lexicon, opening, players, rng):
    """Return the chain of a game of two. The one who led has won if its length is even."""
    chain, used = [opening], {opening.key}
    turns = itertools.cycle(players)
    while word := next(turns)(lexicon, chain[-1].last, used, rng):
        chain.append(word)
        used.add(word.key)
    return chain


@attrs.frozen
class Match:
    """The games between two players, from the side of the one who led them."""

    lengths: list[int]

    @property
    def wins(self):
        return statistics.fmean(length % 2 == 0 for length in self.lengths)

    @property
    def margin(self):
        """Half the width of the 95% interval of `wins`."""
        return 1.96 * math.sqrt(self.wins * (1 - self.wins) / len(self.lengths))

    @property
    def median_words(self):
        return statistics.median(self.lengths)


def match(lexicon, leader, follower, seeds):
    openings = Openings(lexicon)
    rngs = map(random.Random, seeds)
    return Match([len(play(lexicon, openings.draw(rng), (leader, follower), rng)) for rng in rngs])


def step_times_us(lexicon, seeds):
    """Return the time of every step of thought in games between two hard bots."""
    times = []

    def timed(*position):
        started = time.perf_counter()
        for word in think(Level.HARD, *position):  # noqa: B007 - the last one is the move
            times.append((time.perf_counter() - started) * 1e6)
            started = time.perf_counter()
        return word

    match(lexicon, timed, timed, seeds)
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000, help="games in each match")
    parser.add_argument("--first-seed", type=int, default=1_000_000)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.games)
    lexicon = load_lexicon(None)

    players = {"casual": casual} | {level: bot(level) for level in Level}
    print("| Leads | Follows | Leader wins | Median words | 90% end within |")
    print("|---|---|---|---|---|")
    for leader, follower in itertools.combinations(players, 2):
        result = match(lexicon, players[leader], players[follower], seeds)
        print(
            f"| {leader} | {follower} | {result.wins:.0%} ± {result.margin * 100:.0f} "
            f"| {result.median_words:.0f} | {statistics.quantiles(result.lengths, n=10)[-1]:.0f} |"
        )

    started = time.perf_counter()
    openings = Openings(lexicon)
    elapsed_ms = (time.perf_counter() - started) * 1e3
    print(f"\n{len(openings.words)} openings, found in {elapsed_ms:.0f} ms")
    p99 = statistics.quantiles(step_times_us(lexicon, seeds), n=100)[-1]
    print(f"A step of thought takes {p99:.0f} µs at p99")


if __name__ == "__main__":
    main()
