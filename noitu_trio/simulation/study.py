"""What a network costs players who do nothing wrong.

Pairs play on the real server. Each always knows a word, and types it within the first two thirds
of the turn, so any turn or seat that they lose is the network's doing. A drop ends the socket, as
when a phone changes network or suspends a page, and the client is back as soon as the network is.
"""

import contextlib
import random
import statistics
from collections import Counter
from functools import partial

import attrs
import trio

from noitu_trio.client import Client, ClosedError
from noitu_trio.simulation.determinism import run_seeded
from noitu_trio.simulation.host import Host
from noitu_trio.simulation.network import Weather
from noitu_trio.simulation.rig import Rig, open_rig
from noitu_trio.wire import game_pb2 as pb

_TURNS_PER_PAIR = 40
_THINKING_SHARE = (0.1, 2 / 3)


@attrs.frozen(kw_only=True)
class Conditions:
    turn_limit_ms: int
    grace_ms: int
    delay_ms: int
    jitter_ms: int
    drop_every_ms: int  # The mean time between one player's drops. Zero is never.
    drop_for_ms: int  # The mean length of a drop. Both are spread exponentially.


@attrs.frozen(kw_only=True)
class Findings:
    grace_ms: int
    turns: int
    drops: int
    turns_lost: int
    seats_lost: int
    round_trip_median_ms: int
    round_trip_p99_ms: int


@attrs.define
class Tally:
    counts: Counter[str] = attrs.Factory(Counter)
    round_trips_ms: list[int] = attrs.Factory(list)

    def play_pair(self, conditions: Conditions, seed: int) -> None:
        """Add one pair's sitting. A seed has the same drops under any grace."""
        run_seeded(partial(_sitting, conditions, seed, self), seed)

    def findings(self, conditions: Conditions) -> Findings:
        trips = sorted(self.round_trips_ms) or [0]
        return Findings(
            grace_ms=conditions.grace_ms,
            turns=self.counts["words"] + self.counts["out timeout"],
            drops=self.counts["drops"],
            turns_lost=self.counts["out timeout"],
            seats_lost=self.counts["seats lost"],
            round_trip_median_ms=statistics.median_low(trips),
            round_trip_p99_ms=trips[len(trips) * 99 // 100],
        )


async def _sitting(conditions: Conditions, seed: int, tally: Tally) -> None:
    limit_ms, grace_ms = conditions.turn_limit_ms, conditions.grace_ms
    async with open_rig(seed=seed, turn_limit_ms=limit_ms, grace_ms=grace_ms) as rig:
        ends_at = trio.current_time() + _TURNS_PER_PAIR * conditions.turn_limit_ms / 2500
        async with trio.open_nursery() as nursery:
            for name in ("An", "Bình"):
                nursery.start_soon(_Phone(rig, conditions, tally, f"{seed} {name}").live, ends_at)
        tally.counts += (await rig.check()).reached


@attrs.define
class _Phone:
    rig: Rig[Host]
    conditions: Conditions
    tally: Tally
    name: str
    _token: str = ""
    _seated: bool = False

    async def live(self, ends_at: float) -> None:
        conditions, outages = self.conditions, random.Random(self.name)
        weather = Weather(delay_ms=conditions.delay_ms, jitter_ms=conditions.jitter_ms)
        while trio.current_time() < ends_at or self._seated:
            up_s = outages.expovariate(1) * conditions.drop_every_ms / 1000 or float("inf")
            # One who is offline at the end still comes back, to learn what became of their seat.
            until = max(ends_at, trio.current_time() + 2 * (weather.delay_ms / 1000 + 1))
            with contextlib.suppress(ClosedError, trio.TooSlowError):
                async with self.rig.connection(self.name, weather) as client:
                    with trio.move_on_at(min(until, trio.current_time() + up_s)):
                        await self._play(client)
                    self.rig.wire(client).cut()
                    self.tally.counts["drops"] += trio.current_time() < ends_at
            if trio.current_time() >= ends_at:
                return
            await trio.sleep(outages.expovariate(1) * conditions.drop_for_ms / 1000)

    async def _play(self, client: Client) -> None:
        resuming = bool(self._token)
        self._token = (await client.hello("", self._token)).resume_token
        if not resuming:
            await client.quick_match()
        async with trio.open_nursery() as nursery:
            answering = 0
            async for message in client:
                if isinstance(message, pb.GameStarted | pb.TurnUpdate):
                    if message.my_turn and message.turn_seq != answering:
                        answering = message.turn_seq
                        nursery.start_soon(self._answer, client, answering)
                elif isinstance(message, pb.Pong):
                    self.tally.round_trips_ms.append(self.rig.now() - message.client_time_ms)
                elif isinstance(message, pb.RoomState):
                    await self._keep_going(client, message)
                elif isinstance(message, pb.ServerError):
                    await self._recover(client, message.code)

    async def _answer(self, client: Client, turn_seq: int) -> None:
        limit_ms = self.conditions.turn_limit_ms
        thinking = random.Random(f"{self.name} {turn_seq}").uniform(*_THINKING_SHARE)
        await self.rig.sleep_until(client.turn.deadline_unix_ms - round(limit_ms * (1 - thinking)))
        await trio.sleep(0.001)  # For the rest of a replay to be read.
        with contextlib.suppress(ClosedError):
            if answers := self.rig.answers(client):
                await client.submit_word(answers[0], turn_seq)
            else:
                await client.claim_dead_end()
            await client.ping(self.rig.now())

    async def _keep_going(self, client: Client, room: pb.RoomState) -> None:
        self._seated = len(room.players) > 1
        me = next(row for row in room.players if row.is_me)
        if not self._seated:
            await client.leave_room()
            await client.quick_match()
        elif room.can_start and me.is_owner:
            await client.start_game()
        elif not (me.is_owner or me.ready):
            await client.set_ready()

    async def _recover(self, client: Client, error: str) -> None:
        if error in {"session_not_resumable", "game_already_over"}:
            self.tally.counts["seats lost"] += self._seated and error == "session_not_resumable"
            self._seated = False
            await client.quick_match()
