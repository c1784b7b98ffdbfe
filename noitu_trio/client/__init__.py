"""A typed trio client for the game's protocol. See docs/client.md."""

from noitu_trio.client.connecting import connect, connect_over
from noitu_trio.client.player import Client, Payload, Tap, UnexpectedMessageError
from noitu_trio.client.websocket import ClosedError

__all__ = [
    "Client",
    "ClosedError",
    "Payload",
    "Tap",
    "UnexpectedMessageError",
    "connect",
    "connect_over",
]
