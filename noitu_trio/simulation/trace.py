"""A run's messages as JSON Lines, and back."""

import json
from collections.abc import Iterator

from google.protobuf import json_format

from noitu_trio.simulation.history import unix_ms
from noitu_trio.simulation.transcript import Inbound, Outbound, Transcript
from noitu_trio.wire import game_pb2 as pb

SERVER = "server"


def trace_lines(transcript: Transcript, seed: int) -> Iterator[str]:
    """Yield a line for each message, as and when the server's end of its wire saw it."""
    sequence = 0
    for step in transcript.steps:
        if not isinstance(step, Inbound | Outbound):
            continue
        envelope = step.what
        if not isinstance(envelope, pb.ClientMessage | pb.ServerMessage):
            continue
        if kind := envelope.WhichOneof("payload"):
            sequence += 1
            inbound = isinstance(step, Inbound)
            payload = getattr(envelope, kind)
            line = {
                "seed": seed,
                "sequence": sequence,
                "timestamp": unix_ms(step.instant),
                "sender": step.wire if inbound else SERVER,
                "recipient": SERVER if inbound else step.wire,
                "type": kind,
                "payload": json_format.MessageToDict(payload, preserving_proto_field_name=True),
            }
            yield json.dumps(line, ensure_ascii=False)


def read_line(line: str) -> pb.ClientMessage | pb.ServerMessage:
    """Return the message that a line of a trace records."""
    fields = json.loads(line)
    envelope = pb.ServerMessage() if fields["sender"] == SERVER else pb.ClientMessage()
    json_format.ParseDict({fields["type"]: fields["payload"]}, envelope)
    return envelope
