import random

from hypothesis import assume, given, seed

from noitu_trio.bots import Openings
from noitu_trio.lexicon import COMMON_WORDS
from tests.bots.lexicons import filler, lexicon_of, small_lexicons


def first_moves(lexicon, opening):
    return list(lexicon.unused(opening.last, {opening.key}))


def is_fair(lexicon, opening):
    moves = first_moves(lexicon, opening)
    return bool(moves) and all(
        list(lexicon.unused(move.last, {opening.key, move.key})) for move in moves
    )


def openings(words):
    return [word.key for word in Openings(lexicon_of(words)).words]


@seed(1)
@given(small_lexicons)
def test_an_opening_has_an_answer_and_is_fair_if_any_word_is(lexicon):
    assume(any(first_moves(lexicon, word) for word in lexicon.words))
    words = Openings(lexicon).words
    assert words
    assert all(first_moves(lexicon, word) for word in words)
    if any(is_fair(lexicon, word) for word in lexicon.words):
        assert all(is_fair(lexicon, word) for word in words)


def test_the_opening_itself_is_no_way_out_of_a_dead_end():
    assert openings(["a b", "b a", "c a"]) == ["c a"]


def test_a_file_with_no_fair_opening_still_opens():
    assert openings(["a b", "b c"]) == ["a b"]


def test_a_rare_fair_opening_beats_a_common_unfair_one():
    assert openings(["a b", "b c", *filler(COMMON_WORDS), "d a"]) == ["d a"]


def test_the_bundled_openings_are_common_fair_and_easy_to_answer(bundled):
    for word in Openings(bundled).words:
        assert word.rank < COMMON_WORDS
        assert is_fair(bundled, word)
        assert sum(move.rank < COMMON_WORDS for move in first_moves(bundled, word)) >= 8


def test_the_bundled_openings_vary(bundled):
    draw, rng = Openings(bundled).draw, random.Random(0)
    drawn = {draw(rng) for _ in range(1_000)}
    assert len(drawn) > 300
    assert len({word.last for word in drawn}) > 50
