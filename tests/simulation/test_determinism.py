import pytest
import trio

from noitu_trio.simulation import run_seeded
from noitu_trio.simulation.scenario import simulate


async def order_of_tasks():
    order = []

    async def note(number):
        await trio.sleep(1)
        order.append(number)

    async with trio.open_nursery() as nursery:
        for number in range(30):
            nursery.start_soon(note, number)
    return tuple(order)


def test_trios_private_switch_still_gives_one_order_of_tasks_for_each_seed():
    assert len({run_seeded(order_of_tasks, 1) for _ in range(20)}) == 1
    assert len({run_seeded(order_of_tasks, seed) for seed in range(20)}) == 20


def test_a_few_seeds_pass_and_finish_games():
    runs = [simulate(seed) for seed in range(10)]

    assert [run.failure for run in runs] == [None] * 10
    assert sum(run.reached["games"] for run in runs) >= 10


@pytest.mark.parametrize(
    ("seed", "nodes"),
    [
        pytest.param(500330, 1, id="a cut just as another seat's grace ends"),
        pytest.param(504002, 1, id="a change in the hall just after its page went out"),
        pytest.param(500917, 1, id="a change in a quiet hall just after a tick"),
        pytest.param(504831, 1, id="a change just after a tick, and more in that second"),
        pytest.param(508178, 1, id="a change just after a tick, then a room's news"),
        pytest.param(506679, 1, id="a turn and a grace ending together in a drain"),
        pytest.param(501445, 3, id="a room closes before its watcher elsewhere has heard of it"),
        pytest.param(501601, 3, id="a profile is deleted that two at one table wear"),
        pytest.param(501853, 3, id="a node freezes while a Hello awaits the others"),
        pytest.param(506984, 3, id="typing and a word leave in one letter"),
    ],
)
def test_seeds_that_reach_a_rare_tie_or_race_pass(seed, nodes):
    assert simulate(seed, nodes=nodes).failure is None
