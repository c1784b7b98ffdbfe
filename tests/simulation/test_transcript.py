import trio

from noitu_trio.simulation.transcript import Inbound, Signal


async def test_a_text_frame_that_arrives_in_parts_counts_once_it_is_whole(rig, autojump_clock):
    wire = rig.wire(await rig.player())
    await wire.send_all(b"\x81\x82\0\0\0\0a")
    await trio.sleep(1)
    await wire.send_all(b"b")
    await trio.sleep(1)

    arrivals = [step for step in rig.transcript().steps if isinstance(step, Inbound)]
    assert [int(step.instant) for step in arrivals if step.what is Signal.GARBAGE] == [1]
