"""What chance decided in a run: secrets, codes, openings, leaders, hints and the bots' moves.

No check can foresee these, so they are copied as the server draws them. The referee then takes
them as inputs, like requests, and still judges whether they were allowed.
"""

from collections import defaultdict, deque
from collections.abc import Callable
from typing import Any

import attrs

from noitu_trio.rooms.hub import Hub
from noitu_trio.rules import events
from noitu_trio.storage.profiles import Profile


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
    greetings: list[tuple[str, str]] = attrs.Factory(list)  # Session ids and tokens.
    profiles: list[tuple[str, str]] = attrs.Factory(list)  # Ids and keys.
    words: list[str] = attrs.Factory(list)  # Fresh openings and hints.
    bot_moves: defaultdict[str, deque[BotMove]] = attrs.Factory(lambda: defaultdict(deque))
    _game_ids: dict[int, str] = attrs.Factory(dict)

    def watch(self, hub: Hub) -> None:
        _spy(hub.journal, "append", self._note_event)
        _spy(hub.herald, "welcome", lambda _, *secrets: self.greetings.append(secrets[:2]))
        _spy(hub.herald, "profile", self._note_profile)

    def _note_profile(self, _to: object, profile: Profile, new_key: str) -> None:
        if new_key:
            self.profiles.append((profile.look.profile, new_key))

    def _note_event(self, room: int, _seq: int, event: events.Event, *_: object) -> None:
        match event:
            case events.RoomOpened():
                self.codes.append(event.code)
            case events.GameBegan():
                self._game_ids[room] = event.game_id
                leader = event.entrants[0].seat
                self.games.append(GameDraw(event.game_id, leader, event.opening.spelling))
            case events.WordPlayed(seat="bot") | events.WentOut(seat="bot"):
                word = event.word.spelling if isinstance(event, events.WordPlayed) else None
                self.bot_moves[self._game_ids[room]].append(BotMove(event.at, word))
            case events.WentOut() | events.LifeLost() if event.opening:
                self.words.append(event.opening.spelling)
            case events.HintGiven():
                self.words.append(event.word)


def _spy(owner: object, name: str, note: Callable[..., None]) -> None:
    original = getattr(owner, name)

    def watched(*args: Any) -> None:  # noqa: ANN401 (whatever the original takes)
        note(*args)
        original(*args)

    setattr(owner, name, watched)
