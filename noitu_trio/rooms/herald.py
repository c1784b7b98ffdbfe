"""What rooms can say. The wire layer says it, so that rooms know no protobuf."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from noitu_trio.lexicon import Lexicon
from noitu_trio.rooms.outbox import Outbox
from noitu_trio.rules.events import Line
from noitu_trio.rules.game import Contestant, Game, Move
from noitu_trio.rules.refusals import Refusal, Rejection
from noitu_trio.rules.table import Table

# Listeners by seat. Each gets a rendering of their own.
Audience = Mapping[str, Outbox]


class Herald(Protocol):
    def error(self, to: Outbox, refusal: Refusal) -> None: ...

    def welcome(self, to: Outbox, session_id: str, token: str, name: str) -> None: ...

    def pong(self, to: Outbox, client_time_ms: int, now: int) -> None: ...

    def queued(self, to: Outbox, *, queued: bool) -> None: ...

    def word_reported(self, to: Outbox, word: str) -> None: ...

    def rejected(
        self, to: Outbox, rejection: Rejection, word: str, turn_seq: int, suggestion: str
    ) -> None: ...

    def room_state(self, to: Audience, table: Table, grace_ms: int) -> None: ...

    def chat_line(self, to: Audience, line: Line) -> None: ...

    def chat_history(self, to: Audience, table: Table) -> None: ...

    def game_started(self, to: Audience, game: Game, lexicon: Lexicon) -> None: ...

    def turn(self, to: Audience, game: Game, lexicon: Lexicon, move: Move | None) -> None: ...

    def replay(self, to: Outbox, seat: str, game: Game, lexicon: Lexicon) -> None:
        """Tell the game's start and every word since, all with the present position."""

    def eliminated(self, to: Audience, loser: Contestant, suggestions: Sequence[str]) -> None: ...

    def game_over(self, to: Audience, game: Game) -> None: ...
