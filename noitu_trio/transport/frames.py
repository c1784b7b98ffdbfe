"""The few kinds of WebSocket frame that make up nearly all traffic (RFC 6455, section 5.2)."""

import struct

MAX_MESSAGE_BYTES = 4096
WHOLE_BINARY = 0x82
CLOSE, PING, PONG = 0x88, 0x89, 0x8A
CONTROL = 0x08  # The bit that all three have.
MAX_CONTROL_BYTES = 125
_MASKED = 0x80
_TWO_BYTE_SIZE = 126
_SHORT, _MEDIUM, _LONG = (struct.Struct(f"!BB{size}").pack for size in ("", "H", "Q"))


def frame(message: bytes, kind: int = WHOLE_BINARY) -> bytes:
    """Return *message* as one frame from a server."""
    size = len(message)
    if size < _TWO_BYTE_SIZE:
        return _SHORT(kind, size) + message
    if size < 2**16:
        return _MEDIUM(kind, _TWO_BYTE_SIZE, size) + message
    return _LONG(kind, _TWO_BYTE_SIZE + 1, size) + message


def measure(data: bytes) -> tuple[int, int] | None:
    """Return where the payload of the first frame of *data* starts and ends, as far as it tells.

    Return None if it has no mask, or a size that is badly written or over the limit.
    """
    if len(data) < 2:
        return 2, 2
    size = data[1] - _MASKED
    if 0 <= size < _TWO_BYTE_SIZE:
        return 6, 6 + size
    if size == _TWO_BYTE_SIZE:
        size = int.from_bytes(data[2:4]) if len(data) >= 4 else _TWO_BYTE_SIZE
        return (8, 8 + size) if _TWO_BYTE_SIZE <= size <= MAX_MESSAGE_BYTES else None
    return None


def unmasked(data: bytes, start: int, end: int) -> bytes:
    size = end - start
    mask = (data[start - 4 : start] * (size // 4 + 1))[:size]
    return (int.from_bytes(data[start:end]) ^ int.from_bytes(mask)).to_bytes(size)
