"""The client against a scripted peer, so that each of its promises is seen alone."""

import typing
from contextlib import asynccontextmanager

import pytest
import trio
import trio.testing
from trio_websocket import ConnectionClosed, ConnectionRejected, wrap_server_stream

from noitu_trio.client import ClosedError, Payload, UnexpectedMessageError, connect, connect_over
from noitu_trio.client.connecting import OPEN_TIMEOUT_SECONDS
from noitu_trio.client.websocket import (
    CLOSE_TIMEOUT_SECONDS,
    MAX_MESSAGE_BYTES,
    UNREAD_LIMIT_MESSAGES,
)
from noitu_trio.wire import game_pb2 as pb


class Peer:
    """The server's end of `stream`."""

    def __init__(self, read_ahead=True):
        self.read_ahead = read_ahead
        self.stream, self.own_end = trio.testing.memory_stream_pair()
        self.accepted = trio.Event()

    async def accept(self, nursery):
        self.request = await wrap_server_stream(nursery, self.own_end)
        self.socket = await self.request.accept()
        self.accepted.set()

    async def say(self, **payload):
        await self.socket.send_message(pb.ServerMessage(**payload).SerializeToString())

    async def hear(self):
        return pb.ClientMessage.FromString(await self.socket.get_message())

    @asynccontextmanager
    async def client(self, **options):
        async with connect_over(self.stream, read_ahead=self.read_ahead, **options) as client:
            await self.accepted.wait()
            yield client


@pytest.fixture(params=[True, False], ids=["reading ahead", "reading on demand"])
async def peer(request, nursery):
    peer = Peer(read_ahead=request.param)
    nursery.start_soon(peer.accept, nursery)
    return peer


REQUESTS = {
    "start_bot_game": {"difficulty": pb.DIFFICULTY_HARD},
    "create_room": {},
    "join_room": {"room_code": "ABC234"},
    "submit_word": {"word": "học sinh", "turn_seq": 3},
    "resign": {},
    "ping": {"client_time_ms": 12},
    "set_ready": {"ready": True},
    "start_game": {},
    "kick_player": {"player_id": "p2"},
    "leave_room": {},
    "send_chat": {"text": "chào"},
    "claim_dead_end": {},
    "report_word": {"word": "nối từ"},
    "quick_match": {},
    "cancel_quick_match": {},
}


FIELDS = pb.ClientMessage.DESCRIPTOR.fields_by_name


@pytest.mark.parametrize(
    "name", [name for name, field in FIELDS.items() if field.number < 100 and name != "hello"]
)
async def test_every_request_of_the_first_contract_has_a_method_of_its_name(peer, name):
    async with peer.client() as client:
        await getattr(client, name)(**REQUESTS[name])
        assert await peer.hear() == pb.ClientMessage(**{name: REQUESTS[name]})


@pytest.mark.parametrize("name", list(FIELDS))
async def test_any_request_is_put_in_its_envelope(peer, name):
    fields = REQUESTS.get(name, {})
    async with peer.client() as client:
        await client.request(getattr(pb, FIELDS[name].message_type.name)(**fields))
        assert await peer.hear() == pb.ClientMessage(**{name: fields})


async def test_the_payload_union_is_the_schemas():
    assert {kind.DESCRIPTOR for kind in typing.get_args(Payload)} == {
        field.message_type for field in pb.ServerMessage.DESCRIPTOR.fields
    }


async def test_hello_offers_the_old_token_and_keeps_the_new(peer):
    async with peer.client() as client:
        await peer.say(welcome={"resume_token": "new", "accepted_nickname": "An"})
        welcome = await client.hello("An", token="old")
        hello = (await peer.hear()).hello
    assert hello == pb.Hello(protocol_version=2, nickname="An", resume_token="old")
    assert (welcome.accepted_nickname, client.token) == ("An", "new")


async def test_a_word_answers_the_last_turn_read_unless_told_otherwise(peer):
    async with peer.client() as client:
        await peer.say(game_started={"turn_seq": 4})
        await peer.say(turn_update={"turn_seq": 5})
        for expected in (4, 5):
            await client.receive()
            await client.submit_word("học sinh")
            assert (await peer.hear()).submit_word.turn_seq == expected
        await client.submit_word("học sinh", turn_seq=0)
        assert (await peer.hear()).submit_word.turn_seq == 0


async def test_skipped_messages_are_still_tracked(peer):
    async with peer.client() as client:
        await peer.say(room_state={"room_code": "ABC234"})
        await peer.say(pong={"client_time_ms": 7})
        assert (await client.skip_to(pb.Pong)).client_time_ms == 7
        assert client.room.room_code == "ABC234"


async def test_expect_names_what_came_instead_and_the_error_leaves_the_block_bare(peer):
    async def play():
        async with peer.client() as client:
            await peer.say(move_rejected={"word": "bàn ghế"})
            await client.expect(pb.TurnUpdate)

    with pytest.raises(UnexpectedMessageError) as raised:
        await play()
    assert str(raised.value) == 'expected TurnUpdate, got MoveRejected(word: "bàn ghế")'
    assert raised.value.received == pb.MoveRejected(word="bàn ghế")


async def test_a_kind_of_message_from_a_newer_schema_is_passed_over(peer):
    async with peer.client() as client:
        await peer.socket.send_message(b"\xfa\x7f\x00")  # Field 2047, empty.
        await peer.say(pong={})
        assert await client.receive() == pb.Pong()


async def test_messages_sent_before_a_close_are_read_and_then_its_code_is_raised(peer, nursery):
    async with peer.client() as client:
        await peer.say(error={"code": "too_fast"})
        nursery.start_soon(peer.socket.aclose, 1008)
        assert [message async for message in client] == [pb.ServerError(code="too_fast")]
        assert client.close_code == 1008
        for use in (client.receive, client.resign):
            with pytest.raises(ClosedError) as raised:
                await use()
            assert raised.value.code == 1008


@pytest.mark.parametrize("peer", [True], indirect=True)
async def test_pings_are_answered_while_nobody_reads(peer, autojump_clock):
    async with peer.client() as client:
        for number in range(UNREAD_LIMIT_MESSAGES):
            await peer.say(pong={"client_time_ms": number})
        with trio.fail_after(1):
            await peer.socket.ping()
        assert (await client.expect(pb.Pong)).client_time_ms == 0


@pytest.mark.parametrize("peer", [True], indirect=True)
async def test_past_the_unread_limit_reading_waits_for_the_user(peer, autojump_clock):
    async with peer.client() as client:
        for _ in range(UNREAD_LIMIT_MESSAGES + 1):
            await peer.say(pong={})
        await trio.sleep(1)
        with trio.move_on_after(1) as unanswered:
            await peer.socket.ping()
        await client.receive()
        with trio.fail_after(1):
            await peer.socket.ping()
    assert unanswered.cancelled_caught


async def test_a_cancelled_read_has_answered_pings_and_loses_nothing(peer, nursery, autojump_clock):
    answered = trio.Event()

    async def ping():
        await peer.socket.ping()
        answered.set()

    async with peer.client() as client:
        nursery.start_soon(ping)
        await trio.sleep(1)
        await peer.own_end.send_all(b"\x82\x02\x52")  # All but the last byte of a Pong.
        with trio.move_on_after(1):
            await client.receive()
        assert answered.is_set()
        await peer.own_end.send_all(b"\x00")
        assert await client.receive() == pb.Pong()


@pytest.mark.parametrize(
    ("message", "code"), [("text", 1003), (bytes(MAX_MESSAGE_BYTES + 1), 1009)], ids=["text", "big"]
)
async def test_a_message_that_no_server_would_send_closes_the_socket(peer, message, code):
    async with peer.client() as client:
        await peer.socket.send_message(message)
        assert [each async for each in client] == []
        assert client.close_code == code


async def test_the_tap_sees_both_directions_in_order(peer):
    seen = []
    async with peer.client(tap=seen.append) as client:
        await client.ping(1)
        await peer.say(pong={"client_time_ms": 1})
        await client.receive()
    assert seen == [
        pb.ClientMessage(ping={"client_time_ms": 1}),
        pb.ServerMessage(pong={"client_time_ms": 1}),
    ]


async def test_extra_headers_reach_the_server(peer):
    async with peer.client(headers={"X-Forwarded-For": "192.0.2.1"}):
        assert (b"x-forwarded-for", b"192.0.2.1") in peer.request.headers


async def test_hello_can_ask_for_the_newer_kinds_of_message(peer):
    async with peer.client() as client:
        await peer.say(welcome={})
        await client.hello(extended=True)
        assert (await peer.hear()).hello.extended


@pytest.mark.parametrize(("dropped", "code"), [(False, 1000), (True, 1006)])
async def test_leaving_the_block_says_goodbye_and_a_drop_does_not(peer, dropped, code):
    async with peer.client() as client:
        if dropped:
            await client.drop()
    with pytest.raises(ConnectionClosed) as raised:
        await peer.hear()
    assert raised.value.reason.code == code


@pytest.mark.parametrize("answer", [b"", b"\x89\x00"], ids=["silence", "a ping"])
async def test_a_goodbye_that_is_not_returned_is_no_error(peer, autojump_clock, answer):
    async def swallow_and_answer():
        peer.stream.send_stream.get_data_nowait()
        await peer.own_end.send_all(answer)

    async with peer.client():
        peer.stream.send_stream.send_all_hook = swallow_and_answer
    assert trio.current_time() == CLOSE_TIMEOUT_SECONDS


async def test_a_refused_upgrade_gives_its_status(nursery):
    peer = Peer()

    async def refuse():
        await (await wrap_server_stream(nursery, peer.own_end)).reject(503)

    nursery.start_soon(refuse)
    with pytest.raises(ConnectionRejected) as raised:
        async with peer.client():
            pass
    assert raised.value.status_code == 503


@pytest.mark.parametrize(("answer", "code"), [(b"", 1006), (b"SSH-2.0\r\n\r\n", 1002)])
async def test_a_broken_upgrade_fails_at_once(autojump_clock, answer, code):
    peer = Peer()
    await peer.own_end.send_all(answer)
    await peer.own_end.send_eof()
    with pytest.raises(ClosedError) as raised:
        async with peer.client():
            pass
    assert (raised.value.code, trio.current_time()) == (code, 0)


async def test_an_unanswered_upgrade_times_out(autojump_clock):
    with pytest.raises(trio.TooSlowError):
        async with Peer().client():
            pass
    assert trio.current_time() == OPEN_TIMEOUT_SECONDS


@pytest.mark.parametrize("url", ["127.0.0.1:8080", "http://127.0.0.1:8080", "ws:///ws"])
async def test_an_address_of_the_wrong_form_is_named(url):
    with pytest.raises(ValueError, match="is not an address like ws://"):
        async with connect(url):
            pass
