"""What operators have changed in the store, taken up by a running server."""

from typing import TYPE_CHECKING

import structlog

from noitu_trio.rooms import accounts
from noitu_trio.rooms.actions import presence
from noitu_trio.rooms.handle import Handle
from noitu_trio.rules.refusals import Refusal
from noitu_trio.storage import orders
from noitu_trio.storage.backend import StoreError

if TYPE_CHECKING:
    from noitu_trio.rooms.hub import Hub

log = structlog.get_logger()


async def obey_orders(hub: "Hub") -> None:
    for number in map(int, await orders.pending(hub.backend, orders.CLOSE_ROOM)):
        if number in hub.rooms and not hub.stopped:
            hub.rooms[number].close(Refusal.ROOM_CLOSED)
        elif await hub.backend.logs([number]) != [[]]:
            continue  # It is another node's.
        hub.writer.write(None, orders.done(orders.CLOSE_ROOM, str(number)))
    for profile_id in await orders.pending(hub.backend, orders.REMOVE_PROFILE):
        hub.delete_profile(profile_id)
        hub.writer.write(None, orders.done(orders.REMOVE_PROFILE, profile_id))


async def revise_words(hub: "Hub") -> None:
    try:
        wordbook = await hub.wordbook.revised(hub.backend)
    except StoreError as error:
        log.error("the dictionary stays as it was", reason=str(error))
        return
    if wordbook is not hub.wordbook:
        await hub.prepare(wordbook)
        hub.wordbook = wordbook
        log.info("the dictionary has changed", words=len(wordbook.lexicon.words))


def unmask(hub: "Hub", profile_id: str) -> None:
    """Show nobody as a profile that has been deleted."""
    wearers = [s for s in hub.sessions.values() if s.look and s.look.profile == profile_id]
    for session in wearers:
        accounts.tell_profile(session, None)
    now = hub.outside.now()
    for room in list(hub.rooms.values()):
        for seat in list(room.table.seats.values()):
            if seat.look and seat.look.profile == profile_id:
                Handle(room, seat.id).ask(presence.unmask, now, profile_id)
    for session in wearers:
        if session.handle and not session.ended:  # A room elsewhere may only now get the look.
            session.handle.ask(presence.unmask, now, profile_id)
        session.note_seat()
