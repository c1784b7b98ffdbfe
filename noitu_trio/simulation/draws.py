"""What chance decided in a run: room codes, openings, leaders and the bots' moves.

No check can foresee these, so they are copied as the server journals them. The referee then takes
them as inputs, like requests, and still judges whether they were allowed.
"""

from collections import defaultdict, deque

import attrs

from noitu_trio.rules.events import Event, GameBegan, RoomOpened, WentOut, WordPlayed
from noitu_trio.rules.game import Game
from noitu_trio.storage.store import Store


@attrs.frozen
class GameDraw:
    game_id: str
    leader: str
    opening: str


@attrs.frozen
class BotMove:
    at: int
    word: str | None  # None if it gave up.


@attrs.define
class Draws:
    codes: list[str] = attrs.Factory(list)
    games: list[GameDraw] = attrs.Factory(list)
    bot_moves: defaultdict[str, deque[BotMove]] = attrs.Factory(lambda: defaultdict(deque))
    _game_ids: dict[int, str] = attrs.Factory(dict)

    def watch(self, store: Store) -> None:
        append = store.append

        def watched(room: int, seq: int, event: Event, finished: Game | None = None) -> int:
            self._note(room, event)
            return append(room, seq, event, finished)

        store.append = watched  # type: ignore[method-assign]

    def _note(self, room: int, event: Event) -> None:
        match event:
            case RoomOpened():
                self.codes.append(event.code)
            case GameBegan():
                self._game_ids[room] = event.game_id
                leader = event.entrants[0].seat
                self.games.append(GameDraw(event.game_id, leader, event.opening.spelling))
            case WordPlayed(seat="bot") | WentOut(seat="bot"):
                word = event.word.spelling if isinstance(event, WordPlayed) else None
                self.bot_moves[self._game_ids[room]].append(BotMove(event.at, word))
