"""From one store to another."""

from collections.abc import Callable

from noitu_trio.storage.backend import Append, Backend, Change, Erase, Put
from noitu_trio.storage.scanning import Pages

_ROOMS_PER_STEP = 100
_ROWS_PER_STEP = 100

Progress = Callable[[int], None]  # Hears how many more rooms or rows are done.


async def count(source: Backend) -> int:
    sizes = [await source.size(shelf) for shelf in await source.shelves()]
    return len(await source.rooms()) + sum(sizes)


async def copy(source: Backend, target: Backend, progress: Progress) -> None:
    """Copy rooms first, so that a game which ends meanwhile is there one way or the other."""
    for rooms in _in_steps(await source.rooms()):
        changes: list[Change] = [Erase(room) for room in rooms]
        for room, log in zip(rooms, await source.logs(rooms), strict=True):
            changes += [Append(room, seq, event) for seq, event in enumerate(log)]
        await target.commit(*changes)
        progress(len(rooms))
    for shelf in await source.shelves():
        async for rows in Pages(source, shelf, _ROWS_PER_STEP):
            await target.commit(*(Put(shelf, *row) for row in rows))
            progress(len(rows))


async def first_difference(source: Backend, target: Backend, progress: Progress) -> str | None:
    """Name a part of *source* that is not the same in *target*."""
    if await source.rooms() != await target.rooms():
        return "the list of rooms"
    for rooms in _in_steps(await source.rooms()):
        if await source.logs(rooms) != await target.logs(rooms):
            return "a room's log"
        progress(len(rooms))
    for shelf in await source.shelves():
        copies = Pages(target, shelf, _ROWS_PER_STEP)
        async for rows in Pages(source, shelf, _ROWS_PER_STEP):
            if rows != await anext(copies, None):
                return shelf
            progress(len(rows))
        if await source.size(shelf) != await target.size(shelf):
            return shelf
    return None


def _in_steps(rooms: list[int]) -> list[list[int]]:
    return [rooms[at : at + _ROOMS_PER_STEP] for at in range(0, len(rooms), _ROOMS_PER_STEP)]
