"""Steps that many stories share."""

import pytest
import trio

from noitu_trio.client import ClosedError
from noitu_trio.wire import game_pb2 as pb

TURN_MS = GRACE_MS = 30_000


async def error(client):
    return (await client.expect(pb.ServerError)).code


async def closed(client):
    """Return the close code, which must come next."""
    with pytest.raises(ClosedError) as caught:
        await client.receive()
    return caught.value.code


async def hears_nothing(client, seconds=1):
    with trio.move_on_after(seconds):
        raise AssertionError(f"heard {await client.receive()}")


async def play(rig, players):
    """Have the player to act play a word, and everyone hear it."""
    actor = next(player for player in players if player.turn.my_turn)
    await actor.submit_word(rig.answers(actor)[0])
    for player in players:
        await player.skip_to(pb.TurnUpdate)


async def arriving_at(rig, client, at_ms):
    """Wait, and have the client's next message or cut reach the server at that very instant."""
    await rig.sleep_until(at_ms - 1)
    rig.wire(client).aim_ms = at_ms


async def cut_at(rig, client, at_ms):
    await arriving_at(rig, client, at_ms)
    rig.wire(client).cut()


def seat(client):
    return next(row.player_id for row in client.turn.players or client.room.players if row.is_me)


async def restart(rig, how="crash", *, down_s=1, words=None):
    await getattr(rig.host, how)()
    await trio.sleep(down_s)
    await rig.host.start(words)


async def resume(rig, client, *, extended=False):
    back = await rig.player(token=client.token, extended=extended)
    await back.skip_to(pb.RoomState)
    return back
