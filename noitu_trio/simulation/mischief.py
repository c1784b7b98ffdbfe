"""What players and their networks do besides playing well. Each table gives its acts' weights."""

import contextlib
from collections.abc import Awaitable, Callable

import trio
from wsproto.frame_protocol import FrameProtocol

from noitu_trio.client import UnexpectedMessageError
from noitu_trio.simulation.crowd import Visit
from noitu_trio.simulation.referee.moves import bare
from noitu_trio.wire import game_pb2 as pb

Act = Callable[[Visit], Awaitable[object]]
_EDGES_MS = (-1, 0, 1)


async def chat(visit: Visit) -> None:
    await visit.client.send_chat(visit.rng.choice(("chào", " cố  lên ", " ", "hay quá " * 30)))


async def join(visit: Visit) -> None:
    code = visit.rng.choice(visit.crowd.codes)
    await visit.client.join_room(visit.rng.choice((code, f"{code[:3]}-{code[3:].lower()}")))


async def leave(visit: Visit) -> None:
    await visit.client.leave_room()
    visit.seated = False


async def challenge_bot(visit: Visit) -> None:
    await visit.client.start_bot_game(visit.rng.choice(pb.Difficulty.values()))


async def _kick(visit: Visit) -> None:
    await visit.client.kick_player(visit.rng.choice(("p1", "p2", "p2", "p3", "p4", "bot")))


async def _report(visit: Visit) -> None:
    word = visit.rng.choice(("Trà  Sữa", "trà", f"từ {visit.rng.randrange(100)}a"))
    await visit.client.report_word(word)


async def _report_at_length(visit: Visit) -> None:
    for letter in "bcdđghklmnpqrstvxfjwz":
        await visit.client.report_word(f"từ {letter}a")
        await trio.sleep(0.5)


async def _slip(visit: Visit) -> None:
    rng, rig, good = visit.rng, visit.crowd.rig, visit.good_word()
    slips = (
        bare(good),
        f"  {good.upper()} ",
        good.split()[0],
        rng.choice(list(rig.host.words.all)),
        rng.choice(rig.host.words.answers(good.split()[0]) or [""]),
    )
    await visit.client.submit_word(rng.choice(slips))


async def _wrong_turn(visit: Visit) -> None:
    turn_seq = max(0, visit.client.turn.turn_seq + visit.rng.choice(_EDGES_MS))
    await visit.client.submit_word(visit.good_word(), turn_seq)


async def _submit_twice(visit: Visit) -> None:
    word = visit.good_word()
    for _ in range(2):
        await visit.client.submit_word(word)


async def _submit_at_the_deadline(visit: Visit) -> None:
    await visit.aim(visit.client.turn.deadline_unix_ms + visit.rng.choice(_EDGES_MS))
    await visit.client.submit_word(visit.good_word())


async def _let_the_clock_run(visit: Visit) -> None:
    await visit.crowd.rig.sleep_until(visit.client.turn.deadline_unix_ms)


async def _flood(visit: Visit) -> None:
    act = visit.rng.choice(_FLOODS)
    for _ in range(visit.rng.choice((7, 12, 12, 45))):
        await act(visit)


async def _send_garbage(visit: Visit) -> None:
    garbage = visit.rng.choice((b"\xff\xff", "xin chào"))
    with contextlib.suppress(trio.BrokenResourceError):
        await visit.wire.send_all(FrameProtocol(client=True, extensions=[]).send_data(garbage))


async def _say_hello(visit: Visit) -> None:
    hello = pb.Hello(protocol_version=visit.rng.choice((1, 2)))
    await visit.client.send(pb.ClientMessage(hello=hello))


async def _dawdle(_: Visit) -> None:
    await trio.sleep(11)


async def _go(visit: Visit) -> None:
    visit.over = True


async def _open_a_second_tab(visit: Visit) -> None:
    """Show this connection's token on another, and stop listening to both."""
    with contextlib.suppress(ConnectionRefusedError, UnexpectedMessageError), trio.move_on_after(3):
        async with visit.crowd.rig.connection("tab", visit.wire.weather) as tab:
            visit.tokens.append((await tab.hello(token=visit.tokens[-1])).resume_token)
            await trio.sleep(visit.rng.choice((0, 1)))
    visit.over = True


async def _cut(visit: Visit) -> None:
    visit.wire.cut()
    visit.over = True


async def _cut_until_grace_ends(visit: Visit) -> None:
    rig = visit.crowd.rig
    grace_ms, at_ms = rig.host.settings.grace_ms, rig.now() + 2
    # If it can, so that grace ends together with the turn.
    if not await visit.aim(tie_ms := visit.client.turn.deadline_unix_ms - grace_ms):
        await visit.aim(at_ms)
    await _cut(visit)
    visit.resume_at = max(at_ms, tie_ms) + grace_ms + visit.rng.choice((*_EDGES_MS, 5000))


async def _stall(visit: Visit) -> None:
    visit.wire.stall(visit.rng.choice((1, 5, 25, 70)))


async def _go_silent(visit: Visit) -> None:
    visit.wire.silent = True
    visit.over = visit.rng.random() < 0.5


_FLOODS: tuple[Act, ...] = (
    chat,
    _slip,
    lambda visit: visit.client.join_room("222222"),
    lambda visit: visit.client.create_room(),
    lambda visit: visit.client.quick_match(),
)
BEFORE_HELLO: tuple[Act, ...] = (chat, _send_garbage, _say_hello, _dawdle)
ON_TURN: dict[Act, float] = {
    _slip: 25,
    _submit_twice: 8,
    _submit_at_the_deadline: 25,
    _let_the_clock_run: 5,
}
ANY_TIME: dict[Act, float] = {
    chat: 3,
    join: 4,
    leave: 3,
    challenge_bot: 1,
    _kick: 5,
    _report: 1,
    _report_at_length: 0.1,
    _wrong_turn: 3,
    _flood: 1,
    _send_garbage: 0.2,
    _say_hello: 0.2,
    _go: 1,
    _open_a_second_tab: 2,
    lambda visit: visit.client.send(pb.ClientMessage()): 0.3,
    lambda visit: visit.client.create_room(): 1,
    lambda visit: visit.client.quick_match(): 1,
    lambda visit: visit.client.cancel_quick_match(): 1,
    lambda visit: visit.client.set_ready(visit.rng.random() < 0.5): 2,
    lambda visit: visit.client.start_game(): 3,
    lambda visit: visit.client.resign(): 1,
    lambda visit: visit.client.claim_dead_end(): 2,
}
NETWORK_FAULTS: dict[Act, float] = {_cut: 4, _cut_until_grace_ends: 6, _stall: 2, _go_silent: 2}
