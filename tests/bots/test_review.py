import math
import random

from noitu_trio.bots import Note, Review, Slip, finish
from noitu_trio.bots.review import MAX_REVIEW_STEPS, MAX_REVIEWED_TURNS
from noitu_trio.bots.steps import STEPS_PER_STRIDE
from tests.bench.bots import play
from tests.bots.lexicons import brute_force, mind_of, path, random_mind


def reviewed(words, chain, unanswered=True, vulgar=()):
    return finish(mind_of([*words, "o a"], vulgar).review(["o a", *chain], unanswered))


def anything(mind, syllable, used, rng):
    return rng.choice(list(mind.lexicon.unused(syllable, used)) or [None])


def test_a_game_without_a_slip_has_no_notes():
    assert reviewed([*path(*"abcd"), "a e"], path(*"abcd")) == Review([], [])


def test_a_win_that_is_handed_over_is_given_away():
    review = reviewed([*path(*"abcd"), *path(*"aef")], path(*"aef"))
    assert review.notes == [Note(0, Slip.GIVEN_AWAY, "a b", wins_in=3)]


def test_an_open_game_can_be_given_away():
    review = reviewed([*path(*"abc"), *path(*"aef")], path(*"aef"), vulgar=["b c"])
    assert review.notes == [Note(0, Slip.GIVEN_AWAY, "a b", wins_in=None)]


def test_a_win_that_is_passed_over_for_an_open_game_is_missed():
    review = reviewed(["a z", *path(*"abc")], ["a b"], vulgar=["b c"])
    assert review == Review([Note(0, Slip.MISSED, "a z", wins_in=1)], answers=[])


def test_the_last_turn_counts_only_if_its_player_failed_to_answer():
    assert reviewed(["a b"], []) == Review([Note(0, Slip.MISSED, "a b", wins_in=1)], ["a b"])
    assert reviewed(["a b"], [], unanswered=False) == Review([], ["a b"])


def test_a_game_may_hold_words_that_the_lexicon_lacks():
    review = reviewed(["b c"], ["a new", "new b"])
    assert review == Review([Note(2, Slip.MISSED, "b c", wins_in=1)], ["b c"])


def test_every_note_holds_by_brute_force_and_no_slip_is_overlooked():
    for seed in range(1_000):
        rng = random.Random(seed)
        mind = random_mind(rng)
        win, loss = brute_force(mind.lexicon)
        chain = play(mind, rng.choice(mind.lexicon.words), [anything], rng)
        keys = [word.key for word in chain]
        wins = [win(w.last, frozenset(keys[: n + 1])) < math.inf for n, w in enumerate(chain)]

        notes = finish(mind.review(keys, unanswered=True)).notes

        slips = [move for move in range(len(chain) - 1) if wins[move] and wins[move + 1]]
        assert [note.move for note in notes] == slips, seed
        for note in notes:
            better, used = mind.lexicon.find(note.better), frozenset(keys[: note.move + 1])
            assert better in mind.lexicon.unused(chain[note.move].last, used)
            lasts = 1 + loss(better.last, used | {better.key})
            assert lasts <= (note.wins_in or len(mind.lexicon.words)), seed


def test_a_game_of_thousands_of_words_is_reviewed_at_its_end_in_bounded_steps(bundled):
    rng = random.Random(0)

    def roomiest(mind, syllable, used, _rng):
        words = mind.lexicon.offers(syllable, used) if len(used) < 4_000 else ()
        return max(words, key=lambda word: len(mind.lexicon.answers(word.last)), default=None)

    keys = [word.key for word in play(bundled, bundled.opening(rng, None), [roomiest], rng)]
    assert len(keys) > 2_000

    assert len(list(bundled.review(keys, unanswered=True))) < MAX_REVIEW_STEPS / STEPS_PER_STRIDE
    notes = finish(bundled.review(keys, unanswered=True)).notes
    assert notes[0].move >= len(keys) - MAX_REVIEWED_TURNS
    assert notes[-1].move > len(keys) - 10
