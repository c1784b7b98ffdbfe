"""What load to make."""

import attrs


@attrs.frozen(kw_only=True)
class Plan:
    players: int
    seats: int = 2
    pace_s: float = 3
    """The time from one word's due time to the next, in each room."""
    churn: float = 0
    """How many players leave each second, on average. As many come."""
    words_per_game: float = 40
    """On average: after each word a game ends with the same chance."""

    @property
    def rooms(self) -> int:
        return self.players // self.seats

    @property
    def leaving_chance(self) -> float:
        """That a room's players leave after a word."""
        return self.churn * self.pace_s / (self.rooms * self.seats)
