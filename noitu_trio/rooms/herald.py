"""What the server can say. The wire layer says it, so that rooms know no protobuf."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from noitu_trio.lexicon import Lexicon
from noitu_trio.rooms.hall.cards import RoomCard, Visitor
from noitu_trio.rooms.hall.invitations import Invitation, Stage
from noitu_trio.rooms.outbox import Listener, Outbox
from noitu_trio.rooms.terms import Terms
from noitu_trio.rules.contestants import Contestant, FreshStart, Move
from noitu_trio.rules.game import Game
from noitu_trio.rules.refusals import Refusal, Rejection
from noitu_trio.rules.table import Table
from noitu_trio.rules.values import Line, Outcome
from noitu_trio.rules.vote import Vote
from noitu_trio.storage.profiles import History, Profile

# Listeners by seat. Each gets a rendering of their own.
Audience = Mapping[str, Listener]


class Herald(Protocol):
    # To one connection.

    def error(self, to: Listener, refusal: Refusal) -> None: ...

    def welcome(self, to: Outbox, session_id: str, token: str, name: str) -> None: ...

    def pong(self, to: Outbox, client_time_ms: int, now: int) -> None: ...

    def word_reported(self, to: Outbox, word: str) -> None: ...

    def profile(self, to: Outbox, profile: Profile | None, new_key: str) -> None: ...

    def history(self, to: Outbox, history: History, page: int) -> None: ...

    # Of the hall.

    def queued(self, to: Outbox, *, queued: bool) -> None: ...

    def listing(self, to: Outbox, own_id: str, *, listed: bool) -> None: ...

    def invitation(self, to: Visitor, invitation: Invitation, stage: Stage) -> None: ...

    def hall_page(
        self, rooms: Sequence[RoomCard], players: Sequence[Visitor], page: int, pages: int
    ) -> bytes: ...

    # Of a lobby.

    def room_state(self, to: Audience, table: Table, terms: Terms, watchers: int) -> None: ...

    def headcount(self, to: Audience, watchers: int) -> None: ...

    def chat_line(self, to: Audience, line: Line) -> None: ...

    def chat_history(self, to: Audience, table: Table) -> None: ...

    # Of a game.

    def game_started(self, to: Audience, game: Game, lexicon: Lexicon) -> None: ...

    def turn(
        self, to: Audience, game: Game, lexicon: Lexicon, link: Move | FreshStart | None
    ) -> None: ...

    def replay(self, to: Outbox, seat: str, game: Game, lexicon: Lexicon) -> None:
        """Tell the game's start and every word since, all with the present position."""

    def rejected(
        self, to: Listener, rejection: Rejection, word: str, turn_seq: int, suggestion: str
    ) -> None: ...

    def hint(self, to: Listener, game: Game) -> None: ...

    def typing(self, to: Audience, seat: str, *, typing: bool) -> None: ...

    def vote(self, to: Audience, vote: Vote, outcome: Outcome | None) -> None: ...

    def eliminated(
        self, to: Audience, game: Game, loser: Contestant, suggestions: Sequence[str]
    ) -> None: ...

    def game_over(self, to: Audience, game: Game) -> None: ...
