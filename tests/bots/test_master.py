import itertools
import math
import random

import pytest

from noitu_trio.bots import Level, Mind, finish
from noitu_trio.bots.master import MAX_THINKING_STEPS
from tests.bench.bots import bot, match
from tests.bots.lexicons import brute_force, mind_of, path, random_mind

master = bot(Level.MASTER)


def moves(words, used=(), vulgar=()):
    mind = mind_of(words, vulgar)
    return {master(mind, "a", set(used), random.Random(seed)).key for seed in range(40)}


def test_master_takes_the_shortest_win_and_varies_among_equals():
    assert moves([*path(*"abcd"), "a e", "a f"]) == {"a e", "a f"}


def test_master_resists_as_long_as_it_can():
    assert moves([*path(*"abc"), *path(*"adefg")]) == {"a d"}


def test_a_lost_master_plays_half_of_a_pair_to_last_longer():
    assert moves([*path(*"abc"), "a d", "d a"]) == {"a d"}


def test_master_sees_that_a_used_word_has_spoiled_a_win():
    assert moves([*path(*"abcd"), *path(*"aefghi")], used=["c d"]) == {"a e"}


def test_master_expects_vulgar_replies_and_makes_none():
    words = ["a b", "a c", "c d", *path(*"aefg")]
    assert moves(words, vulgar=["a b", "c d"]) == {"a e"}


def test_master_wins_every_small_game_that_can_be_won():
    for seed in range(1_500):
        rng = random.Random(seed)
        mind = random_mind(rng)
        win, loss = brute_force(mind.lexicon)
        used = frozenset({rng.choice(mind.lexicon.words).key})
        if win("a", used) < math.inf:
            word = master(mind, "a", used, rng)
            assert loss(word.last, used | {word.key}) < math.inf, seed


def test_master_keeps_to_its_budget_and_always_has_a_word(bundled):
    counts = []

    def counted(mind, syllable, used, rng):
        thoughts = list(mind.think(Level.MASTER, syllable, used, rng))
        assert set(thoughts) <= (set(mind.lexicon.offers(syllable, used)) or {None})
        counts.append(len(thoughts))
        return thoughts[-1]

    match(bundled, counted, counted, range(2), Level.MASTER)
    assert (
        max(counts) == MAX_THINKING_STEPS + 2
    )  # One before the first step, and one after the last.


def test_master_beats_hard_from_either_seat(bundled):
    assert match(bundled, master, bot(Level.HARD), range(20), Level.MASTER).wins == 1
    assert match(bundled, bot(Level.HARD), master, range(20), Level.MASTER).wins == 0


def test_master_beats_itself_when_that_one_has_no_time_to_think(bundled):
    assert match(bundled, bot(Level.MASTER, steps=1), master, range(20), Level.MASTER).wins < 0.2


@pytest.mark.parametrize("prepared_steps", [0, 100])
def test_a_mind_that_is_not_prepared_comes_to_the_same_moves(bundled, prepared_steps):
    mind, opening = Mind(bundled.lexicon), bundled.master_openings.words[0]
    preparing = mind.prepare()
    assert len(list(itertools.islice(preparing, prepared_steps))) == prepared_steps
    abandoned = mind.think(Level.MASTER, opening.last, {opening.key}, random.Random(0))
    assert next(abandoned).first == opening.last
    abandoned.close()

    moves = [master(m, opening.last, {opening.key}, random.Random(0)) for m in (mind, bundled)]

    assert moves[0] == moves[1]
    finish(preparing)
    assert mind.master_openings == bundled.master_openings
