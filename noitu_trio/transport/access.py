"""Whose connection this is, and whether its page may open one."""

import fnmatch
import ipaddress
from collections.abc import Sequence

import attrs
import h11

Network = ipaddress.IPv4Network | ipaddress.IPv6Network
IpAddress = ipaddress.IPv4Address | ipaddress.IPv6Address

_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


def header(request: h11.Request, name: bytes) -> str:
    """Return a header's value, with repeats joined as HTTP defines, or an empty string."""
    return b",".join(value for key, value in request.headers if key == name).decode("latin-1")


@attrs.frozen
class Access:
    allowed_origins: Sequence[str]
    trusted_proxies: Sequence[Network]

    def allows_origin(self, request: h11.Request) -> bool:
        origin = header(request, b"origin").lower()
        if not origin:
            return True
        scheme, _, authority = origin.partition("://")
        port = _DEFAULT_PORTS.get(scheme, "")
        authority = authority.removesuffix(port)
        if authority and authority == header(request, b"host").lower().removesuffix(port):
            return True
        names = (authority, authority.rpartition(":")[0])  # A pattern may leave the port out.
        return any(fnmatch.filter(names, pattern) for pattern in self.allowed_origins)

    def client_of(self, peer: str, request: h11.Request) -> str:
        """Return the name under which the client's limits are kept."""
        client = _parse(peer)
        for entry in reversed(header(request, b"x-forwarded-for").split(",")):
            if not any(client in network for network in self.trusted_proxies):
                break
            try:
                client = _parse(entry.strip())
            except ValueError:
                break
        if client.version == 4:
            return str(client)
        # One subscriber has a whole /64.
        return str(ipaddress.IPv6Network((int(client), 64), strict=False))


def _parse(text: str) -> IpAddress:
    """Read an address, with or without the port that some proxies add."""
    if text.startswith("[") or text.count(":") == 1:
        text = text.removeprefix("[").partition("]" if "]" in text else ":")[0]
    address = ipaddress.ip_address(text)
    return (address.ipv4_mapped or address) if address.version == 6 else address
