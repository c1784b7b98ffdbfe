import itertools

import trio
import trio.testing

from noitu_trio.rooms.thinking import MAX_WAITING_THINKERS, STEPS_PER_SLICE, BotTurn

LAST_THOUGHT = 10 * STEPS_PER_SLICE


def turn(thoughts=None):
    return BotTurn(turn_seq=1, due=0, steps=iter(thoughts or range(1, LAST_THOUGHT + 1)))


async def think_together(turns):
    slot = trio.Lock()
    async with trio.open_nursery() as nursery, slot:
        for each in turns:
            nursery.start_soon(each.think, slot)
        await trio.testing.wait_all_tasks_blocked()
    return [each.choice() for each in turns]


def test_a_bot_that_never_got_the_slot_takes_one_step():
    assert turn().choice() == 1


async def test_bots_take_the_slot_in_turn_for_a_slice_each():
    order = []
    await think_together([turn(order.append(name) for name in [bot] * 50) for bot in "ab"])
    assert {len(list(run)) for _, run in itertools.groupby(order)} == {STEPS_PER_SLICE}


async def test_in_a_crowd_the_excess_bots_think_for_one_slice():
    choices = await think_together([turn() for _ in range(MAX_WAITING_THINKERS + 30)])
    assert sorted(choices) == [STEPS_PER_SLICE] * 30 + [LAST_THOUGHT] * MAX_WAITING_THINKERS
