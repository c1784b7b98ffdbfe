"""Seeded players, who send every request, sensibly and not."""

import contextlib
import random
from collections.abc import Awaitable, Callable, Mapping

import attrs
import trio
from trio_websocket import ConnectionRejected

from noitu_trio.client import Client, ClosedError, Payload
from noitu_trio.simulation import mischief, novelties
from noitu_trio.simulation.crowd import Crowd, Visit
from noitu_trio.simulation.network import Weather
from noitu_trio.wire import game_pb2 as pb

Action = Callable[[Visit], Awaitable[object]]
_NICKNAMES = ("An", "An", "Máy", "", "  Lan   Anh ", "Một cái tên dài ơi là dài")
_GIVES_UP_AFTER_S = 50


@attrs.define(eq=False)
class Player:
    crowd: Crowd
    name: str
    rng: random.Random
    weather: Weather
    mischief: float  # The share of its acts that are not the sensible one.
    tokens: list[str] = attrs.Factory(lambda: [""])
    resume_at: int | None = None

    async def play(self) -> None:
        """Come, play and go, again and again, until the crowd goes home."""
        rig = self.crowd.rig
        while rig.now() < self.crowd.leaves_at:
            await trio.sleep(self.rng.uniform(0.01, 3))
            if self.resume_at:
                await rig.sleep_until(self.resume_at - 2000)
            failures = (ClosedError, ConnectionRefusedError, ConnectionRejected, trio.TooSlowError)
            with contextlib.suppress(*failures):
                async with rig.connection(self.name, self.weather) as client:
                    await self._visit(client)

    async def _visit(self, client: Client) -> None:
        rig, rng = self.crowd.rig, self.rng
        visit = Visit(self.crowd, client, rng, self.tokens)
        if resume_at := self.resume_at:
            self.resume_at = None
            await visit.aim(resume_at)
        elif rng.random() < self.mischief / 4:
            await rng.choice(mischief.BEFORE_HELLO)(visit)
        token = self.tokens[-1] if rng.random() > self.mischief / 2 else rng.choice(self.tokens)
        hello = pb.Hello(protocol_version=2, nickname=rng.choice(_NICKNAMES), resume_token=token)
        hello.extended = rng.random() < 0.8 and bool(self.crowd.novelty)
        await client.send(pb.ClientMessage(hello=hello))
        try:
            while rig.now() < self.crowd.leaves_at and not visit.over:
                await self._listen(visit)
                if (
                    rig.now() - visit.heard_at > _GIVES_UP_AFTER_S * 1000
                    and rig.wire(client).silent
                ):
                    return
                await self._choose(visit)(visit)
        finally:
            self.resume_at = visit.resume_at

    async def _listen(self, visit: Visit) -> None:
        """Read until it is time to act."""
        rig, rng = self.crowd.rig, self.rng
        turn_s = rig.host.settings.turn_limit_ms / 1000
        doze_s = max(0, self.crowd.dozes_until - rig.now()) / 1000
        pause_s = doze_s + rng.uniform(0, turn_s / 2 if visit.my_turn or not visit.playing else 40)
        with trio.move_on_after(pause_s) as pause:
            while True:
                was_playing = visit.playing
                self._hear(visit, await visit.client.receive())
                asked = visit.vote or visit.inviter
                if (visit.my_turn or asked or was_playing != visit.playing) and not doze_s:
                    soon = trio.current_time() + rng.uniform(0, 8 if asked else turn_s / 2)
                    pause.deadline = min(pause.deadline, soon)

    def _hear(self, visit: Visit, message: Payload) -> None:
        visit.heard_at = self.crowd.rig.now()
        match message:
            case pb.Welcome():
                self.tokens[:] = [*self.tokens[-2:], message.resume_token]
            case pb.RoomState():
                visit.seated = any(row.is_me for row in message.players)
                self.crowd.publish(message.room_code)
            case pb.GameStarted():
                visit.playing = True
            case pb.GameOver():
                visit.playing = False
            case pb.ServerError(code="not_in_a_room" | "kicked" | "room_idle_closed"):
                visit.seated = False
            case pb.ServerError(code="not_in_a_game" | "room_closed"):
                visit.seated = visit.playing = False
            case _:
                self._hear_novelty(visit, message)

    def _hear_novelty(self, visit: Visit, message: Payload) -> None:
        crowd = self.crowd
        match message:
            case pb.Vote():
                visit.vote = message if message.state == pb.VOTE_STATE_OPEN else None
            case pb.Hint():
                visit.hint = message.word
            case pb.Invitation(from_me=False, state=pb.INVITATION_STATE_PENDING):
                visit.inviter = message.other.id
            case pb.Listing(listed=True):
                crowd.ids = [*crowd.ids[-1:], message.id]
            case pb.ProfileState() if message.key:
                crowd.keys = [*crowd.keys[-1:], message.key]
                crowd.profile_ids = [*crowd.profile_ids[-1:], message.look.profile_id]

    def _choose(self, visit: Visit) -> Action:
        choices: Mapping[Action, float]
        if (visit.vote or visit.inviter) and self.rng.random() < 0.7:
            return novelties.cast_vote if visit.vote else novelties.answer_invitation
        if self.rng.random() < self.crowd.novelty:
            at_play = novelties.ON_TURN if visit.my_turn else novelties.WAITING
            at_rest = novelties.IN_A_LOBBY if visit.seated else novelties.ALONE
            choices = novelties.ANY_TIME | (at_play if visit.playing else at_rest)
        elif self.rng.random() < self.mischief:
            choices = mischief.ANY_TIME | (mischief.ON_TURN if visit.my_turn else {})
            choices |= self.crowd.network_faults
        elif visit.playing:
            choices = _ON_TURN if visit.my_turn else _WAITING
        else:
            choices = _IN_A_LOBBY if visit.seated else _ALONE
        return self.rng.choices(list(choices), list(choices.values()))[0]


async def _play(visit: Visit) -> None:
    if visit.hint:
        await visit.client.submit_word(visit.hint)
        visit.hint = ""
    elif visit.crowd.rig.answers(visit.client):
        await visit.client.submit_word(visit.good_word())
    else:
        await visit.client.claim_dead_end()


async def _get_going(visit: Visit) -> None:
    room = visit.client.room
    if not any(row.is_me and row.is_owner for row in room.players):
        await visit.client.set_ready()
    elif room.can_start:
        await visit.client.start_game()
    elif len(room.players) == 1 and visit.rng.random() < 0.5:
        await mischief.join(visit)


_ON_TURN: dict[Action, float] = {_play: 12, lambda visit: visit.client.resign(): 1}
_WAITING: dict[Action, float] = {mischief.chat: 1, lambda visit: visit.client.ping(7): 1}
_IN_A_LOBBY: dict[Action, float] = {_get_going: 12, mischief.chat: 1, mischief.leave: 1}
_ALONE: dict[Action, float] = {
    mischief.join: 6,
    lambda visit: visit.client.create_room(): 2,
    lambda visit: visit.client.quick_match(): 2,
    mischief.challenge_bot: 2,
}
