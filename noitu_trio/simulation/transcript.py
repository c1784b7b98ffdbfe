"""A run's bytes, read back into the messages that crossed each wire."""

import enum
from collections import defaultdict
from collections.abc import Iterator

import attrs
from google.protobuf.message import DecodeError
from wsproto.frame_protocol import Frame, FrameProtocol, Opcode

from noitu_trio.simulation.history import Act, Happening, History, OnWire
from noitu_trio.wire import game_pb2 as pb


class Signal(enum.Enum):
    """What a server can learn of a connection, besides a request."""

    OPENED = enum.auto()
    GARBAGE = enum.auto()
    PONG = enum.auto()
    GONE = enum.auto()


@attrs.frozen
class Inbound:
    instant: float
    wire: str
    what: pb.ClientMessage | Signal


@attrs.frozen
class Outbound:
    instant: float
    wire: str
    what: pb.ServerMessage | int  # A message, or a close code.


@attrs.define
class Transcript:
    steps: list[Inbound | Outbound | Act] = attrs.Factory(list)
    sent: defaultdict[str, list[Outbound]] = attrs.Factory(lambda: defaultdict(list))
    backed_up: set[str] = attrs.Factory(set)


class _Frames:
    """The WebSocket frames of one direction of a wire, after its HTTP head."""

    def __init__(self, *, to_client: bool) -> None:
        self.head = b""
        self.open = False
        self._protocol = FrameProtocol(client=to_client, extensions=[])
        self._message = b""

    def feed(self, data: bytes) -> Iterator[Frame]:
        if not self.open:
            self.head, blank_line, data = (self.head + data).partition(b"\r\n\r\n")
            self.open = bool(blank_line)
        if not self.open or not self.head.startswith((b"GET /ws ", b"HTTP/1.1 101")):
            return
        self._protocol.receive_bytes(data)
        for frame in self._protocol.received_frames():
            if frame.opcode is Opcode.BINARY:
                assert isinstance(frame.payload, bytes | bytearray)
                self._message += frame.payload
                if frame.message_finished:
                    yield frame._replace(payload=self._message)
                    self._message = b""
            elif frame.message_finished:
                yield frame


def transcribe(history: History) -> Transcript:
    transcript = Transcript()
    inbound: defaultdict[str, _Frames] = defaultdict(lambda: _Frames(to_client=False))
    outbound: defaultdict[str, _Frames] = defaultdict(lambda: _Frames(to_client=True))
    for entry in history:
        if not isinstance(entry, OnWire):
            transcript.steps.append(entry)
        elif entry.what is Happening.BACKED_UP:
            transcript.backed_up.add(entry.wire)
        elif entry.what is Happening.BROKE:
            transcript.steps.append(Inbound(entry.instant, entry.wire, Signal.GONE))
        elif entry.what is Happening.RECEIVED:
            heard = map(_read_inbound, inbound[entry.wire].feed(entry.data))
            transcript.steps += [Inbound(entry.instant, entry.wire, what) for what in heard if what]
        else:
            _read_outbound(transcript, entry, outbound[entry.wire])
    return transcript


def _read_inbound(frame: Frame) -> pb.ClientMessage | Signal | None:
    if frame.opcode is not Opcode.BINARY:
        signals = {Opcode.PONG: Signal.PONG, Opcode.CLOSE: Signal.GONE, Opcode.TEXT: Signal.GARBAGE}
        return signals.get(frame.opcode)
    assert isinstance(frame.payload, bytes)
    try:
        return pb.ClientMessage.FromString(frame.payload)
    except DecodeError:
        return Signal.GARBAGE


def _read_outbound(transcript: Transcript, entry: OnWire, frames: _Frames) -> None:
    if not frames.head and entry.data.startswith(b"HTTP/1.1 101"):
        transcript.steps.append(Inbound(entry.instant, entry.wire, Signal.OPENED))
    for frame in frames.feed(entry.data):
        what: pb.ServerMessage | int
        if frame.opcode is Opcode.BINARY and isinstance(frame.payload, bytes):
            what = pb.ServerMessage.FromString(frame.payload)
        elif isinstance(frame.payload, tuple):
            what = int(frame.payload[0])
        else:
            continue
        sent = Outbound(entry.instant, entry.wire, what)
        transcript.steps.append(sent)
        transcript.sent[entry.wire].append(sent)
