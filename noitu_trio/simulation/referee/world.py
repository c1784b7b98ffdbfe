"""The referee's picture of the server, and its list of what each connection is owed."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import attrs

from noitu_trio.settings import Settings
from noitu_trio.simulation.draws import Draws, GameDraw
from noitu_trio.simulation.words import Words
from noitu_trio.wire import game_pb2 as pb

if TYPE_CHECKING:
    from noitu_trio.simulation.referee.hall import Hall
    from noitu_trio.simulation.referee.room import Room


@attrs.frozen
class Owed:
    what: pb.ServerMessage | int  # A message, or a close code.
    at: int
    cause: str
    may_wait: bool  # It was due while the store was busy.
    room: "Room | None"


@attrs.define(eq=False)
class Person:
    """Someone whom a token stands for."""

    tokens: list[str] = attrs.Factory(list)
    line: "Line | None" = None
    room: "Room | None" = None
    seat: str = ""
    good_until: float = float("inf")  # For one with neither line nor seat.


@attrs.define(eq=False)
class Line:
    """A connection."""

    name: str
    opened: float
    next_check: float
    person: Person = attrs.Factory(Person)
    nickname: str = ""  # Empty until it is greeted.
    id: str = ""
    greeted_as: int = 0  # Its place in the order of greetings.
    extended: bool = False
    look: pb.Look | None = None
    watching: "Room | None" = None
    ended: bool = False
    dropped: bool = False  # It ended with no word from the server, so what waited is lost.
    unanswered_pings: int = 0
    welcome_unconfirmed: bool = False
    welcome_confirmed: bool = False
    spent: dict[str, tuple[int, int]] = attrs.Factory(
        dict
    )  # By bucket: a debt in ms, and its date.
    reported: set[str] = attrs.Factory(set)
    owed: list[Owed] = attrs.Factory(list)


@attrs.define
class Shelf:
    """What is stored apart from rooms."""

    profiles: dict[str, pb.ProfileState] = attrs.Factory(dict)  # By id, each with its key.
    results: list[tuple[int, str, pb.GameOver]] = attrs.Factory(list)  # With the bot's level.


@attrs.define(eq=False)
class World:
    settings: Settings
    draws: Draws
    words: Words
    codes: Iterator[str]
    games: Iterator[GameDraw]
    greetings: Iterator[tuple[str, str]]
    new_profiles: Iterator[tuple[str, str]]
    drawn_words: Iterator[str]
    hall: "Hall" = attrs.field(init=False)
    shelf: Shelf = attrs.Factory(Shelf)
    stored_shelf: Shelf = attrs.Factory(Shelf)  # As of when the store last took a write.
    now: int = 0
    cause: str = ""
    lines: dict[str, Line] = attrs.Factory(dict)
    people: dict[str, Person] = attrs.Factory(dict)  # By token.
    lapsed: dict[str, int] = attrs.Factory(dict)  # When each seat's tokens ran out of grace.
    rooms: "list[Room]" = attrs.Factory(list)
    draining: bool = False
    stopped: bool = False
    store_busy: bool = False
    store_failing: bool = False
    # While the store fails: whose writes this step has lost, and who would have heard of them.
    unwritten: "list[Room | None]" = attrs.Factory(list)
    unheard: list[Line] = attrs.Factory(list)
    reached: Counter[str] = attrs.Factory(Counter)

    def owe(self, line: Line, what: pb.ServerMessage | int) -> None:
        if line.owed and isinstance(line.owed[-1].what, int):
            return  # Nothing follows a close.
        if self.unwritten:
            self.unheard.append(line)
        else:
            line.owed.append(Owed(what, self.now, self.cause, self.store_busy, line.person.room))

    def say(self, line: Line, **payload: Any) -> None:  # noqa: ANN401 (any message)
        self.owe(line, pb.ServerMessage(**payload))

    def say_extra(self, line: Line, **payload: Any) -> None:  # noqa: ANN401 (any message)
        if line.extended:
            self.say(line, **payload)

    def refuse(self, line: Line, code: str) -> None:
        self.reached[f"error {code}"] += 1
        self.say(line, error=pb.ServerError(code=code, message=code))

    def write(self, room: "Room | None") -> None:
        """Note a change that must be stored before anyone hears of it."""
        if self.store_failing:
            self.unwritten.append(room)

    def set_tokens(self, person: Person, tokens: list[str]) -> None:
        for token in person.tokens:
            if self.people.get(token) is person:
                del self.people[token]
        person.tokens = tokens
        self.people.update(dict.fromkeys(tokens, person))
        if person.room:
            person.room.state.seats[person.seat].tokens = tokens
            self.write(person.room)
