"""Badly behaved connections to the benchmark's own server, on bare sockets to cost little."""

import contextlib
import json
import os
import socket
import sys
from collections import Counter
from subprocess import PIPE

import trio

from noitu_trio.load.crowd import next_address
from noitu_trio.transport.site import BUNDLE
from noitu_trio.wire import PROTOCOL_VERSION
from noitu_trio.wire import game_pb2 as pb

_UPGRADE = (
    "connection: upgrade\r\nupgrade: websocket\r\nsec-websocket-version: 13\r\n"
    "sec-websocket-key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)
_BINARY, _PING = 0x82, 0x89
_READ_EVERY_S = 0.5


def _request(path, headers=""):
    head = f"GET {path} HTTP/1.1\r\nhost: bench\r\nx-forwarded-for: {next_address()}\r\n"
    return f"{head}{headers}\r\n".encode()


def _frame(payload, opcode=_BINARY):
    return bytes([opcode, 0x80 + len(payload), 0, 0, 0, 0]) + payload


def message(**request):
    return _frame(pb.ClientMessage(**request).SerializeToString())


@contextlib.asynccontextmanager
async def bare_stream(address, *, narrow):
    """A *narrow* one is as over a poor link: loopback's own buffers take megabytes to fill."""
    host, port = address.split(":")
    with trio.socket.socket() as sock:
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 16384)
        if narrow:
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        await sock.connect((host, int(port)))
        yield trio.SocketStream(sock)


async def greet(stream):
    await stream.send_all(_request("/ws", _UPGRADE))
    if not (answer := await stream.receive_some()).startswith(b"HTTP/1.1 101"):
        raise ConnectionError(answer)
    await stream.send_all(message(hello=pb.Hello(protocol_version=PROTOCOL_VERSION, extended=True)))


async def _until_closed(stream):
    while await stream.receive_some(2**18):  # noqa: ASYNC110 (reading each answer would cost more)
        await trio.sleep(_READ_EVERY_S)


async def _flood(stream, data):
    async def send():
        with contextlib.suppress(trio.BrokenResourceError):
            while True:
                await stream.send_all(data)

    async with trio.open_nursery() as nursery:
        nursery.start_soon(send)
        await _until_closed(stream)
        nursery.cancel_scope.cancel()


async def flood_with_messages(stream):
    await greet(stream)
    await _flood(stream, message(ping=pb.Ping()) * 1000)


async def flood_with_websocket_pings(stream):
    await greet(stream)
    await _flood(stream, _frame(b"", _PING) * 1000)


async def flood_with_http_requests(stream):
    await _flood(stream, _request("/") * 100)


async def stall_in_a_message(stream):
    await greet(stream)
    await stream.send_all(message(send_chat=pb.SendChat(text="xin chào"))[:-1])
    await trio.sleep_forever()


async def stall_in_a_download(stream):
    [script] = BUNDLE.glob("assets/index-*.js")
    await stream.send_all(_request(f"/assets/{script.name}"))
    await trio.sleep_forever()


async def never_finish_a_request(stream):
    for byte in _request("/ws", _UPGRADE)[:-1]:
        await stream.send_all(bytes([byte]))
        with trio.move_on_after(1):
            await _until_closed(stream)
            return


_STALLS = (stall_in_a_message, stall_in_a_download)
KINDS = (
    never_finish_a_request,
    *_STALLS,
    flood_with_messages,
    flood_with_websocket_pings,
    flood_with_http_requests,
)


@contextlib.asynccontextmanager
async def pestering(server, kind, count, pause_s):
    """Keep *count* of a *kind* going, each back *pause_s* after it is cut off. Give their tally.

    They have a process of their own, which yields to the players' load so as not to delay that.
    """
    tally, arguments = Counter(), map(str, (server.address, kind.__name__, count, pause_s))
    process = await trio.lowlevel.open_process(
        [sys.executable, "-m", __name__, *arguments], stdin=PIPE, stdout=PIPE
    )
    async with process.stdout, process.stdin:
        await process.stdout.receive_some()
        yield tally
        await process.stdin.aclose()
        tally.update(json.loads(await process.stdout.receive_some()))
    await process.wait()


async def _pester_until_told(address, kind, count, pause_s):
    tally = Counter()

    async def pester(delay_s):
        await trio.sleep(delay_s)
        while True:
            try:
                async with bare_stream(address, narrow=kind in _STALLS) as stream:
                    tally["connections"] += 1
                    await kind(stream)
            except* (ConnectionError, trio.BrokenResourceError):
                pass
            tally["cut off"] += 1
            await trio.sleep(pause_s)

    async with trio.open_nursery() as nursery:
        os.write(1, b"ready")
        for number in range(count):
            nursery.start_soon(pester, pause_s * number / count)
        await trio.lowlevel.wait_readable(sys.stdin)
        nursery.cancel_scope.cancel()
    os.write(1, json.dumps(tally).encode())


if __name__ == "__main__":
    os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    _, address, name, count, pause_s = sys.argv
    trio.run(_pester_until_told, address, globals()[name], int(count), float(pause_s))
