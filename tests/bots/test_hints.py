from hypothesis import given, seed
from hypothesis import strategies as st

from noitu_trio.bots.hints import HINT_VOCABULARY_WORDS
from tests.bots.lexicons import filler, mind_of, path, small_minds

# From a: b lets the next word end the game, and d does not.
FORK = [*path(*"abc"), *path(*"adefg")]


def test_a_hint_passes_over_a_word_that_loses_at_once():
    assert mind_of(FORK).hint("a", set()).key == "a d"


def test_a_hint_counts_used_words():
    assert mind_of(FORK).hint("a", {"b c"}).key == "a b"
    assert mind_of(FORK).hint("a", {"e f"}).key == "a b"


def test_a_hint_is_familiar_before_it_is_safe():
    words = [*FORK[:2], *filler(HINT_VOCABULARY_WORDS), *FORK[2:]]
    assert mind_of(words).hint("a", set()).key == "a b"


def test_familiar_answers_are_the_five_commonest_that_may_be_said():
    mind = mind_of([f"a {n}" for n in range(9)], vulgar=["a 1"])
    assert [word.last for word in mind.familiar_answers("a", {"a 0"})] == list("23456")


@seed(1)
@given(small_minds, st.data())
def test_there_is_a_hint_whenever_a_decent_word_is_left(mind, data):
    used = {word.key for word in data.draw(st.sets(st.sampled_from(mind.lexicon.words)))}
    assert mind.hint("a", used) in (list(mind.lexicon.offers("a", used)) or [None])
