"""The players of one room, who act as one task and read only what they wait for."""

import random
from collections.abc import Awaitable, Callable, Container
from typing import TypeVar

from noitu_trio.client import Client, Payload
from noitu_trio.lexicon import Lexicon, Word
from noitu_trio.lexicon.spelling import word_key
from noitu_trio.load.chain import Chain
from noitu_trio.wire import game_pb2 as pb

PayloadT = TypeVar("PayloadT", bound=Payload)
Dial = Callable[[], Awaitable[Client]]

_NAMES = ("An", "Bình", "Chi", "Dũng")


class SetbackError(Exception):
    """The server did not do as asked. The message is what the report counts it under."""


class Party:
    def __init__(self, lexicon: Lexicon, rng: random.Random) -> None:
        self._lexicon = lexicon
        self._rng = rng
        self.clients: list[Client] = []  # The owner first.
        self._tokens: list[str] = []
        self.chain: Chain | None = None  # None between games.

    @property
    def room_code(self) -> str:
        return self.clients[0].room.room_code

    async def sit_down(self, dial: Dial, seats: int) -> None:
        """Connect, fill a new room and start a game."""
        for name in _NAMES[:seats]:
            client = await dial()
            await client.hello(name, extended=True)
            await (client.join_room(self.room_code) if self.clients else client.create_room())
            await _hear(client, pb.RoomState)
            self.clients.append(client)
            self._tokens.append(client.token)
        await self._start_game()

    async def resume(self, dial: Dial) -> None:
        """Take every seat back on a new connection, and go on from what the server replays."""
        for seat, token in enumerate(self._tokens):
            client = self.clients[seat] = await dial()
            self._tokens[seat] = (await client.hello(token=token, extended=True)).resume_token
            chain = None
            while not isinstance(message := await _next(client), pb.RoomState):
                if isinstance(message, pb.GameStarted):
                    chain = Chain(self._lexicon, message.opening_word)
                elif chain and isinstance(message, pb.TurnUpdate):
                    chain.add(word_key(message.played.word))
        if self.chain and len(chain or ()) < len(self.chain):
            raise SetbackError("game lost or cut short in a resume")
        self.chain = chain
        if not chain:
            # One who is ready must not say so again: the game could start before that arrives.
            await self._start_game(ready=[each for each in self.clients if _is_ready(each)])

    def choose(self) -> Word | None:
        assert self.chain
        return self.chain.choose(self._rng)

    async def play(self, word: Word) -> None:
        """Return once every seat has been told of *word*."""
        assert self.chain
        await self._mover().submit_word(word.spelling)
        for client in self.clients:
            if not (await _hear(client, pb.TurnUpdate)).HasField("played"):
                raise SetbackError("a player went out")
        self.chain.add(word.key)

    async def rematch(self) -> pb.GameOver:
        """Resign until one is left, and start the next game."""
        self.chain, message = None, None
        while not isinstance(message, pb.GameOver):
            await self._mover().resign()
            for client in self.clients:
                while not isinstance(message := await _next(client), pb.TurnUpdate | pb.GameOver):
                    pass
        await _hear(self.clients[0], pb.RoomState)
        await self._start_game()
        return message

    async def leave(self) -> None:
        """Half the time, just vanish, and leave the server a grace window to wait out."""
        vanish = self._rng.random() < 0.5
        for client in self.clients:
            await (client.drop() if vanish else client.leave_room())

    def _mover(self) -> Client:
        for client in self.clients:
            if client.turn.my_turn:
                return client
        raise SetbackError("nobody has the turn")

    async def _start_game(self, ready: Container[Client] = ()) -> None:
        owner, *guests = self.clients
        for guest in guests:
            if guest not in ready:
                await guest.set_ready()
        while not (await _hear(owner, pb.RoomState)).can_start:
            pass
        await owner.start_game()
        for client in self.clients:
            started = await _hear(client, pb.GameStarted)
        self.chain = Chain(self._lexicon, started.opening_word)
        if not self.choose():
            raise SetbackError("the server has other words: give the same --dictionary")


def _is_ready(client: Client) -> bool:
    return any(seat.is_me and seat.ready for seat in client.room.players)


async def _next(client: Client) -> Payload:
    message = await client.receive()
    if isinstance(message, pb.ServerError):
        raise SetbackError(message.code)
    if isinstance(message, pb.MoveRejected):
        raise SetbackError(pb.RejectReason.Name(message.reason).lower())
    return message


async def _hear(client: Client, kind: type[PayloadT]) -> PayloadT:
    while not isinstance(message := await _next(client), kind):
        pass
    return message
