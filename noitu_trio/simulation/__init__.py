"""The real server, on a mock clock and a network in memory. See docs/simulation.md."""

from noitu_trio.simulation.determinism import run_seeded
from noitu_trio.simulation.findings import CheckFailedError
from noitu_trio.simulation.network import Weather
from noitu_trio.simulation.nodes.rig import ClusterRig, open_cluster_rig
from noitu_trio.simulation.rig import Rig, open_rig

__all__ = [
    "CheckFailedError",
    "ClusterRig",
    "Rig",
    "Weather",
    "open_cluster_rig",
    "open_rig",
    "run_seeded",
]
