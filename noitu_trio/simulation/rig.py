"""The rig that simulations and scripted stories run on."""

import contextlib
import random
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any, Generic, TypeVar

import trio

from noitu_trio.client import Client, connect_over
from noitu_trio.settings import Settings
from noitu_trio.simulation.history import EPOCH_MS, unix_ms
from noitu_trio.simulation.host import Host
from noitu_trio.simulation.lone import LoneHost
from noitu_trio.simulation.network import Network, Weather, Wire
from noitu_trio.simulation.referee import Verdict, judge
from noitu_trio.simulation.transcript import Transcript, transcribe
from noitu_trio.simulation.views import View, check_views
from noitu_trio.simulation.words import Words, last
from noitu_trio.wire import game_pb2 as pb

_NAMES = ("An", "Bình", "Chi", "Dũng")
_CLEAR = Weather()
HostT = TypeVar("HostT", bound=Host, covariant=True)  # noqa: PLC0105 (read only)


class Rig(Generic[HostT]):
    """A running server (`host`), its `network`, and ways to put players on it."""

    def __init__(self, host: HostT, network: Network, nursery: trio.Nursery) -> None:
        self.host = host
        self.network = network
        self.node: int | None = None  # In a cluster, set to have every new connection go there.
        self._nursery = nursery
        self._lines: dict[Client, tuple[Wire, View]] = {}

    def now(self) -> int:
        """Return the server's Unix time in milliseconds."""
        return unix_ms(trio.current_time())

    async def sleep_until(self, at_ms: int) -> None:
        await trio.sleep_until((at_ms - EPOCH_MS) / 1000)

    @contextlib.asynccontextmanager
    async def connection(
        self, name: str, weather: Weather = _CLEAR, address: str = ""
    ) -> AsyncIterator[Client]:
        """Connect for the length of the block, from an address of its own unless one is given."""
        number = len(self.network.wires)
        address = address or f"10.0.{number // 256}.{number % 256}"
        wire = self.network.dial(name, address, weather, self.node)
        view = View(wire.name)
        async with connect_over(wire, tap=view.hear) as client:
            self._lines[client] = wire, view
            yield client

    async def connect(self, name: str = "", weather: Weather = _CLEAR, address: str = "") -> Client:
        """Return a client that has not said Hello, and lasts as long as the rig."""

        async def hold(task_status: trio.TaskStatus[Client]) -> None:
            async with self.connection(name, weather, address) as client:
                task_status.started(client)
                await trio.sleep_forever()

        client: Client = await self._nursery.start(hold)
        return client

    async def player(
        self, name: str = "", token: str = "", weather: Weather = _CLEAR, *, extended: bool = False
    ) -> Client:
        """Return a client that has been welcomed."""
        client = await self.connect(name, weather)
        await client.hello(name, token, extended=extended)
        return client

    async def lobby(self, size: int = 2, options: pb.SetRoomOptions | None = None) -> list[Client]:
        """Return the players of a new room in seat order, with nothing left unread.

        With *options*, the room has them and its clients are extended ones.
        """
        players = [await self.player(name, extended=options is not None) for name in _NAMES[:size]]
        await players[0].create_room()
        await players[0].skip_to(pb.RoomState)
        if options is not None:
            await players[0].request(options)
            await players[0].expect(pb.RoomState)
        for seated, guest in enumerate(players[1:], start=2):
            await guest.join_room(players[0].room.room_code)
            for player in players[:seated]:
                await player.skip_to(pb.RoomState)
        return players

    async def table(self, size: int = 2, options: pb.SetRoomOptions | None = None) -> list[Client]:
        """Return the players of a new game in turn order, with nothing left unread."""
        players = await self.lobby(size, options)
        for guest in players[1:]:
            await guest.set_ready()
        while not players[0].room.can_start:
            await players[0].receive()
        await players[0].start_game()
        for player in players:
            await player.skip_to(pb.GameStarted)
        return sorted(
            players, key=lambda each: [row.is_me for row in each.turn.players].index(True)
        )

    def wire(self, client: Client) -> Wire:
        """Return the client's connection, to cut, stall, silence or aim."""
        return self._lines[client][0]

    def chain(self, client: Client) -> list[str]:
        """Return the words of the client's latest game, as far as it has read."""
        return self._lines[client][1].chain

    def answers(self, client: Client) -> list[str]:
        """Return the words that extend that chain."""
        chain = self.chain(client)
        return self.host.words.answers(last(chain[-1]), chain) if chain else []

    def transcript(self) -> Transcript:
        return transcribe(self.network.history)

    async def check(self) -> Verdict:
        """Raise CheckFailedError unless all that has happened so far was right."""
        await self.network.own_instant()
        verdict = judge(self.transcript(), self.host.draws, self.host.settings, trio.current_time())
        await check_views(self._views(), self.host.server.hub.backend)
        return verdict

    def _views(self) -> list[View]:
        return [view for _, view in self._lines.values()]


@contextlib.asynccontextmanager
async def open_rig(
    *,
    seed: int = 0,
    words: Words | None = None,
    **settings: Any,  # noqa: ANN401 (fields of Settings)
) -> AsyncIterator[Rig[LoneHost]]:
    """Run a server with these *settings* on a temporary data folder. Needs an autojump clock."""
    with tempfile.TemporaryDirectory(prefix="noitu-simulation-") as folder:
        async with open_network(seed) as (network, nursery):
            chosen = Settings(**{"data_dir": Path(folder), **settings})
            host = LoneHost(chosen, words or Words.every_pair(), network, nursery, seed)
            await host.start()
            yield Rig(host, network, nursery)


@contextlib.asynccontextmanager
async def open_network(seed: int) -> AsyncIterator[tuple[Network, trio.Nursery]]:
    """Run a network, with a nursery for all that is on it. A lone error comes bare."""
    try:
        async with trio.open_nursery() as nursery:
            network = Network(random.Random(f"network {seed}"), [])
            nursery.start_soon(network.run)
            yield network, nursery
            nursery.cancel_scope.cancel()
    except BaseExceptionGroup as group:
        raise group.exceptions[0] if len(group.exceptions) == 1 else group from None
