"""Every game that a cluster's store has taken words for, whatever became of them afterwards."""

from collections.abc import Sequence

import attrs
import trio

from noitu_trio.rules.events import GameBegan, WordPlayed
from noitu_trio.simulation.findings import CheckFailedError
from noitu_trio.storage import codec
from noitu_trio.storage.backend import Append, Change, Erase


@attrs.define
class Entry:
    began: GameBegan
    words: list[tuple[str, str]] = attrs.Factory(list)  # Each after its seat.
    stored_at: list[float] = attrs.Factory(list)
    changed_at: float = 0


@attrs.define
class Ledger:
    games: dict[str, Entry] = attrs.Factory(dict)
    forgotten: set[str] = attrs.Factory(set)  # The games whose latest events the store has lost.
    forks: list[str] = attrs.Factory(list)
    _reading: dict[int, tuple[Entry, int]] = attrs.Factory(dict)  # By room, with its words so far.

    def note(self, changes: Sequence[Change]) -> None:
        for change in changes:
            if isinstance(change, Append | Erase) and change.room in self._reading:
                self._reading[change.room][0].changed_at = trio.current_time()
            if isinstance(change, Erase):
                self._reading.pop(change.room, None)
            elif isinstance(change, Append):
                self._note_event(change)

    def forget(self, since: float) -> None:
        self.forgotten |= {key for key, entry in self.games.items() if entry.changed_at >= since}

    def check(self) -> None:
        if self.forks:
            raise CheckFailedError("history", self.forks[0])

    def holds(self, opening: str, words: list[tuple[str, str]], by: float) -> bool:
        """Whether some game had begun with just these words *by* that instant."""
        return any(
            entry.began.opening.spelling == opening
            and entry.words[: len(words)] == words
            and entry.stored_at[len(words) - 1] <= by
            for entry in self.games.values()
        )

    def _note_event(self, change: Append) -> None:
        match codec.decode(change.event):
            case GameBegan() as began:
                self._reading[change.room] = self.games.setdefault(began.game_id, Entry(began)), 0
            case WordPlayed(seat=seat, word=word) if change.room in self._reading:
                entry, place = self._reading[change.room]
                self._reading[change.room] = entry, place + 1
                if place == len(entry.words):
                    entry.words.append((seat, word.spelling))
                    entry.stored_at.append(trio.current_time())
                if entry.words[place] != (seat, word.spelling):
                    self.forks.append(f"{word.spelling} is a second word {place + 1} of {entry}")
                elif entry.began.game_id in self.forgotten:
                    self.forks.append(f"a game went on after the store lost some of it: {entry}")
