"""Profiles, and the results that only their owners see."""

import hashlib
import hmac
from typing import NamedTuple

import attrs
import msgspec

from noitu_trio.rules.game import Game
from noitu_trio.rules.values import Entrant, Look
from noitu_trio.storage.backend import Add, Backend, Change, Clear, Put, Remove

MAX_PROFILES = 1_000_000
GAMES_PER_PAGE = 20
MAX_PAGES = 500
PROFILES = "profiles"
_ID_CHARS = 16


@attrs.frozen
class Profile:
    key_digest: str
    name: str
    colour: int
    avatar: int

    @property
    def look(self) -> Look:
        return Look(self.key_digest[:_ID_CHARS], self.colour, self.avatar)


@attrs.frozen
class Result:
    others: tuple[Entrant, ...]
    bot: str | None
    chain_length: int
    rank: int  # Zero in a game with no result.


class History(NamedTuple):
    wins: dict[str, int]  # By level.
    losses: dict[str, int]
    games: list[tuple[str, int, Result]]  # Each with its id and the time that it ended.
    more: bool


def digest(key: str) -> str:
    return hashlib.sha256(key.strip().lower().encode()).hexdigest()


async def find(backend: Backend, profile_id: str) -> Profile | None:
    row = await backend.get(PROFILES, profile_id)
    return msgspec.json.decode(row.value, type=Profile) if row else None


async def unlock(backend: Backend, key: str) -> Profile | None:
    profile = await find(backend, digest(key)[:_ID_CHARS])
    return profile if profile and hmac.compare_digest(profile.key_digest, digest(key)) else None


def saving(profile: Profile) -> Change:
    return Put(PROFILES, profile.look.profile, 0, msgspec.json.encode(profile))


def deleting(profile_id: str) -> list[Change]:
    # Stored games hold a profile's id and never its name, so this blanks it in all of them.
    return [Remove(PROFILES, profile_id), Clear(_played(profile_id)), Clear(_record(profile_id))]


def nameless(entrant: Entrant) -> Entrant:
    """Return *entrant* as a finished game holds it."""
    return Entrant(entrant.seat, "", Look(entrant.look.profile)) if entrant.look else entrant


async def named(backend: Backend, entrant: Entrant) -> Entrant:
    """Undo `nameless`, with the profile as it now stands."""
    if entrant.look is None:
        return entrant
    profile = await find(backend, entrant.look.profile)
    return (
        Entrant(entrant.seat, profile.name, profile.look) if profile else Entrant(entrant.seat, "")
    )


def crediting(game: Game) -> list[Change]:
    """Return the changes that add *game*, which has ended, to its players' histories."""
    began = game.began
    by_seat = sorted(began.entrants, key=lambda entrant: entrant.seat)
    changes: list[Change] = []
    for player, rank in game.ranks.items():
        if player.look is None:
            continue
        others = tuple(nameless(each) for each in by_seat if each.seat != player.seat)
        result = Result(others, began.bot, game.chain_length, 0 if game.halt else rank)
        shelf, ended_at = _played(player.look.profile), game.record[-1].at
        changes.append(Put(shelf, began.game_id, ended_at, msgspec.json.encode(result)))
        if began.bot and game.winner:
            outcome = "won" if player is game.winner else "lost"
            changes.append(Add(_record(player.look.profile), f"{outcome} {began.bot}"))
    return changes


def forgetting(profile_id: str, game_id: str) -> Change:
    return Remove(_played(profile_id), game_id)


async def history(backend: Backend, profile_id: str, page: int) -> History:
    tallies: dict[str, dict[str, int]] = {"won": {}, "lost": {}}
    for row in await backend.page(_record(profile_id), 100):
        outcome, level = row.key.split()
        tallies[outcome][level] = row.rank
    rows = await backend.page(
        _played(profile_id), GAMES_PER_PAGE + 1, skip=page * GAMES_PER_PAGE, descending=True
    )
    games = []
    for row in rows[:GAMES_PER_PAGE]:
        result = msgspec.json.decode(row.value, type=Result)
        others = tuple([await named(backend, each) for each in result.others])
        games.append((row.key, row.rank, attrs.evolve(result, others=others)))
    more = len(rows) > GAMES_PER_PAGE and page + 1 < MAX_PAGES
    return History(tallies["won"], tallies["lost"], games, more)


def _played(profile_id: str) -> str:
    return f"played/{profile_id}"


def _record(profile_id: str) -> str:
    return f"record/{profile_id}"
