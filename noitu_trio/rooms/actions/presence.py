"""Coming, going, and coming back."""

from typing import TYPE_CHECKING

from noitu_trio.rooms import play
from noitu_trio.rooms.handle import Handle
from noitu_trio.rooms.outbox import Outbox
from noitu_trio.rules import lobby
from noitu_trio.rules.events import OptionsSet, SeatRestyled, SeatTaken, TokensChanged
from noitu_trio.rules.refusals import Refusal
from noitu_trio.rules.values import Look, Options

if TYPE_CHECKING:
    from noitu_trio.rooms.session import Session


def enter(
    handle: Handle,
    now: int,
    *newcomers: "Session",
    start: bool = False,
    party: tuple[list[str], Options] | None = None,
) -> None:
    """Seat *newcomers*. On one device, *party* is the players' names and what they play by."""
    room = handle.room
    for session in newcomers:
        seat = lobby.free_seat(room.table)
        name = lobby.distinct_name(session.name, lobby.names_beside(room.table, seat))
        room.commit(SeatTaken(now, seat, name, session.player.tokens, session.look))
        room.bind(seat, session.player)
        room.audience[seat] = session.outbox
        _tell_chat(Handle(room, seat))
    room.tell_state()
    if party:
        room.commit(OptionsSet(now, party[1]))
    if start:
        play.begin_game(room, now, party[0] if party else None)


def resume(handle: Handle, now: int, outbox: Outbox) -> None:
    room, seat, table, herald = handle.room, handle.seat, handle.room.table, handle.room.hub.herald
    table.resume(seat, now=now)
    if table.paused:
        play.restart_clock(room, now)
    room.audience[seat] = outbox
    _tell_chat(handle)
    if table.running_game:
        herald.replay(outbox, seat, table.running_game, room.wordbook.lexicon)
    room.tell_state()
    if table.game and not table.running_game and table.seats[seat].played:
        herald.game_over({seat: outbox}, table.game)


def leave(handle: Handle, now: int) -> Refusal | None:
    refusal = lobby.check_leave(handle.room.table, handle.seat)
    if not refusal:
        handle.room.vacate(now, handle.seat)
    return refusal


def record_tokens(handle: Handle, now: int, digests: tuple[str, ...]) -> None:
    room = handle.room
    room.hub.tokens.assign(room.players[handle.seat], digests)
    room.commit(TokensChanged(now, handle.seat, digests))


def restyle(handle: Handle, now: int, name: str, look: Look | None) -> None:
    """Show the seat otherwise. A running game keeps the names that it began with."""
    room, seat = handle.room, handle.room.table.seats[handle.seat]
    name = lobby.distinct_name(name, lobby.names_beside(room.table, seat.id))
    if (name, look) != (seat.name, seat.look):
        room.commit(SeatRestyled(now, seat.id, name, look))
        room.state_changed = True


def unmask(handle: Handle, now: int, profile_id: str) -> None:
    look = handle.room.table.seats[handle.seat].look
    if look and look.profile == profile_id:
        restyle(handle, now, lobby.DEFAULT_NAME, None)


def _tell_chat(handle: Handle) -> None:
    if handle.code:
        listener = {handle.seat: handle.room.audience[handle.seat]}
        handle.room.hub.herald.chat_history(listener, handle.room.table)
