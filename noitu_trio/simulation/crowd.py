"""What seeded players share, and what one of them knows while connected."""

import random
from collections.abc import Awaitable, Callable

import attrs

from noitu_trio.client import Client
from noitu_trio.simulation.host import Host
from noitu_trio.simulation.network import Wire
from noitu_trio.simulation.rig import Rig
from noitu_trio.wire import game_pb2 as pb


@attrs.define(eq=False)
class Crowd:
    rig: Rig[Host]
    leaves_at: int
    network_faults: "dict[Callable[[Visit], Awaitable[object]], float]"
    dozes_until: int = 0
    codes: list[str] = attrs.Factory(lambda: ["222222"])  # The latest rooms heard of.
    ids: list[str] = attrs.Factory(lambda: ["nobody"])  # The latest players who listed themselves.
    keys: list[str] = attrs.Factory(lambda: ["no key"])  # The latest profiles made.
    profile_ids: list[str] = attrs.Factory(lambda: ["nobody"])
    novelty: float = 0  # The share of acts that the first protocol lacked.

    def publish(self, code: str) -> None:
        if code not in self.codes:
            self.codes = [*self.codes[-1:], code]


@attrs.define(eq=False)
class Visit:
    crowd: Crowd
    client: Client
    rng: random.Random
    tokens: list[str]
    seated: bool = False
    playing: bool = False
    over: bool = False
    heard_at: int = 0
    vote: pb.Vote | None = None  # While one is open.
    inviter: str = ""
    hint: str = ""
    resume_at: int | None = None  # When the player means their next Hello to arrive.

    @property
    def wire(self) -> Wire:
        return self.crowd.rig.wire(self.client)

    @property
    def my_turn(self) -> bool:
        return self.playing and self.client.turn.my_turn

    def good_word(self) -> str:
        return self.rng.choice(self.crowd.rig.answers(self.client) or ["không có"])

    async def aim(self, at_ms: int) -> bool:
        """Wait, and have the next write or cut arrive at *at_ms*. Return False if that is past."""
        if at_ms - 1 <= self.crowd.rig.now():
            return False
        await self.crowd.rig.sleep_until(at_ms - 1)
        self.wire.aim_ms = at_ms
        return True
