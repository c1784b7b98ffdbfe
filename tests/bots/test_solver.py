import random

import pytest

from noitu_trio.bots import Verdict, finish
from noitu_trio.bots.position import UNKNOWN, Position, is_won
from noitu_trio.bots.search import solve
from noitu_trio.bots.steps import WORK_PER_STEP
from tests.bench.bots import casual, match
from tests.bots.lexicons import brute_force, mind_of, path, random_mind

NOTHING = frozenset()


def verdict(words, used=(), vulgar=(), **options):
    return finish(mind_of(words, vulgar).solve("a", set(used), **options))


def results(position):
    return [None if length == UNKNOWN else is_won(length) for length in position.lengths]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["b c"], Verdict(won=False, words=0)),
        (["a b"], Verdict(won=True, words=1)),
        ([*path(*"abcd"), "a e"], Verdict(won=True, words=1)),
        ([*path(*"abcde"), "a d"], Verdict(won=False, words=4)),
        (["a a"], Verdict(won=True, words=1)),
        (["a a", "a x a"], Verdict(won=False, words=2)),
        (["a a", *path(*"abc")], Verdict(won=True, words=3)),
        (["a b", "b a"], Verdict(won=False, words=2)),
        (["a b", "a x b", "b a"], Verdict(won=True, words=3)),
        (["a b", "b a", "a c", "c a"], Verdict(won=False, words=4)),
        (["a b", "b a", "b z", "a c", "c a", "c z"], Verdict(won=False, words=2)),
    ],
)
def test_working_back_proves_loops_pairs_and_parallels(words, expected):
    assert verdict(words, search_steps=0) == expected


def test_a_cycle_takes_a_search():
    assert verdict(path(*"abca"), search_steps=0) is None
    assert verdict(path(*"abca")) == Verdict(won=True, words=3)


def test_a_used_word_overturns_the_proofs_that_rested_on_it():
    assert verdict(path(*"abcd"), used=["c d"]) == Verdict(won=False, words=2)
    assert verdict(["a b", "b a"], used=["b a", "not listed"]) == Verdict(won=True, words=1)


def test_a_vulgar_word_wins_nothing_but_may_save_the_loser():
    assert verdict(["a b"], vulgar=["a b"]) is None
    assert verdict(["a b", "b c"], vulgar=["b c"]) is None
    assert verdict(["a b", "b c"], vulgar=["a b"]) == Verdict(won=False, words=2)


@pytest.mark.parametrize("vulgar_share", [0, 0.15])
def test_every_claim_holds_by_brute_force_as_words_are_used(vulgar_share):
    for seed in range(2_000):
        rng = random.Random(seed)
        lexicon = random_mind(rng, vulgar_share).lexicon
        win, loss = brute_force(lexicon)
        position, used = finish(Position.of(lexicon)), NOTHING
        for _ in range(3):
            for key, syllable in position.links.numbers.items():
                length = finish(solve(position, syllable, max_steps=1_000))
                if length == UNKNOWN:
                    assert lexicon.vulgar, (seed, key)
                else:
                    assert (win if is_won(length) else loss)(key, used) <= length, (seed, key)
            batch = {word.key for word in rng.choices(lexicon.words, k=rng.randint(1, 2))} - used
            finish(position.spend(batch))
            used |= batch


def test_proving_again_in_part_decides_what_proving_afresh_does(bundled):
    start = finish(Position.of(bundled.lexicon))
    used = {
        word.key for chain in match(bundled, casual, casual, range(200)).chains for word in chain
    }
    left = [word.key for word in bundled.lexicon.words if word.key not in used]
    afresh = finish(Position.of(mind_of(left, bundled.lexicon.vulgar).lexicon))

    in_part, expected = results(finish(start.without(used))), results(afresh)

    assert in_part != results(start)
    for key, number in start.links.numbers.items():
        assert in_part[number] == expected[afresh.links.number(key)], key


def test_a_search_that_is_cut_short_leaves_the_position_as_it_was(bundled):
    position = finish(Position.of(bundled.lexicon))
    untouched = finish(position.without(()))
    unproved = (number for number, length in enumerate(position.lengths) if length == UNKNOWN)
    for steps, syllable in zip(range(1, 40), unproved, strict=False):
        assert len(list(solve(position, syllable, steps))) <= steps
    assert (position.lengths, position.hopes) == (untouched.lengths, untouched.hopes)
    assert position.links.exits == untouched.links.exits


def test_a_step_stays_short_where_every_word_has_its_opposite(monkeypatch):
    looks, is_won_outright = [0], Position.is_won_outright

    def counted(*args):
        looks[-1] += 1
        return is_won_outright(*args)

    monkeypatch.setattr(Position, "is_won_outright", counted)
    words = [f"s{a} s{b}" for a in range(100) for b in range(100)]
    looks.extend(0 for _ in Position.of(mind_of([*words, "s0 end"]).lexicon))

    assert 0 < max(looks) <= WORK_PER_STEP
