"""As test_planted_bugs, for what only a cluster can get wrong."""

import pytest

from noitu_trio.cluster.node import Node
from noitu_trio.cluster.standins import StandIns
from noitu_trio.cluster.visits import Visits
from noitu_trio.rooms.outbox import Outbox
from noitu_trio.simulation.scenario import simulate


async def nothing(*_):
    pass


BUGS = {
    "heard before it is stored": (Outbox, "send", lambda box, message: box.link.send(message)),
    "a lost tail goes unnoticed": (Node, "_condemn_shortened_rooms", nothing),
    "players are not told of a takeover": (Visits, "cut_loose_from_the_gone", lambda _: None),
    "a dead node's players stay present": (StandIns, "keep_only", lambda *_: None),
}


@pytest.mark.parametrize("bug", BUGS.values(), ids=BUGS)
def test_it_is_caught_within_200_seeds(monkeypatch, bug):
    monkeypatch.setattr(*bug)

    failure = next(filter(None, (simulate(seed, nodes=3).failure for seed in range(200))), None)

    assert failure
    assert failure.check != "exception", failure.detail
