"""Between games, and chat."""

from noitu_trio.lexicon.text import clean_chat
from noitu_trio.rooms import play
from noitu_trio.rooms.handle import Handle
from noitu_trio.rules import lobby, options
from noitu_trio.rules.events import LineSaid, OptionsSet, ReadySet
from noitu_trio.rules.refusals import Refusal


def set_ready(handle: Handle, now: int, ready: bool) -> Refusal | None:
    if refusal := lobby.check_ready(handle.room.table, handle.seat):
        return refusal
    handle.room.commit(ReadySet(now, handle.seat, ready))
    handle.room.state_changed = True
    return None


def start_game(handle: Handle, now: int) -> Refusal | None:
    table, hub = handle.room.table, handle.room.hub
    refusal = (
        lobby.check_owner(table, handle.seat)
        or hub.check_serving()
        or lobby.check_guests(table)
        or hub.check_store()
    )
    if not refusal:
        play.begin_game(handle.room, now)
    return refusal


def kick(handle: Handle, now: int, target: str) -> Refusal | None:
    room = handle.room
    refusal = lobby.check_owner(room.table, handle.seat) or lobby.check_kick(room.table, target)
    if refusal:
        return refusal
    listener = room.audience.get(target)
    room.vacate(now, target)
    if listener:
        room.hub.herald.error(listener, Refusal.KICKED)
    return None


def set_options(handle: Handle, now: int, changes: dict[str, int | bool]) -> Refusal | None:
    room = handle.room
    chosen = lobby.check_owner(room.table, handle.seat) or options.changed(
        room.table.options, changes
    )
    if isinstance(chosen, Refusal):
        return chosen
    room.commit(OptionsSet(now, chosen))
    if not chosen.allow_watchers:
        room.gallery.dismiss(Refusal.WATCHING_OFF)
    room.state_changed = True
    return None


def say(handle: Handle, now: int, typed: str) -> None:
    if text := clean_chat(typed):
        room = handle.room
        room.commit(LineSaid(now, handle.seat, text))
        room.hub.herald.chat_line(room.seated(), room.table.chat[-1])
