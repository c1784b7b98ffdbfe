"""The export format: each game's events, beside the result that they must replay to."""

import json
from collections.abc import AsyncIterable, Iterator, Sequence
from typing import IO, Any, Literal

import attrs
import msgspec

from noitu_trio.rules.events import Event
from noitu_trio.rules.game import Game
from noitu_trio.rules.record import BadRecordError, replay
from noitu_trio.storage import codec
from noitu_trio.wire.replay import Json, summarise

MAX_EXPORT_MIB = 256  # To read. Writing has no limit.
_YEAR_3000_MS = 32_503_680_000_000


class ExportError(Exception):
    """The file is no true export. The message says why, and may quote it."""


class _Export(msgspec.Struct):
    format: Literal[1]
    games: list[msgspec.Raw]  # Decoded one at a time, since all at once take ten times the room.


class _Entry(msgspec.Struct):
    result: Json
    events: list[Json]


async def write(games: AsyncIterable[Game], file: IO[bytes]) -> None:
    """Write one JSON object, with a game to a line."""
    file.write(b'{"format":1,"games":[')
    separator = b"\n"
    async for game in games:
        entry = _Entry(_result(game), list(map(codec.to_object, _without_profile_ids(game))))
        file.write(separator + msgspec.json.encode(entry))
        separator = b",\n"
    file.write(b"\n]}\n")
    file.flush()


def read(file: IO[bytes]) -> Iterator[Game]:
    """Check every game in *file* before returning any, or raise ExportError."""
    entries = _entries(file)
    for number, entry in enumerate(entries, start=1):
        try:
            _checked(entry)
        except (ValueError, RecursionError, BadRecordError) as error:
            raise ExportError(f"game {number}: {error}") from None
    return map(_checked, entries)


def _entries(file: IO[bytes]) -> list[msgspec.Raw]:
    data = file.read(MAX_EXPORT_MIB * 2**20 + 1)
    if len(data) > MAX_EXPORT_MIB * 2**20:
        raise ExportError(f"larger than the limit of {MAX_EXPORT_MIB} MiB; export fewer games")
    try:
        return msgspec.json.decode(data.decode(json.detect_encoding(data)), type=_Export).games
    except (ValueError, RecursionError) as error:
        raise ExportError(f"not an export of format 1: {error}") from None


def _checked(raw: msgspec.Raw) -> Game:
    entry = msgspec.json.decode(raw, type=_Entry)
    game = replay([_event(number, fields) for number, fields in enumerate(entry.events, start=1)])
    for where, stated, derived in _differences("result", entry.result, _result(game)):
        said, replayed = (msgspec.json.encode(each).decode() for each in (stated, derived))
        raise BadRecordError(f"{where} is {said}, but the events replay to {replayed}")
    return game


def _event(number: int, fields: Json) -> Event:
    try:
        event = codec.from_object(fields)
    except ValueError as error:
        raise BadRecordError(f"event {number}: {error}") from None
    if not 0 <= event.at < _YEAR_3000_MS:
        raise BadRecordError(f"event {number} has an impossible time")
    return event


def _differences(where: str, stated: object, derived: object) -> Iterator[tuple[str, Any, Any]]:
    if isinstance(stated, dict) and isinstance(derived, dict):
        for name in derived | stated:
            yield from _differences(f"{where}.{name}", stated.get(name), derived.get(name))
    elif isinstance(stated, list) and isinstance(derived, list):
        if len(stated) != len(derived):
            yield f"the length of {where}", len(stated), len(derived)
        for index, pair in enumerate(zip(stated, derived, strict=False)):
            yield from _differences(f"{where}[{index}]", *pair)
    elif stated != derived:
        yield where, stated, derived


def _result(game: Game) -> Json:
    words = [
        {
            "seat": move.played.seat,
            "word": move.played.word.spelling,
            "points": sum(move.score),
            "took_ms": move.took_ms,
        }
        for move in game.moves
    ]
    return summarise(game) | {"opening": game.began.opening.spelling, "words": words}


def _without_profile_ids(game: Game) -> Sequence[Event]:
    entrants = tuple(
        attrs.evolve(each, look=each.look and attrs.evolve(each.look, profile=""))
        for each in game.began.entrants
    )
    return [attrs.evolve(game.began, entrants=entrants), *game.record[1:]]
