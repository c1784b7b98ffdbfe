"""What a host can choose, and how each choice is written.

A parser raises ValueError with what it expected, which the command line shows in one line.
"""

import contextlib
import ipaddress
import re
from pathlib import Path
from urllib.parse import urlsplit

import attrs

from noitu_trio.transport.access import Network

MAX_WAIT_MS = 24 * 3600 * 1000
_UNIT_MS = {"ms": 1, "s": 1000, "m": 60_000, "h": 3_600_000, "d": 86_400_000, "w": 604_800_000}
_UNIT_BYTES = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9, "t": 10**12}
_UNIT_BYTES |= {"ki": 2**10, "mi": 2**20, "gi": 2**30, "ti": 2**40}
_NUMBER = r"([0-9]{1,15}(?:\.[0-9]+)?)"
_AMOUNT = rf"{_NUMBER} *({'|'.join(_UNIT_MS)}) *"


@attrs.frozen(kw_only=True)
class Settings:
    data_dir: Path
    turn_limit_ms: int = 30_000
    grace_ms: int = 30_000
    drain_timeout_ms: int = 0
    allowed_origins: tuple[str, ...] = ()
    trusted_proxies: tuple[Network, ...] = (
        ipaddress.ip_network("127.0.0.1"),
        ipaddress.ip_network("::1"),
    )
    max_rooms: int = 10_000
    max_connections: int = 20_000
    max_connections_per_ip: int = 500
    max_http_sockets: int = 2_048
    max_store_bytes: int = 10 * 10**9
    web_dir: Path | None = None


def parse_duration(text: str) -> int:
    """Return milliseconds."""
    text = f"{text}s" if re.fullmatch(_NUMBER, text) else text.lower()
    if not re.fullmatch(f"(?:{_AMOUNT})+", text):
        raise ValueError("expected a duration such as 500ms, 30s or 1m30s")
    return round(sum(float(number) * _UNIT_MS[unit] for number, unit in re.findall(_AMOUNT, text)))


def parse_wait(text: str) -> int:
    """Return a duration that a timer can take, in milliseconds."""
    if (wait_ms := parse_duration(text)) > MAX_WAIT_MS:
        raise ValueError("expected at most 24h")
    return wait_ms


def parse_turn_limit(text: str) -> int:
    if not (limit_ms := parse_wait(text)):
        raise ValueError("expected more than no time")
    return limit_ms


def parse_count(text: str) -> int:
    if not re.fullmatch("[0-9]{1,15}", text):
        raise ValueError("expected a whole number, in digits alone")
    return int(text)


def parse_cap(text: str) -> int:
    if not (count := parse_count(text)):
        raise ValueError("expected at least 1")
    return count


def parse_size(text: str) -> int:
    """Return bytes."""
    match = re.fullmatch(rf"{_NUMBER} *({'|'.join(_UNIT_BYTES)})b?", text.lower())
    if not match or not float(match[1]):
        raise ValueError("expected a size such as 500MB or 10GB")
    return round(float(match[1]) * _UNIT_BYTES[match[2]])


def parse_address(text: str) -> tuple[str, int]:
    match = re.fullmatch(r"(?:\[([0-9A-Fa-f:.]+)\]|([A-Za-z0-9._-]*)):([0-9]{1,5})", text)
    if not match or int(match[3]) >= 2**16:
        raise ValueError("expected host:port, such as 127.0.0.1:8080, or :8080 for every interface")
    return match[1] or match[2], int(match[3])


def parse_origins(text: str) -> tuple[str, ...]:
    # People paste whole origins, though only the host counts.
    return tuple(entry.rpartition("://")[2].rstrip("/") for entry in _entries(text.lower()))


def parse_networks(text: str) -> tuple[Network, ...]:
    try:
        return tuple(ipaddress.ip_network(entry, strict=False) for entry in _entries(text))
    except ValueError:
        raise ValueError("expected addresses or CIDRs, such as 127.0.0.1,10.0.0.0/8") from None


def parse_switch(text: str) -> bool:
    answers = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}
    if text.lower() not in answers:
        raise ValueError("expected yes or no")
    return answers[text.lower()]


def parse_log_format(text: str) -> str:
    if text.lower() not in {"text", "json"}:
        raise ValueError("expected text or json")
    return text.lower()


def parse_cluster_url(text: str) -> str:
    with contextlib.suppress(ValueError):  # Whose message could quote the password.
        parts = urlsplit(text)
        is_redis = parts.scheme in {"redis", "rediss"} and parts.hostname and parts.port != 0
        if is_redis and re.fullmatch("/?[0-9]*", parts.path) and not parts.fragment:
            return text
    raise ValueError(
        "expected redis://:password@host:6379 or rediss://…, with %-escapes in the password"
    )


def parse_path(text: str) -> Path:
    return Path(text).expanduser()


def parse_web_dir(text: str) -> Path:
    if not (parse_path(text) / "index.html").is_file():
        raise ValueError("expected a folder with an index.html")
    return parse_path(text)


def _entries(text: str) -> list[str]:
    return text.replace(",", " ").split()
