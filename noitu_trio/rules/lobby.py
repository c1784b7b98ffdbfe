"""Who may do what between games. Each check returns the first refusal that holds, or None."""

import itertools
from collections.abc import Container

from noitu_trio.lexicon.text import MAX_NICKNAME_CHARS
from noitu_trio.rules.contestants import BOT_NAME
from noitu_trio.rules.refusals import Refusal
from noitu_trio.rules.table import MIN_PLAYERS, SEAT_IDS, Table

DEFAULT_NAME = "Người chơi"


def free_seat(table: Table) -> str:
    return next(seat for seat in SEAT_IDS if seat not in table.seats)


def names_beside(table: Table, seat: str) -> list[str]:
    others = [each.name for each in table.seats.values() if each.id != seat]
    return [BOT_NAME] if table.opened.bot else others


def distinct_name(name: str, taken: Container[str]) -> str:
    """Return *name*, numbered if someone has it already."""
    stem = name[: MAX_NICKNAME_CHARS - len(" 2")].rstrip()
    numbered = (f"{stem} {number}" for number in itertools.count(2))
    return next(each for each in itertools.chain([name], numbered) if each not in taken)


def check_join(table: Table) -> Refusal | None:
    if len(table.seats) == len(SEAT_IDS):
        return Refusal.ROOM_FULL
    return Refusal.GAME_IN_PROGRESS if table.running_game else None


def check_ready(table: Table, seat: str) -> Refusal | None:
    if table.running_game:
        return Refusal.GAME_IN_PROGRESS
    return Refusal.OWNER_NEEDS_NO_READY if seat == table.owner else None


def check_owner(table: Table, seat: str) -> Refusal | None:
    """Check that *seat* may start a game, kick or set options at all."""
    if table.running_game:
        return Refusal.GAME_IN_PROGRESS
    return None if seat == table.owner else Refusal.NOT_THE_OWNER


def check_guests(table: Table) -> Refusal | None:
    """Check that those seated could start a game."""
    if len(table.seats) < MIN_PLAYERS:
        return Refusal.NEED_MORE_PLAYERS
    if table.graces:
        return Refusal.PLAYER_OFFLINE
    if not all(seat.ready or seat.id == table.owner for seat in table.seats.values()):
        return Refusal.NOT_EVERYONE_READY
    return None


def can_start(table: Table) -> bool:
    return not (table.running_game or check_guests(table))


def check_kick(table: Table, target: str) -> Refusal | None:
    if target not in table.seats:
        return Refusal.NO_ONE_TO_KICK
    if target == table.owner:
        return Refusal.CANNOT_KICK_SELF
    return Refusal.PLAYER_IS_READY if table.seats[target].ready else None


def check_leave(table: Table, seat: str) -> Refusal | None:
    # A game's start clears every flag, so this holds nobody in a game.
    return Refusal.MUST_UNREADY_FIRST if table.seats[seat].ready else None
