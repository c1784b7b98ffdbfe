"""Finished games, each kept as its events: a JSON array, compressed with zlib."""

import zlib
from collections.abc import Sequence
from typing import Any

import attrs
import msgspec

from noitu_trio.rules.events import Event, GameBegan
from noitu_trio.rules.game import Game
from noitu_trio.storage import codec, profiles
from noitu_trio.storage.backend import Backend, Change, Put, Remove, Row, damage

GAMES = "games"  # By id. A row's rank is the time that its game ended.


def keeping(game: Game) -> list[Change]:
    """Return the changes that store *game*, which has ended."""
    began = attrs.evolve(game.began, entrants=tuple(map(profiles.nameless, game.began.entrants)))
    packed = zlib.compress(b"[%s]" % b",".join(map(codec.encode, [began, *game.record[1:]])), 1)
    return [Put(GAMES, began.game_id, game.record[-1].at, packed), *profiles.crediting(game)]


def dropping(backend: Backend, row: Row) -> list[Change]:
    """Return the changes that delete the game in *row*."""
    began, _ = _unpack(backend, row, limit=1)
    looks = [entrant.look for entrant in began.entrants if entrant.look]
    return [Remove(GAMES, row.key), *(profiles.forgetting(each.profile, row.key) for each in looks)]


async def read(backend: Backend, row: Row) -> Sequence[Event]:
    """Return the record in *row*, with each profile's name as it now stands."""
    began, rest = _unpack(backend, row)
    entrants = tuple([await profiles.named(backend, each) for each in began.entrants])
    return [attrs.evolve(began, entrants=entrants), *rest]


async def find(backend: Backend, game_id: str) -> Sequence[Event] | None:
    row = await backend.get(GAMES, game_id)
    return await read(backend, row) if row else None


def _unpack(backend: Backend, row: Row, limit: int | None = None) -> tuple[GameBegan, list[Event]]:
    try:
        objects = msgspec.json.decode(zlib.decompress(row.value), type=list[dict[str, Any]])
        began, *rest = map(codec.from_object, objects[:limit])
    except (ValueError, zlib.error) as error:
        raise damage(backend.name, f"game {row.key}: {error}") from None
    assert isinstance(began, GameBegan)
    return began, rest
