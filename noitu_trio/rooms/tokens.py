"""Players, who outlive their connections, and the tokens that bring them back."""

import hashlib
from collections import OrderedDict
from typing import TYPE_CHECKING

import attrs
import trio

from noitu_trio.rooms.outside import Outside

if TYPE_CHECKING:
    from noitu_trio.rooms.handle import Hold
    from noitu_trio.rooms.session import Session

MAX_LAPSING_PLAYERS = 100_000


def digest(token: str) -> str:
    """Return what the server keeps of a token."""
    return hashlib.sha256(token.encode()).hexdigest()[:32]


@attrs.define(eq=False)
class Player:
    session: "Session | None" = None
    handle: "Hold | None" = None
    tokens: tuple[str, ...] = ()  # Digests, the newest last.

    def hold(self, handle: "Hold | None") -> None:
        self.handle = handle
        if self.session:
            self.session.note_seat()


class Tokens:
    """Finds a player by token. A seat's room ends its tokens; the others lapse here."""

    def __init__(self, outside: Outside) -> None:
        self._outside = outside
        self._players: dict[str, Player] = {}
        self._lapsing: OrderedDict[Player, int] = OrderedDict()
        self._some_lapsing = trio.Event()

    def __len__(self) -> int:
        return len(self._players)

    def find(self, token_digest: str, now: int) -> Player | None:
        player = self._players.get(token_digest)
        return player if player and now < self._lapsing.get(player, now + 1) else None

    def assign(self, player: Player, digests: tuple[str, ...]) -> None:
        """Make *digests* the only ones that find *player*."""
        self.unlist(player)
        player.tokens = digests
        self._players.update(dict.fromkeys(digests, player))

    def unlist(self, player: Player) -> None:
        """Stop finding *player* here, and leave them their tokens."""
        for old in player.tokens:
            if self._players.get(old) is player:
                del self._players[old]

    def revoke(self, player: Player) -> None:
        self._lapsing.pop(player, None)
        self.assign(player, ())

    def lapse(self, player: Player, at: int) -> None:
        """Revoke at *at* the tokens of a player who has neither connection nor seat."""
        self._lapsing[player] = at
        if len(self._lapsing) > MAX_LAPSING_PLAYERS:
            self.revoke(next(iter(self._lapsing)))
        self._some_lapsing.set()

    async def forget_lapsed(self) -> None:
        """Free what `find` no longer returns, until cancelled."""
        while True:
            await self._some_lapsing.wait()
            while self._lapsing:
                player, at = next(iter(self._lapsing.items()))
                await trio.sleep_until(self._outside.instant(at))
                self.revoke(player)
            self._some_lapsing = trio.Event()
