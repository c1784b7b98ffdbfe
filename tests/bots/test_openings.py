import random

import pytest
from hypothesis import assume, given, seed

from noitu_trio.bots import Level, finish
from noitu_trio.lexicon import COMMON_WORDS
from tests.bots.lexicons import filler, mind_of, path, small_minds


def first_moves(lexicon, opening):
    return list(lexicon.unused(opening.last, {opening.key}))


def risk(lexicon, opening):
    """Return the share of first words that win at once."""
    moves = first_moves(lexicon, opening)
    kills = [move for move in moves if not any(lexicon.unused(move.last, {opening.key, move.key}))]
    return len(kills) / len(moves)


def keys(openings):
    return [word.key for word in openings.words]


@seed(1)
@given(small_minds)
def test_an_opening_is_decent_has_an_answer_and_is_as_fair_as_any(mind):
    lexicon = mind.lexicon
    assume(lexicon.is_playable())
    possible = [w for w in lexicon.words if w.key not in lexicon.vulgar and first_moves(lexicon, w)]
    least = min(risk(lexicon, word) for word in possible)
    for openings in (mind.openings, mind.master_openings):
        assert set(openings.words) <= set(possible)
        assert {risk(lexicon, word) for word in openings.words} == {least}


def test_the_opening_itself_is_no_way_out_of_a_dead_end():
    assert keys(mind_of(["a b", "b a", "c a"]).openings) == ["c a"]


def test_a_vulgar_first_word_can_make_an_opening_unfair():
    words = ["a b", "b c", "c d", "b z", "e a"]
    assert keys(mind_of(words, vulgar=["b z"]).openings) == ["e a"]


def test_a_rare_fair_opening_beats_a_common_unfair_one():
    assert keys(mind_of(["a b", "b c", *filler(COMMON_WORDS), "d a"]).openings) == ["d a"]


def test_master_opens_past_the_horizon_or_as_far_from_the_end_as_it_can():
    assert keys(mind_of(path(*range(24))).master_openings) == ["0 1", "1 2"]
    assert keys(mind_of(path(*range(9))).master_openings) == ["0 1"]


@pytest.mark.parametrize(("kind", "answers"), [("openings", 8), ("master_openings", 3)])
def test_the_bundled_openings_are_common_fair_and_easy_to_answer(bundled, kind, answers):
    for word in getattr(bundled, kind).words:
        assert word.rank < COMMON_WORDS
        assert risk(bundled.lexicon, word) == 0
        assert (
            sum(move.rank < COMMON_WORDS for move in first_moves(bundled.lexicon, word)) >= answers
        )


def test_the_bundled_openings_vary(bundled):
    rng = random.Random(0)
    for level in (None, Level.MASTER):
        drawn = {bundled.opening(rng, level) for _ in range(5_000)}
        assert len(drawn) >= 300
        assert len({word.last for word in drawn}) > 30


def test_a_search_finds_no_early_end_after_masters_bundled_openings(bundled):
    for word in {word.last: word for word in bundled.master_openings.words}.values():
        verdict = finish(bundled.solve(word.last, {word.key}))
        assert verdict is None or verdict.words > 20, word
