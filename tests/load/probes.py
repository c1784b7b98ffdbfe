"""Looking at a launched server from outside."""

import contextlib
import socket
from http.client import HTTPConnection

from prometheus_client.parser import text_string_to_metric_families

from tests.launch import PATIENCE_SECONDS


def free_ports(count):
    with contextlib.ExitStack() as stack:
        probes = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [probe.getsockname()[1] for probe in probes]


def two_addresses():
    """Return settings that give a server a free address for players and one for metrics."""
    addresses = (f"127.0.0.1:{port}" for port in free_ports(2))
    return dict(zip(("addr", "metrics_addr"), addresses, strict=True))


def scrape(address):
    """Return each sample by its name, or by its name and label's value if it has a label."""
    with contextlib.closing(HTTPConnection(address, timeout=PATIENCE_SECONDS)) as http:
        http.request("GET", "/metrics")
        with http.getresponse() as response:
            families = text_string_to_metric_families(response.read().decode())
    return {
        (sample.name, *sample.labels.values()) if sample.labels else sample.name: sample.value
        for family in families
        for sample in family.samples
    }
