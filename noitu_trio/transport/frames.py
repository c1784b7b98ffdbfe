"""The one kind of WebSocket frame that carries nearly all traffic (RFC 6455, section 5.2).

It is a whole binary message. Writing and reading it here spares each message two task switches.
"""

import struct

MAX_MESSAGE_BYTES = 4096
WHOLE_BINARY = 0x82
CLOSE = 0x88
_CONTROL = (CLOSE, 0x89, 0x8A)
_MASKED = 0x80
_TWO_BYTE_SIZE = 126
_SHORT, _MEDIUM, _LONG = (struct.Struct(f"!BB{size}").pack for size in ("", "H", "Q"))


def frame(message: bytes) -> bytes:
    """Return *message* as one frame from a server."""
    size = len(message)
    if size < _TWO_BYTE_SIZE:
        return _SHORT(WHOLE_BINARY, size) + message
    if size < 2**16:
        return _MEDIUM(WHOLE_BINARY, _TWO_BYTE_SIZE, size) + message
    return _LONG(WHOLE_BINARY, _TWO_BYTE_SIZE + 1, size) + message


def close_frame(code: int) -> bytes:
    return _MEDIUM(CLOSE, 2, code)


def measure(data: bytes) -> tuple[int, int] | None:
    """Return where the payload of the first frame of *data* starts and ends, as far as it tells.

    Return None unless it is a control frame, or a whole binary message within the limit.
    """
    if len(data) < 2:
        return 2, 2
    size = data[1] - _MASKED
    if 0 <= size < _TWO_BYTE_SIZE:
        return (6, 6 + size) if data[0] == WHOLE_BINARY or data[0] in _CONTROL else None
    if size == _TWO_BYTE_SIZE and data[0] == WHOLE_BINARY:
        size = int.from_bytes(data[2:4]) if len(data) >= 4 else _TWO_BYTE_SIZE
        return (8, 8 + size) if _TWO_BYTE_SIZE <= size <= MAX_MESSAGE_BYTES else None
    return None


def unmasked(data: bytes, start: int, end: int) -> bytes:
    size = end - start
    mask = (data[start - 4 : start] * (size // 4 + 1))[:size]
    return (int.from_bytes(data[start:end]) ^ int.from_bytes(mask)).to_bytes(size)
