import itertools
import random

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from noitu_trio.bots import Level, think
from noitu_trio.bots.thinking import WORDS_PER_STEP
from tests.bench.bots import bot, casual, match
from tests.bots.lexicons import filler, lexicon_of, small_lexicons

each_level = pytest.mark.parametrize("level", Level)
LONG_CHAIN = frozenset(filler(30))
SEEDS = range(200)

# From a: b leaves plenty, c leaves one answer, and d none.
FORK = lexicon_of(["a d", "a c", "a b", "c a", *(f"b {n}" for n in range(6))])


def moves(level, lexicon, used):
    """Return what the level plays on the syllable a, once for each seed."""
    words = (bot(level)(lexicon, "a", used, random.Random(number)) for number in SEEDS)
    return [word and word.key for word in words]


@each_level
@seed(1)
@given(small_lexicons, st.sampled_from([frozenset(), LONG_CHAIN]), st.randoms(), st.data())
def test_on_a_small_file_a_bot_plays_a_legal_word_if_there_is_one(level, lexicon, chain, rng, data):
    used = chain | {word.key for word in data.draw(st.sets(st.sampled_from(lexicon.words)))}
    legal = list(lexicon.unused("a", used))
    steps = list(think(level, lexicon, "a", used, rng))
    assert steps
    assert all(word in (legal or [None]) for word in steps)


@each_level
def test_a_bot_keeps_a_young_game_going(level):
    assert set(moves(level, FORK, set())) == {"a b"}


@each_level
def test_a_friendly_bot_counts_only_unused_answers(level):
    assert set(moves(level, FORK, {f"b {n}" for n in range(6)})) == {"a c"}


def test_a_word_is_not_counted_as_an_answer_to_itself():
    assert set(moves(Level.EASY, lexicon_of(["a b a", "a c", "c d", "c e"]), set())) == {"a c"}


def test_only_the_hard_bot_seeks_dead_ends_later_on():
    share = {level: moves(level, FORK, LONG_CHAIN).count("a d") / len(SEEDS) for level in Level}
    assert max(share[Level.EASY], share[Level.MEDIUM]) < 0.42 < share[Level.HARD]


def test_a_bot_resigns_when_it_knows_none_of_the_answers():
    lexicon = lexicon_of([*filler(20_000), "a b"])
    assert set(moves(Level.MEDIUM, lexicon, LONG_CHAIN)) == {None}
    assert set(moves(Level.HARD, lexicon, LONG_CHAIN)) == {"a b"}


def test_a_bot_prefers_familiar_words_but_varies():
    played = moves(Level.HARD, lexicon_of(["a b", *filler(20_000), "a c"]), LONG_CHAIN)
    assert played.count("a b") > 4 * played.count("a c") > 0


@each_level
def test_a_crowded_syllable_is_thought_over_in_steps_that_each_give_a_move(level):
    lexicon = lexicon_of(f"a {n}" for n in range(20 * WORDS_PER_STEP))
    steps = list(think(level, lexicon, "a", set(), random.Random(0)))
    assert len(steps) >= 20
    assert all(steps)


@each_level
def test_a_seed_repeats_its_games(bundled, level):
    first, second = (match(bundled, casual, bot(level), range(10)) for _ in range(2))
    assert first == second


def test_the_casual_player_wins_less_at_each_level_in_games_that_last(bundled):
    easy, medium, hard = results = [match(bundled, casual, bot(level), SEEDS) for level in Level]
    assert easy.wins > 0.6 > medium.wins > 0.35 > hard.wins > 0.05
    assert all(result.median_words >= 10 for result in results)


@pytest.mark.parametrize(("weaker", "stronger"), list(itertools.pairwise(Level)))
def test_each_level_beats_the_one_below_from_either_seat(bundled, weaker, stronger):
    assert match(bundled, bot(stronger), bot(weaker), SEEDS).wins > 0.6
    assert match(bundled, bot(weaker), bot(stronger), SEEDS).wins < 0.4
