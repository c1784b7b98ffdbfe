"""A broken client ends its own connection, quietly, beside a game that goes on."""

import contextlib
import random

import pytest
import trio
from trio_websocket import ConnectionRejected

from noitu_trio.simulation import Weather
from noitu_trio.wire import game_pb2 as pb
from tests.stories.acts import play

pytestmark = [pytest.mark.unrefereed, pytest.mark.rig(turn_limit_ms=600_000)]


def upgrade(extra=b"", host=b"localhost", key=b"AAAAAAAAAAAAAAAAAAAAAA=="):
    return (
        b"GET /ws HTTP/1.1\r\nHost: %s\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: %s\r\n%s\r\n" % (host, key, extra)
    )


def frame(first_byte, payload=b""):
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
    return bytes([first_byte]) + length + bytes(4) + payload


def message(**payload):
    return frame(0x82, pb.ClientMessage(**payload).SerializeToString())


HELLO = message(hello={"protocol_version": 2})
PING = frame(0x89)

# What is sent, a write at a time, and what the answer must hold.
BROKEN = {
    "TLS": ([b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03" + bytes(500)], b" 400 "),
    "huge header": ([upgrade(b"X: " + b"a" * 100_000 + b"\r\n")], b" 431 "),
    "host not ASCII": ([upgrade(host="nối".encode())], b" 101 "),
    "subprotocol not ASCII": ([upgrade(b"Sec-WebSocket-Protocol: \xff\r\n")], b" 101 "),
    "origin not ASCII": ([upgrade(b"Origin: http://\xff[\r\n")], b" 403 "),
    "forwarded nonsense": ([upgrade(b"X-Forwarded-For: \xff, [, ::%:\r\n")], b" 101 "),
    "no key": ([upgrade().replace(b"Sec-WebSocket-Key", b"X")], b" 400 "),
    "old version": ([upgrade().replace(b"n: 13", b"n: 8")], b" 426 "),
    "a body": ([b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 2\r\n\r\nhi"], b" 413 "),
    "HEAD with a body": ([b"HEAD / HTTP/1.1\r\nHost: a\r\nContent-Length: 2\r\n\r\nhi"], b" 413 "),
    "odd method": ([b"CONNECT a:1 HTTP/1.1\r\nHost: a\r\n\r\n"], b" 404 "),
    "odd path": ([b"GET /%00%ff/../%0a HTTP/1.0\r\n\r\n"], b"HTTP/1.1 "),
    "half a request": ([b"GET /ws HTT"], b""),
    "half a frame": ([upgrade(), HELLO[:7]], b"handshake_required"),
    "no mask": ([upgrade(), b"\x82\x01a"], b"\x03\xea"),
    "odd opcode": ([upgrade(), frame(0x83)], b"\x03\xea"),
    "text not UTF-8": ([upgrade(), frame(0x81, b"\xff")], b"\x88"),
    "string not UTF-8": ([upgrade(), frame(0x82, b"\x0a\x03\x1a\x01\xff")], b"bad_frame"),
    "two too big": ([upgrade(), frame(0x82, bytes(5000)) * 2], b"\x03\xf1"),
    "endless length": ([upgrade(), b"\x82\xff\x7f" + b"\xff" * 7 + bytes(9000)], b"\x03\xf1"),
    "ping while closing": ([upgrade(), frame(0x81, b"a") + PING, PING], b"bad_frame"),
    "a usual goodbye": ([upgrade(), frame(0x88, b"\x03\xe9")], b"\x88\x02\x03\xe9"),
    "a goodbye with a reason": ([upgrade(), frame(0x88, b"\x0f\xa0bye")], b"\x88\x05\x0f\xa0bye"),
    "half a close code": ([upgrade(), frame(0x88, b"\x03")], b"\x03\xea"),
    "a long ping": ([upgrade(), frame(0x89, bytes(126))], b"\x03\xea"),
    "frames before the answer": ([upgrade() + HELLO + PING], b" 101 "),
}


async def talk(rig, writes):
    """Return all that the server sends before it ends the connection."""
    wire, heard = rig.network.dial("broken", "127.0.0.1", Weather()), b""
    with contextlib.suppress(trio.BrokenResourceError):
        for data in writes:
            await wire.send_all(data)
            await trio.sleep(0.01)
    async for data in wire:
        heard += data
    await wire.aclose()
    return heard


@pytest.fixture
async def bystanders(rig, logs):
    players = await rig.table()
    yield players
    await play(rig, players)
    await trio.sleep(3)
    assert rig.host.server.hub.door.connections == 2
    assert [entry for entry in logs if entry["log_level"] != "debug"] == []


@pytest.mark.parametrize(("writes", "answer"), BROKEN.values(), ids=BROKEN)
async def test_it_is_answered_and_closed(rig, autojump_clock, bystanders, writes, answer):
    assert answer in await talk(rig, writes)


@pytest.mark.parametrize(
    "flood", [PING * 5000, frame(0x02) + frame(0x00) * 5000], ids=["pings", "empty fragments"]
)
async def test_a_flood_of_frames_that_are_no_message_is_cut_off_at_once(
    rig, autojump_clock, bystanders, flood
):
    began = rig.now()

    await talk(rig, [upgrade(), HELLO, flood])

    assert rig.now() - began < 100


async def test_a_client_may_ping_every_second_and_send_its_messages_in_pieces(
    rig, autojump_clock, bystanders
):
    an = await rig.player()
    ping = pb.ClientMessage(ping={"client_time_ms": 7}).SerializeToString()
    for _ in range(400):
        await trio.sleep(1)
        await rig.wire(an).send_all(frame(0x02, ping[:1]) + frame(0x89, bytes(100)))
        await rig.wire(an).send_all(frame(0x80, ping[1:]))
        assert (await an.expect(pb.Pong)).client_time_ms == 7
    await an.drop()


async def test_a_connection_may_end_at_any_byte(rig, autojump_clock, bystanders):
    whole = [upgrade(), HELLO + message(create_room={}) + frame(0x88)]
    for part, data in enumerate(whole):
        for length in range(1, len(data)):
            wire = rig.network.dial("broken", "127.0.0.1", Weather())
            for write in [*whole[:part], data[:length]]:
                await wire.send_all(write)
                await trio.sleep(0.001)
            wire.cut()
    await trio.sleep(31)

    assert len(rig.host.server.hub.rooms) == 1


async def test_random_damage_to_a_session_harms_nothing_else(rig, autojump_clock, bystanders):
    rng = random.Random(1)
    for _ in range(200):
        writes = [bytearray(upgrade()), bytearray(HELLO + message(create_room={}) + PING)]
        for _ in range(3):
            damaged = rng.choice(writes)
            damaged[rng.randrange(len(damaged))] = rng.randrange(256)
        with trio.move_on_after(0.1):
            await talk(rig, writes)
        rig.network.wires[-1].cut()


@pytest.mark.rig(max_http_sockets=5)
async def test_sockets_that_never_finish_their_request_make_way_for_players(rig, autojump_clock):
    stalled = [rig.network.dial("stalled", "10.9.9.9", Weather()) for _ in range(50)]
    await trio.sleep(0.01)

    await play(rig, await rig.table())

    assert sum(wire.outbound.ended for wire in stalled) >= 45


@pytest.mark.rig(max_connections_per_ip=1)
async def test_an_address_is_free_again_when_its_connection_ends(rig, autojump_clock):
    first = await rig.connect(address="10.1.1.1")
    with pytest.raises(ConnectionRejected) as refusal:
        await rig.connect(address="::ffff:10.1.1.1")
    await first.drop()
    await trio.sleep(0.01)

    await rig.connect(address="10.1.1.1")
    assert refusal.value.status_code == 503
