"""How a check says that it failed."""

from collections.abc import Collection


class CheckFailedError(AssertionError):
    """The server broke the promise named by *check*, to those on *wires*, at Unix time *at*."""

    def __init__(
        self, check: str, detail: str, wires: Collection[str] = (), at: float = float("inf")
    ) -> None:
        super().__init__(f"{check}: {detail}")
        self.check = check
        self.detail = detail
        self.wires = wires
        self.at = at
