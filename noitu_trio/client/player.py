"""One player's requests, and what they have heard."""

from collections.abc import Callable
from typing import Self, TypeAlias, TypeVar

import trio
from google.protobuf import text_format
from google.protobuf.message import Message

from noitu_trio.client.websocket import ClosedError, WebSocket
from noitu_trio.wire import PROTOCOL_VERSION
from noitu_trio.wire import game_pb2 as pb

Payload: TypeAlias = (
    pb.Welcome
    | pb.GameStarted
    | pb.TurnUpdate
    | pb.MoveRejected
    | pb.GameOver
    | pb.ServerError
    | pb.Pong
    | pb.RoomState
    | pb.ChatMessage
    | pb.ChatHistory
    | pb.PlayerEliminated
    | pb.WordReported
    | pb.QuickMatchStatus
    | pb.Hint
    | pb.ProfileState
    | pb.History
    | pb.Hall
    | pb.Listing
    | pb.Invitation
    | pb.Watchers
    | pb.Typing
    | pb.Vote
)
Tap: TypeAlias = Callable[[pb.ClientMessage | pb.ServerMessage], object]
PayloadT = TypeVar("PayloadT", bound=Payload)
_FIELD_OF = {
    field.message_type.name: field.name
    for field in pb.ClientMessage.DESCRIPTOR.fields
    if field.message_type
}


class UnexpectedMessageError(Exception):
    """The server's next message, *received*, was not of the type asked for."""

    def __init__(self, expected: type, received: Payload) -> None:
        fields = text_format.MessageToString(received, as_one_line=True, as_utf8=True)
        super().__init__(f"expected {expected.__name__}, got {type(received).__name__}({fields})")
        self.received = received


class Client:
    """One player's connection, as made by `connect` or `connect_over`.

    Requests return once sent; their answers come through `receive`. `token`, `room` and `turn`
    follow the messages read so far, so a word always answers a turn that its player has seen.
    """

    def __init__(self, socket: WebSocket, tap: Tap | None) -> None:
        self._socket = socket
        self._tap = tap
        self.token = ""
        self.room = pb.RoomState()
        self.turn: pb.GameStarted | pb.TurnUpdate = pb.GameStarted()

    @property
    def close_code(self) -> int | None:
        """The WebSocket close status, or None while the socket is open."""
        return self._socket.close_code

    async def send(self, message: pb.ClientMessage) -> None:
        """Send any request, or raise `ClosedError`. If this is cancelled, `drop` the client."""
        if self._tap:
            self._tap(message)
        await self._socket.send(message.SerializeToString())

    async def receive(self) -> Payload:
        """Return the next message, or raise `ClosedError` after the last. Safe to cancel."""
        while True:
            message = pb.ServerMessage.FromString(await self._socket.receive())
            if self._tap:
                self._tap(message)
            # A newer server may send kinds that this schema lacks.
            if kind := message.WhichOneof("payload"):
                return self._track(getattr(message, kind))

    async def expect(self, kind: type[PayloadT]) -> PayloadT:
        """Return the next message, or raise `UnexpectedMessageError` if it is not a *kind*."""
        payload = await self.receive()
        if not isinstance(payload, kind):
            raise UnexpectedMessageError(kind, payload)
        return payload

    async def skip_to(self, kind: type[PayloadT]) -> PayloadT:
        """Return the next *kind*, passing over all else, errors too."""
        while not isinstance(payload := await self.receive(), kind):
            pass
        return payload

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Payload:
        try:
            return await self.receive()
        except ClosedError:
            raise StopAsyncIteration from None

    async def drop(self) -> None:
        """Cut the connection with no closing handshake, as a lost network would."""
        await trio.aclose_forcefully(self._socket.stream)

    async def hello(
        self, nickname: str = "", token: str = "", *, extended: bool = False
    ) -> pb.Welcome:
        """Greet the server; with the *token* of an earlier connection, ask for its seat."""
        hello = pb.Hello(
            protocol_version=PROTOCOL_VERSION,
            nickname=nickname,
            resume_token=token,
            extended=extended,
        )
        await self.send(pb.ClientMessage(hello=hello))
        return await self.expect(pb.Welcome)

    async def start_bot_game(
        self, difficulty: pb.Difficulty.ValueType = pb.DIFFICULTY_EASY
    ) -> None:
        await self.send(pb.ClientMessage(start_bot_game=pb.StartBotGame(difficulty=difficulty)))

    async def create_room(self) -> None:
        await self.send(pb.ClientMessage(create_room=pb.CreateRoom()))

    async def join_room(self, room_code: str) -> None:
        await self.send(pb.ClientMessage(join_room=pb.JoinRoom(room_code=room_code)))

    async def quick_match(self) -> None:
        await self.send(pb.ClientMessage(quick_match=pb.QuickMatch()))

    async def cancel_quick_match(self) -> None:
        await self.send(pb.ClientMessage(cancel_quick_match=pb.CancelQuickMatch()))

    async def set_ready(self, ready: bool = True) -> None:
        await self.send(pb.ClientMessage(set_ready=pb.SetReady(ready=ready)))

    async def start_game(self) -> None:
        await self.send(pb.ClientMessage(start_game=pb.StartGame()))

    async def kick_player(self, player_id: str) -> None:
        await self.send(pb.ClientMessage(kick_player=pb.KickPlayer(player_id=player_id)))

    async def leave_room(self) -> None:
        await self.send(pb.ClientMessage(leave_room=pb.LeaveRoom()))

    async def submit_word(self, word: str, turn_seq: int | None = None) -> None:
        """Play *word* on turn *turn_seq*, by default the last one read."""
        if turn_seq is None:
            turn_seq = self.turn.turn_seq
        await self.send(pb.ClientMessage(submit_word=pb.SubmitWord(word=word, turn_seq=turn_seq)))

    async def resign(self) -> None:
        await self.send(pb.ClientMessage(resign=pb.Resign()))

    async def claim_dead_end(self) -> None:
        await self.send(pb.ClientMessage(claim_dead_end=pb.ClaimDeadEnd()))

    async def send_chat(self, text: str) -> None:
        await self.send(pb.ClientMessage(send_chat=pb.SendChat(text=text)))

    async def report_word(self, word: str) -> None:
        await self.send(pb.ClientMessage(report_word=pb.ReportWord(word=word)))

    async def ping(self, client_time_ms: int = 0) -> None:
        await self.send(pb.ClientMessage(ping=pb.Ping(client_time_ms=client_time_ms)))

    async def request(self, request: Message) -> None:
        """Send any request bare, such as `pb.CastVote(accept=True)`, with no envelope to write."""
        envelope = pb.ClientMessage()
        getattr(envelope, _FIELD_OF[request.DESCRIPTOR.name]).CopyFrom(request)
        await self.send(envelope)

    def _track(self, payload: Payload) -> Payload:
        match payload:
            case pb.TurnUpdate() | pb.GameStarted():
                self.turn = payload
            case pb.RoomState():
                self.room = payload
            case pb.Welcome():
                self.token = payload.resume_token
        return payload
