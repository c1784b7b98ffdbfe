"""The referee's picture of one room: its seats, and who hears what of them."""

from collections.abc import Iterator

import attrs

from noitu_trio.simulation.findings import CheckFailedError
from noitu_trio.simulation.referee.game import Game
from noitu_trio.simulation.referee.world import Line, Person, World
from noitu_trio.simulation.words import Words
from noitu_trio.wire import game_pb2 as pb


@attrs.define
class Seat:
    name: str
    tokens: list[str]
    first_line: int
    look: pb.Look | None
    ready: bool = False
    wins: int = 0
    played: bool = False
    lost_turn: int | None = None
    away_until: int | None = None


@attrs.define
class State:
    """What outlives a restart."""

    code: str  # Empty in a bot room, and on one device.
    opened_at: int
    level: str = ""
    pin: str = ""
    pin_misses: list[int] = attrs.Factory(list)
    public: bool = False
    allow_watchers: bool = True
    rules: pb.HouseRules = attrs.Factory(lambda: pb.HouseRules(lives=1))
    seats: dict[str, Seat] = attrs.Factory(dict)
    owner: str = ""
    chat: list[pb.ChatMessage] = attrs.Factory(list)  # Every line, kept or not.
    game: Game | None = None


def distinct(name: str, taken: list[str]) -> str:
    names = [name, *(f"{name[:18].rstrip()} {n}" for n in (2, 3, 4))]
    return next(each for each in names if each not in taken)


@attrs.define(eq=False)
class Room:
    world: World
    state: State
    words: Words
    people: dict[str, Person] = attrs.Factory(dict)
    watchers: list[Line] = attrs.Factory(list)
    headcount_at: int | None = None
    active_at: int = 0
    paused: bool = False
    state_owed: bool = False

    @property
    def game(self) -> Game | None:
        """The game, while it runs."""
        return self.state.game if self.state.game and self.state.game.running else None

    def seated(self) -> Iterator[tuple[str, Line]]:
        return ((seat, person.line) for seat, person in self.people.items() if person.line)

    def listeners(self) -> list[tuple[str, Line]]:
        return [*self.seated(), *(("", line) for line in self.watchers)]

    def options(self) -> pb.RoomOptions:
        state = self.state
        options = pb.RoomOptions(public=state.public, allow_watchers=state.allow_watchers)
        options.turn_limit_ms = self.world.settings.turn_limit_ms
        for field, value in state.rules.ListFields():
            setattr(options, field.name, value)
        return options

    def why_not_start(self) -> str:
        seats = self.state.seats
        if len(seats) < 2:
            return "need_more_players"
        if any(seat.away_until is not None for seat in seats.values()):
            return "player_offline"
        ready = all(seat.ready for name, seat in seats.items() if name != self.state.owner)
        return "" if ready else "not_everyone_ready"

    def name_for(self, seat: str, wish: str) -> str:
        others = [held.name for other, held in self.state.seats.items() if other != seat]
        return distinct(wish, ["Máy"] if self.state.level else others)

    def seat(self, line: Line) -> None:
        seats, person = self.state.seats, line.person
        person.room, person.seat = self, min({"p1", "p2", "p3", "p4"} - set(seats))
        name = self.name_for(person.seat, line.nickname)
        seats[person.seat] = Seat(name, person.tokens, len(self.state.chat), line.look)
        self.people[person.seat] = person
        self.state.owner = self.state.owner or person.seat
        self.world.write(self)
        stop_watching(line)
        self.world.hall.note(line)
        self.tell_chat(person.seat, line)
        self.state_owed = True

    def restyle(self, seat: str, name: str, look: pb.Look | None) -> None:
        held, name = self.state.seats[seat], self.name_for(seat, name)
        if (held.name, held.look) != (name, look):
            held.name, held.look, self.state_owed = name, look, True
            self.world.write(self)
        self.finish_event()

    def set_presence(self, seat: str, away_until: int | None) -> None:
        self.state.seats[seat].away_until = away_until
        if (game := self.state.game) and self.state.seats[seat].played:
            for row in game.rows if game.on_one_device else [game.row(seat)]:
                row.connected = away_until is None
        self.state_owed = True

    def free(self, seat: str) -> None:
        """Empty a seat whose holder is out of any game."""
        state = self.state
        self.world.write(self)
        self.set_presence(seat, self.world.now)
        person = self.people.pop(seat)
        person.room = None
        if not person.line:
            self.world.set_tokens(person, [])
        del state.seats[seat]
        if seat == state.owner and state.seats:
            state.owner = min(state.seats)
            state.seats[state.owner].ready = False
        if spoken := [said for said in state.chat[-20:] if said.player_id == seat]:
            for said in spoken:
                said.player_id = said.author = ""
                said.ClearField("look")
            for other, line in self.seated():
                self.tell_chat(other, line)

    def say(self, seat: str, text: str) -> None:
        held, now = self.state.seats[seat], self.world.now
        said = pb.ChatMessage(
            player_id=seat, author=held.name, text=text, sent_unix_ms=now, look=held.look
        )
        self.state.chat.append(said)
        self.active_at = now
        self.world.write(self)
        for listener, line in self.seated():
            self.world.say(line, chat_message=_as_read_by(listener, said))

    def tell_chat(self, seat: str, line: Line) -> None:
        if self.state.code:
            seen = self.state.chat[self.state.seats[seat].first_line :][-20:]
            history = pb.ChatHistory(messages=[_as_read_by(seat, said) for said in seen])
            self.world.say(line, chat_history=history)

    def tell_state(self) -> None:
        self.state_owed, self.active_at = False, self.world.now
        for listener, line in self.listeners() if self.state.code else ():
            self.world.say(line, room_state=self.state_for(listener))

    def state_for(self, listener: str) -> pb.RoomState:
        state = pb.RoomState(
            room_code=self.state.code,
            can_start=not self.game and not self.why_not_start(),
            max_players=4,
            min_players=2,
            grace_ms=self.world.settings.grace_ms,
            options=self.options(),
            watchers=len(self.watchers),
        )
        for name, seat in sorted(self.state.seats.items()):
            row = state.players.add(player_id=name, name=seat.name, wins=seat.wins, look=seat.look)
            row.is_me, row.is_owner = name == listener, name == self.state.owner
            row.ready, row.connected = seat.ready, seat.away_until is None
        return state

    def note_watchers(self) -> None:
        self.headcount_at = self.headcount_at or self.world.now + 1000

    def dismiss_watchers(self, notice: str) -> None:
        while self.watchers:
            line = self.watchers.pop(0)
            self.world.refuse(line, notice)
            line.watching = None

    def finish_event(self) -> None:
        if self.state_owed:
            self.tell_state()
        if not self.state.seats or not (self.state.code or self.game):
            self.close()

    def close(self, notice: str = "") -> None:
        self.world.write(self)
        self.world.rooms.remove(self)
        self.dismiss_watchers(notice or "room_closed")
        for seat, person in self.people.items():
            if notice and person.line:
                self.world.refuse(person.line, notice)
            person.room = None
            person.good_until = self.state.seats[seat].away_until or float("inf")

    def failure(self, check: str, detail: str) -> CheckFailedError:
        wires = [line.name for _, line in self.listeners()]
        return CheckFailedError(check, detail, wires, self.world.now)


def stop_watching(line: Line) -> None:
    if room := line.watching:
        room.watchers.remove(line)
        room.note_watchers()
        line.watching = None


def _as_read_by(seat: str, said: pb.ChatMessage) -> pb.ChatMessage:
    copy = pb.ChatMessage(from_me=said.player_id == seat)
    copy.MergeFrom(said)
    return copy
