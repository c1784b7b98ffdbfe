"""The rig, with several nodes on one model store."""

import contextlib
import itertools
import random
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

import trio

from noitu_trio.client import Client
from noitu_trio.settings import Settings
from noitu_trio.simulation.history import Injected, Ordered, Revised
from noitu_trio.simulation.network import Network
from noitu_trio.simulation.nodes.audit import audit
from noitu_trio.simulation.nodes.node import NodeHost
from noitu_trio.simulation.nodes.store import Connection, Store
from noitu_trio.simulation.referee import Verdict, judge
from noitu_trio.simulation.rig import Rig, open_network
from noitu_trio.simulation.transcript import transcribe
from noitu_trio.simulation.views import check_views
from noitu_trio.simulation.words import Words


class ClusterRig(Rig[NodeHost]):
    """New connections go to the `nodes` in turn, so the players of a table are on several."""

    def __init__(self, nodes: list[NodeHost], network: Network, nursery: trio.Nursery) -> None:
        super().__init__(nodes[0], network, nursery)
        self.nodes = nodes
        self.store = nodes[0].store

    def node_of(self, client: Client) -> NodeHost:
        """Return the one that has the client's socket."""
        return self.nodes[self.wire(client).node]

    async def check(self) -> Verdict:
        """Up to the first fault, hold it to all that a lone server owes, and then to less."""
        await self.network.own_instant()
        history, host = self.network.history, self.host
        upsets = (each for each in history if isinstance(each, Injected | Ordered | Revised))
        until = next((each.instant for each in upsets), trio.current_time())
        untroubled = transcribe(list(itertools.takewhile(lambda e: e.instant < until, history)))
        verdict = judge(untroubled, host.draws, host.settings, until, hall_apart=True)
        ledger = self.store.ledger
        ledger.check()
        reached = audit(self.transcript(), ledger)
        await check_views(self._views(), Connection(self.store), ledger.forgotten)
        return Verdict(verdict.reached | reached)


@contextlib.asynccontextmanager
async def open_cluster_rig(
    *,
    nodes: int = 3,
    seed: int = 0,
    words: Words | None = None,
    **settings: Any,  # noqa: ANN401 (fields of Settings)
) -> AsyncIterator[ClusterRig]:
    """As `open_rig`. Each node's own clock is minutes wrong."""
    chosen, words = Settings(data_dir=Path(), **settings), words or Words.every_pair()
    async with open_network(seed) as (network, nursery):
        store = Store(network, random.Random(f"store {seed}"))
        hosts = [
            NodeHost(store, chosen, words, network, nursery, f"{seed} {node}", node)
            for node in range(nodes)
        ]
        for host in hosts:
            host.draws = hosts[0].draws
            await host.start()
        yield ClusterRig(hosts, network, nursery)
