"""A session's requests that go to the store: its profile, and reports of words."""

import attrs

from noitu_trio.lexicon.spelling import word_key
from noitu_trio.lexicon.text import clean_nickname, clean_word
from noitu_trio.rooms import limits
from noitu_trio.rooms.actions import presence
from noitu_trio.rooms.session import Session
from noitu_trio.rules.lobby import DEFAULT_NAME
from noitu_trio.rules.refusals import Refusal
from noitu_trio.storage import profiles, reports
from noitu_trio.storage.profiles import Profile

COLOURS = 8
AVATARS = 12
MAX_REPORTS = 20  # Distinct words, for one connection.


async def save_profile(session: Session, typed: str, colour: int, avatar: int) -> Refusal | None:
    hub, name, key = session.hub, clean_nickname(typed) or DEFAULT_NAME, ""
    if colour >= COLOURS or avatar >= AVATARS:
        return Refusal.BAD_PROFILE
    if session.profile:
        profile = attrs.evolve(session.profile, name=name, colour=colour, avatar=avatar)
    elif not session.charge(limits.NEW_PROFILES):
        return Refusal.TOO_FAST
    elif await hub.backend.size(profiles.PROFILES) >= profiles.MAX_PROFILES or hub.check_store():
        return Refusal.SERVER_FULL
    else:
        key = hub.outside.secret()
        profile = Profile(profiles.digest(key), name, colour, avatar)
    hub.writer.write(None, profiles.saving(profile))
    wear(session, profile, key)
    return None


async def use_profile(session: Session, key: str) -> Refusal | None:
    profile = await profiles.unlock(session.hub.backend, key)
    if profile is None or profile.look.profile in session.hub.profiles_being_deleted:
        return Refusal.UNKNOWN_PROFILE
    wear(session, profile)
    return None


async def delete_profile(session: Session) -> Refusal | None:
    if session.look is None:
        return Refusal.NO_PROFILE
    session.hub.delete_profile(session.look.profile)
    return None


async def get_history(session: Session, page: int) -> Refusal | None:
    if session.look is None:
        return Refusal.NO_PROFILE
    page = min(page, profiles.MAX_PAGES - 1)
    history = await profiles.history(session.hub.backend, session.look.profile, page)
    session.hub.herald.history(session.outbox, history, page)
    return None


async def report_word(session: Session, typed: str) -> Refusal | None:
    hub, word = session.hub, clean_word(typed.lower())
    key = word_key(word)
    if " " not in key:
        return Refusal.WORD_REPORT_REFUSED
    if key not in session.reported:
        if len(session.reported) == MAX_REPORTS or not await reports.has_room(hub.backend, key):
            return Refusal.WORD_REPORT_LIMIT
        hub.writer.write(None, *reports.reporting(key, word))
        session.reported += (key,)
    hub.herald.word_reported(session.outbox, word)
    return None


def wear(session: Session, profile: Profile, new_key: str = "") -> None:
    """Have *session* and its seat be shown as *profile*."""
    tell_profile(session, profile, new_key)
    if session.handle and not session.ended:
        session.handle.ask(presence.restyle, session.now, session.name, session.look)
    session.note_seat()


def tell_profile(session: Session, profile: Profile | None, new_key: str = "") -> None:
    session.profile, session.name = profile, profile.name if profile else DEFAULT_NAME
    session.told_once_at = session.hub.writer.position
    session.hub.herald.profile(session.outbox, profile, new_key)
    session.catch_up()
