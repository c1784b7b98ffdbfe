import itertools
import random

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from noitu_trio.bots import Level
from noitu_trio.bots.thinking import WORDS_PER_STEP
from tests.bench.bots import bot, casual, match
from tests.bots.lexicons import filler, mind_of, small_minds

CHARACTERS = [Level.EASY, Level.MEDIUM, Level.HARD]
each_level = pytest.mark.parametrize("level", Level)
each_character = pytest.mark.parametrize("level", CHARACTERS)
LONG_CHAIN = frozenset(filler(30))
SEEDS = range(400)

# From a: b leaves plenty, c leaves one answer, and d none.
FORK = mind_of(["a d", "a c", "a b", "c a", *(f"b {n}" for n in range(6))])


def moves(level, mind, used):
    """Return what the level plays on the syllable a, once for each seed."""
    words = (bot(level)(mind, "a", used, random.Random(number)) for number in SEEDS)
    return [word and word.key for word in words]


@each_level
@seed(1)
@given(small_minds, st.sampled_from([frozenset(), LONG_CHAIN]), st.randoms(), st.data())
def test_on_a_small_file_a_bot_plays_a_decent_word_if_there_is_one(level, mind, chain, rng, data):
    used = chain | {word.key for word in data.draw(st.sets(st.sampled_from(mind.lexicon.words)))}
    legal = list(mind.lexicon.offers("a", used))
    steps = list(mind.think(level, "a", used, rng))
    assert steps
    assert all(word in (legal or [None]) for word in steps)


@each_character
def test_a_bot_keeps_a_young_game_going(level):
    assert set(moves(level, FORK, set())) == {"a b"}


@each_character
def test_a_friendly_bot_counts_only_unused_answers(level):
    assert set(moves(level, FORK, {f"b {n}" for n in range(6)})) == {"a c"}


def test_a_word_is_not_counted_as_an_answer_to_itself():
    assert set(moves(Level.EASY, mind_of(["a b a", "a c", "c d", "c e"]), set())) == {"a c"}


def test_only_the_hard_bot_seeks_dead_ends_later_on():
    share = {
        level: moves(level, FORK, LONG_CHAIN).count("a d") / len(SEEDS) for level in CHARACTERS
    }
    assert max(share[Level.EASY], share[Level.MEDIUM]) < 0.42 < share[Level.HARD]


def test_a_bot_resigns_when_it_knows_none_of_the_answers():
    mind = mind_of([*filler(12_000), "a b"])
    assert set(moves(Level.MEDIUM, mind, LONG_CHAIN)) == {None}
    assert set(moves(Level.HARD, mind, LONG_CHAIN)) == {"a b"}


def test_a_bot_prefers_familiar_words_but_varies():
    played = moves(Level.HARD, mind_of(["a b", *filler(14_000), "a c"]), LONG_CHAIN)
    assert played.count("a b") > 4 * played.count("a c") > 0


@each_character
def test_a_crowded_syllable_is_thought_over_in_steps_that_each_give_a_move(level):
    mind = mind_of(f"a {n}" for n in range(20 * WORDS_PER_STEP))
    steps = list(mind.think(level, "a", set(), random.Random(0)))
    assert len(steps) >= 20
    assert all(steps)


@each_level
def test_a_seed_repeats_its_games(bundled, level):
    first, second = (match(bundled, casual, bot(level), range(10)) for _ in range(2))
    assert first == second


def test_the_casual_player_wins_less_at_each_level_in_games_that_last(bundled):
    easy, medium, hard = results = [
        match(bundled, casual, bot(level), SEEDS) for level in CHARACTERS
    ]
    assert 0.85 >= easy.wins >= 0.7
    assert 0.6 >= medium.wins >= 0.4
    assert 0.3 >= hard.wins >= 0.1
    for result, words in zip(results, (20, 16, 10), strict=True):
        assert result.median_words >= words
        assert sorted(result.lengths)[len(SEEDS) * 9 // 10] <= 60


@pytest.mark.parametrize(("weaker", "stronger"), list(itertools.pairwise(CHARACTERS)))
def test_each_level_beats_the_one_below_from_either_seat(bundled, weaker, stronger):
    assert match(bundled, bot(stronger), bot(weaker), SEEDS).wins > 0.6
    assert match(bundled, bot(weaker), bot(stronger), SEEDS).wins < 0.4
