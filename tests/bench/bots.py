"""How the bots fare against a casual player and against each other: python -m tests.bench.bots"""

import argparse
import collections
import itertools
import math
import random
import runpy
import statistics
import time
from pathlib import Path

import attrs

from noitu_trio.bots import Level, Mind, finish
from noitu_trio.lexicon import load_lexicon

CASUAL_VOCABULARY_WORDS = 10_000
CASUAL_RECALL = 0.6
RIVALS = Path(__file__).parents[3] / "shared/bench/rival_bots.py"


def casual(mind, syllable, used, rng):
    """A model of a player, not fitted to people: any familiar word that comes to mind."""
    recalled = [
        word
        for word in mind.lexicon.unused(syllable, used)
        if word.rank < CASUAL_VOCABULARY_WORDS and rng.random() < CASUAL_RECALL
    ]
    return rng.choice(recalled) if recalled else None


def bot(level, steps=None):
    """Return a player, like `casual`, that thinks to the end or for so many *steps*."""

    def player(mind, *position):
        thoughts = itertools.islice(mind.think(level, *position), steps)
        return collections.deque(thoughts, maxlen=1).pop()

    return player


def ruthless(lexicon):
    """Return the strongest of the rival bots: a search of four words, over the 12 tightest."""
    choose = runpy.run_path(RIVALS)["choose"]
    moves = collections.defaultdict(list)
    for word in sorted(lexicon.words, key=lambda word: word.key):
        moves[word.first].append(word.key)
    return lambda _, syllable, used, rng: lexicon.find(
        choose("ruthless", moves, used, syllable, rng)
    )


def play(mind, opening, players, rng):
    """Return the chain of a game of two. The one who led has won if its length is even."""
    chain, used = [opening], {opening.key}
    turns = itertools.cycle(players)
    while word := next(turns)(mind, chain[-1].last, used, rng):
        chain.append(word)
        used.add(word.key)
    return chain


@attrs.frozen
class Match:
    """The games between two players, from the side of the one who led them."""

    chains: list

    @property
    def lengths(self):
        return [len(chain) for chain in self.chains]

    @property
    def wins(self):
        return statistics.fmean(length % 2 == 0 for length in self.lengths)

    @property
    def interval(self):
        """Wilson's 95% interval of `wins`, which holds near 0 and 1 too."""
        spread = 1.96**2 / len(self.chains)
        margin = math.sqrt(spread * self.wins * (1 - self.wins) + spread**2 / 4)
        return [(self.wins + spread / 2 + side) / (1 + spread) for side in (-margin, margin)]

    @property
    def median_words(self):
        return statistics.median(self.lengths)


def match(mind, leader, follower, seeds, level=None):
    """Play a game for each seed, from the openings that are drawn against *level*."""
    rngs = map(random.Random, seeds)
    return Match([play(mind, mind.opening(rng, level), (leader, follower), rng) for rng in rngs])


def timed(function, times_ms):
    def timing(*args):
        started = time.process_time()
        result = function(*args)
        times_ms.append((time.process_time() - started) * 1e3)
        return result

    return timing


def print_row(leader, follower, result):
    low, high = (abs(round(bound * 100)) for bound in result.interval)
    ninth_decile = statistics.quantiles(result.lengths, n=10, method="inclusive")[-1]
    print(
        f"| {leader} | {follower} | {len(result.chains):,} | {result.wins:.0%} ({low} to {high}) "
        f"| {result.median_words:.0f} | {ninth_decile:.0f} | {max(result.lengths)} |",
        flush=True,
    )


def print_times(work, times_ms):
    p99 = statistics.quantiles(times_ms, n=100, method="inclusive")[-1]
    figures = (statistics.median(times_ms), p99, max(times_ms))
    print(f"| {work} | {len(times_ms):,} |", *(f"{ms:.2f} |" for ms in figures))


def print_matches(mind, seeds, master_seeds, master):
    """Return the games that are worth reviewing."""
    print("| Leads | Follows | Games | Leader wins | Median words | 90% end within | Longest |")
    print("|---|---|---|---|---|---|---|")
    players = {"casual": casual} | {level: bot(level) for level in Level if level != Level.MASTER}
    for leader, follower in itertools.combinations(players, 2):
        print_row(leader, follower, match(mind, players[leader], players[follower], seeds))

    rows = [("casual", casual, "master", master), ("hard", players["hard"], "master", master)]
    if RIVALS.exists():
        rival = ruthless(mind.lexicon)
        rows.append(("ruthless", rival, "master", master))
        rows.append(("ruthless", rival, "master, one step", bot(Level.MASTER, steps=1)))
    for leader, leading, follower, following in rows:
        print_row(leader, follower, match(mind, leading, following, master_seeds, Level.MASTER))
    mirrored = match(mind, master, master, master_seeds[::4], Level.MASTER)
    print_row("master", "master", mirrored)
    return mirrored.chains


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2_000, help="a tenth as many for master")
    parser.add_argument("--first-seed", type=int, default=1_000_000)
    parser.add_argument("--words", type=Path, help="a word file, in place of the bundled words")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.games)
    master_seeds = seeds[: options.games // 10]

    mind, times = Mind(load_lexicon(options.words)), collections.defaultdict(list)
    preparing = mind.prepare()
    while timed(next, times["a step of preparing"])(preparing, "done") != "done":
        pass
    master = timed(bot(Level.MASTER), times["master's move"])
    long_games = print_matches(mind, seeds, master_seeds, master)

    match(mind, casual, timed(bot(Level.HARD), times["hard's move"]), master_seeds)
    short_games = match(mind, casual, casual, master_seeds).chains
    for chain in short_games:
        for count, word in enumerate(chain, start=1):
            timed(mind.hint, times["a hint"])(word.last, {word.key for word in chain[:count]})
    for name, chains in (("casual players", short_games), ("masters", long_games)):
        for chain in chains:
            steps = mind.review([word.key for word in chain], unanswered=True)
            timed(finish, times[f"a review of two {name}"])(steps)

    print("\n| Work | Times | Median ms of CPU | p99 | Worst |\n|---|---|---|---|---|")
    for work, times_ms in times.items():
        print_times(work, times_ms)
    print(f"\nPreparing took {sum(times['a step of preparing']):.0f} ms in all.")
    print(f"{len(mind.openings.words)} openings, {len(mind.master_openings.words)} for master.")
    if not RIVALS.exists():
        print("No rival bots lie beside the checkout, so ruthless did not play.")


if __name__ == "__main__":
    main()
