import h11
import pytest

from noitu_trio.rooms.limits import ROOMS, Door
from noitu_trio.settings import parse_networks, parse_origins
from noitu_trio.transport.access import Access

ACCESS = Access(
    parse_origins("https://Friend.example/, *.school.example"), parse_networks("10.0.0.0/8")
)


def request(**headers):
    named = [(name.replace("_", "-"), value) for name, value in headers.items()]
    return h11.Request(method="GET", target="/ws", headers=named, http_version="1.0")


@pytest.mark.parametrize(
    ("origin", "host", "allowed"),
    [
        ("https://game.example", "game.example", True),
        ("https://game.example", "GAME.example:443", True),
        ("http://[::1]:8080", "[::1]:8080", True),
        ("http://game.example:81", "game.example:8080", False),
        ("null", "game.example", False),
        ("null", "", False),
        ("https://friend.example", "game.example", True),
        ("https://a.school.example:8443", "game.example", True),
        ("https://school.example.evil.example", "game.example", False),
    ],
)
def test_which_pages_may_connect(origin, host, allowed):
    assert ACCESS.allows_origin(request(origin=origin, host=host)) is allowed


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("192.0.2.1", "192.0.2.2", "192.0.2.1"),
        ("10.0.0.1", "192.0.2.3, 192.0.2.2, 10.0.0.2", "192.0.2.2"),
        ("::ffff:10.0.0.1", "192.0.2.2:4711", "192.0.2.2"),
        ("10.0.0.1", "[2001:db8::1]:4711", "2001:db8::/64"),
        ("10.0.0.1", "192.0.2.3, unknown", "10.0.0.1"),
        ("fe80::1%eth0", "", "fe80::/64"),
    ],
)
def test_whose_connection_it_is(peer, forwarded, client):
    assert ACCESS.client_of(peer, request(x_forwarded_for=forwarded)) == client


def test_reconnecting_does_not_refill_an_addresses_buckets():
    door, now = Door(10, 10), 10**6
    address = door.admit("a")
    while address.buckets.take(ROOMS, now):
        pass
    door.release(address, now)

    assert not door.admit("a").buckets.take(ROOMS, now)
