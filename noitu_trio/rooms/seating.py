"""Finding a seat, or a place to watch from. Each function is one request of a session."""

from typing import TYPE_CHECKING, Protocol

from noitu_trio.bots import Level
from noitu_trio.lexicon.text import clean_nickname
from noitu_trio.rooms import limits
from noitu_trio.rooms.actions import presence
from noitu_trio.rooms.hall.hall import Hall
from noitu_trio.rooms.handle import Answer, Handle
from noitu_trio.rules import lobby, options, pin
from noitu_trio.rules.refusals import Refusal
from noitu_trio.rules.table import MIN_PLAYERS, SEAT_IDS
from noitu_trio.rules.values import NO_OPTIONS

if TYPE_CHECKING:
    from noitu_trio.rooms.room import Room
    from noitu_trio.rooms.session import Session


class Watching(Protocol):
    @property
    def code(self) -> str: ...

    @property
    def live(self) -> bool: ...

    def catch_up(self, now: int) -> None: ...

    def stop(self) -> None: ...


def start_bot_game(session: "Session", level: Level | None) -> Refusal | None:
    refusal = check_free(session) or _charge_room(session)
    if refusal or level is None:
        return refusal or Refusal.UNKNOWN_DIFFICULTY
    return _make_way(session) or enter(
        session.hub.open_room(session.now, level), session, start=True
    )


def create_room(session: "Session") -> Refusal | None:
    refusal = check_free(session) or _charge_room(session) or _make_way(session)
    return refusal or enter(session.hub.open_room(session.now), session)


def start_device_game(
    session: "Session", typed_names: list[str], typed_pin: str, rules: dict[str, int]
) -> Refusal | None:
    hub, chosen = session.hub, options.changed(NO_OPTIONS, rules)
    if refusal := check_free(session) or _charge_room(session):
        return refusal
    if not MIN_PLAYERS <= len(typed_names) <= len(SEAT_IDS):
        return Refusal.BAD_PLAYER_COUNT
    if not pin.is_valid(typed_pin):
        return Refusal.BAD_PIN
    if isinstance(chosen, Refusal):
        return chosen
    if refusal := _make_way(session):
        return refusal
    names: list[str] = []
    for typed in typed_names:
        names.append(lobby.distinct_name(clean_nickname(typed) or lobby.DEFAULT_NAME, names))
    room = hub.open_room(session.now, pin=pin.sealed(typed_pin, hub.outside.secret()))
    return Handle(room, "").ask(
        presence.enter, session.now, session, start=True, party=(names, chosen)
    )


def join_room(session: "Session", code: str) -> Answer:
    return (
        check_free(session) or _check_guessing(session) or session.hub.seek_room(session, code, sit)
    )


def watch_room(session: "Session", code: str) -> Answer:
    if not session.charge(limits.ACTIONS):
        return Refusal.TOO_FAST
    refusal = _check_seatless(session) or _check_guessing(session)
    return refusal or session.hub.seek_room(session, code, watch)


def quick_match(session: "Session") -> Answer:
    hub = session.hub
    refusal = _check_seatless(session) or _charge_room(session) or hub.check_serving()
    return refusal or hub.ask_hall(Hall.queue, session, hub.check_space())


def sit(session: "Session", room: "Room") -> Refusal | None:
    if session.handle and session.handle.code == room.table.opened.code:
        return Refusal.CANNOT_JOIN_OWN_ROOM
    return lobby.check_join(room.table) or stand_up(session) or enter(room, session)


def watch(session: "Session", room: "Room") -> Refusal | None:
    refusal = room.gallery.check_admission()
    if not refusal:
        session.stop_watching()
        session.watch = room.gallery.admit(session.outbox)
    return refusal


def enter(room: "Room", *sessions: "Session", start: bool = False) -> Refusal | None:
    return Handle(room, "").ask(presence.enter, sessions[-1].now, *sessions, start=start)


def stand_up(session: "Session") -> Refusal | None:
    return session.handle.stand_up(session.now) if session.handle else None


def miss(session: "Session") -> Refusal:
    """Charge a code that no room has."""
    session.charge(limits.FAILED_JOINS)
    return Refusal.ROOM_NOT_FOUND


def check_free(session: "Session") -> Refusal | None:
    return Refusal.ALREADY_IN_A_GAME if session.handle and session.handle.in_game else None


def _check_seatless(session: "Session") -> Refusal | None:
    return check_free(session) or (Refusal.ALREADY_IN_A_ROOM if session.handle else None)


def _check_guessing(session: "Session") -> Refusal | None:
    # An empty bucket refuses right codes too, or guessing would be free.
    rate, now = limits.FAILED_JOINS, session.now
    allowed = session.buckets.has_token(rate, now) and session.address.buckets.has_token(
        limits.PER_ADDRESS[rate], now
    )
    return None if allowed else Refusal.TOO_MANY_ATTEMPTS


def _charge_room(session: "Session") -> Refusal | None:
    return None if session.charge(limits.ROOMS) else Refusal.TOO_MANY_ROOMS


def _make_way(session: "Session") -> Refusal | None:
    return session.hub.check_serving() or session.hub.check_space() or stand_up(session)
