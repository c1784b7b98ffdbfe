"""Reading a whole shelf."""

from collections.abc import AsyncIterator

from noitu_trio.storage.backend import Backend, Row


class Pages(AsyncIterator[list[Row]]):
    """A shelf's rows, a page at a time, so that a slow consumer holds no lock."""

    def __init__(
        self, backend: Backend, shelf: str, size: int = 200, *, descending: bool = False
    ) -> None:
        self._backend = backend
        self._shelf = shelf
        self._size = size
        self._descending = descending
        self._last: Row | None = None

    async def __anext__(self) -> list[Row]:
        rows = await self._backend.page(
            self._shelf, self._size, after=self._last, descending=self._descending
        )
        if not rows:
            raise StopAsyncIteration
        self._last = rows[-1]
        return rows
