import attrs

from noitu_trio.simulation.study import Conditions, Tally

STEADY = Conditions(
    turn_limit_ms=30_000, grace_ms=30_000, delay_ms=50, jitter_ms=0, drop_every_ms=0, drop_for_ms=0
)


def study(**changes):
    conditions, tally = attrs.evolve(STEADY, **changes), Tally()
    for seed in range(4):
        tally.play_pair(conditions, seed)
    return tally.findings(conditions)


def test_a_steady_network_costs_nothing_but_its_delay():
    found = study()

    assert (found.drops, found.turns_lost, found.seats_lost) == (0, 0, 0)
    assert found.round_trip_median_ms == found.round_trip_p99_ms == 100
    assert found.turns > 100


def test_a_short_grace_costs_seats_and_a_long_one_only_turns():
    drops = {"drop_every_ms": 60_000, "drop_for_ms": 20_000}

    short, long = study(grace_ms=2_000, **drops), study(grace_ms=600_000, **drops)

    assert short.seats_lost > short.drops / 2
    assert long.seats_lost == 0 < long.turns_lost
