"""The referee's picture of one room: what each change does, and who hears what of it."""

from collections.abc import Iterator

import attrs

from noitu_trio.simulation.findings import CheckFailedError
from noitu_trio.simulation.referee.game import Game
from noitu_trio.simulation.referee.world import Line, Person, World
from noitu_trio.simulation.words import last
from noitu_trio.wire import game_pb2 as pb


@attrs.define
class Seat:
    name: str
    tokens: list[str]
    first_line: int
    ready: bool = False
    wins: int = 0
    played: bool = False
    lost_turn: int | None = None
    away_until: int | None = None


@attrs.define
class State:
    """What outlives a restart."""

    code: str  # Empty in a bot room.
    seats: dict[str, Seat] = attrs.Factory(dict)
    owner: str = ""
    chat: list[pb.ChatMessage] = attrs.Factory(list)  # Every line, kept or not.
    game: Game | None = None


@attrs.define(eq=False)
class Room:
    world: World
    state: State
    people: dict[str, Person] = attrs.Factory(dict)
    active_at: int = 0
    paused: bool = False
    state_owed: bool = False

    @property
    def game(self) -> Game | None:
        """The game, while it runs."""
        return self.state.game if self.state.game and self.state.game.running else None

    def listeners(self) -> Iterator[tuple[str, Line]]:
        return ((seat, person.line) for seat, person in self.people.items() if person.line)

    def why_not_start(self) -> str:
        seats = self.state.seats
        if len(seats) < 2:
            return "need_more_players"
        if any(seat.away_until is not None for seat in seats.values()):
            return "player_offline"
        ready = all(seat.ready for name, seat in seats.items() if name != self.state.owner)
        return "" if ready else "not_everyone_ready"

    def seat(self, line: Line) -> None:
        seats, person = self.state.seats, line.person
        taken = {seat.name for seat in seats.values()} if self.state.code else {"Máy"}
        names = [line.nickname, *(f"{line.nickname[:18].rstrip()} {n}" for n in (2, 3, 4))]
        person.room, person.seat = self, min({"p1", "p2", "p3", "p4"} - set(seats))
        name = next(name for name in names if name not in taken)
        seats[person.seat] = Seat(name, person.tokens, len(self.state.chat))
        self.people[person.seat] = person
        self.state.owner = self.state.owner or person.seat
        self.world.write(self)
        self.tell_chat(person.seat, line)
        self.state_owed = True

    def set_presence(self, seat: str, away_until: int | None) -> None:
        self.state.seats[seat].away_until = away_until
        if self.state.game and self.state.seats[seat].played:
            self.state.game.row(seat).connected = away_until is None
        self.state_owed = True

    def vacate(self, seat: str) -> None:
        state = self.state
        self.world.write(self)
        self.set_presence(seat, self.world.now)
        if self.game and not self.game.row(seat).eliminated:
            self.put_out(seat, pb.GAME_END_REASON_OPPONENT_LEFT)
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
            for other, line in self.listeners():
                self.tell_chat(other, line)

    def begin(self) -> None:
        world, state = self.world, self.state
        draw = next(world.games, None)
        if draw is None or not world.words.answers(last(draw.opening), [draw.opening]):
            raise self.failure("chain", f"a game should open on a word with an answer, not {draw}")
        names = {seat: state.seats[seat].name for seat in sorted(state.seats)}
        order = [*names] if state.code else ["p1", "bot"]
        lead = order.index(draw.leader) if state.code else 0
        rows = [
            pb.PlayerScore(player_id=seat, name=names.get(seat, "Máy"), connected=True)
            for seat in order[lead:] + order[:lead]
        ]
        turn_seq = state.game.turn_seq + 1 if state.game else 1
        limit = world.settings.turn_limit_ms
        state.game = Game(draw.game_id, limit, rows, turn_seq, world.now + limit, [draw.opening])
        for held in state.seats.values():
            held.ready, held.played = False, True
        world.write(self)
        for seat, line in self.listeners():
            world.say(line, game_started=state.game.started(seat, world.words))

    def play(self, word: str, typed: str, at: int) -> None:
        assert self.game is not None
        self.game.play(word, typed, at, self.world.words)
        self.world.write(self)
        self.world.reached["words"] += 1
        self._tell_turn(self.game, self.game.played[-1])

    def put_out(self, seat: str, reason: pb.GameEndReason.ValueType) -> None:
        game, world = self.game, self.world
        assert game is not None
        world.write(self)
        self._eliminate(game, seat, reason)
        if seat == game.actor:
            game.pass_turn()
            while game.running and not game.answers(world.words):
                self._eliminate(game, game.actor, pb.GAME_END_REASON_NO_LEGAL_MOVE)
                game.pass_turn()
            if game.running:
                game.start_turn(world.now)
        if game.running:
            self._tell_turn(game, None)
            return
        world.reached["games"] += 1
        if game.actor in self.state.seats:
            self.state.seats[game.actor].wins += 1
        for listener, line in self.listeners():
            world.say(line, game_over=game.over(listener))
        self.state_owed = True

    def say(self, seat: str, text: str) -> None:
        author, now = self.state.seats[seat].name, self.world.now
        said = pb.ChatMessage(player_id=seat, author=author, text=text, sent_unix_ms=now)
        self.state.chat.append(said)
        self.active_at = now
        self.world.write(self)
        for listener, line in self.listeners():
            self.world.say(line, chat_message=_as_read_by(listener, said))

    def tell_chat(self, seat: str, line: Line) -> None:
        if self.state.code:
            seen = self.state.chat[self.state.seats[seat].first_line :][-20:]
            history = pb.ChatHistory(messages=[_as_read_by(seat, said) for said in seen])
            self.world.say(line, chat_history=history)

    def tell_state(self) -> None:
        self.state_owed, self.active_at = False, self.world.now
        for listener, line in self.listeners() if self.state.code else ():
            state = pb.RoomState(
                room_code=self.state.code,
                can_start=not self.game and not self.why_not_start(),
                max_players=4,
                min_players=2,
                grace_ms=self.world.settings.grace_ms,
            )
            for name, seat in sorted(self.state.seats.items()):
                row = state.players.add(player_id=name, name=seat.name, wins=seat.wins)
                row.is_me, row.is_owner = name == listener, name == self.state.owner
                row.ready, row.connected = seat.ready, seat.away_until is None
            self.world.say(line, room_state=state)

    def finish_event(self) -> None:
        if self.state_owed:
            self.tell_state()
        if not self.state.seats or not (self.state.code or self.game):
            self.close()

    def close(self) -> None:
        self.world.write(self)
        self.world.rooms.remove(self)
        for seat, person in self.people.items():
            person.room = None
            person.good_until = self.state.seats[seat].away_until or float("inf")

    def failure(self, check: str, detail: str) -> CheckFailedError:
        wires = [line.name for _, line in self.listeners()]
        return CheckFailedError(check, detail, wires, self.world.now)

    def _eliminate(self, game: Game, seat: str, reason: pb.GameEndReason.ValueType) -> None:
        game.row(seat).eliminated, game.reason = True, reason
        game.fallen.append(seat)
        name = pb.GameEndReason.Name(reason).removeprefix("GAME_END_REASON_").lower()
        self.world.reached[f"out {name}"] += 1
        for listener, line in self.listeners():
            out = pb.PlayerEliminated(player_id=seat, name=game.row(seat).name, reason=reason)
            if listener == seat:
                out.is_me = True
                out.suggestions.extend(game.answers(self.world.words)[:3])
            self.world.say(line, player_eliminated=out)

    def _tell_turn(self, game: Game, played: pb.PlayedWord | None) -> None:
        for seat, line in self.listeners():
            self.world.say(line, turn_update=game.update(seat, played, self.world.words))


def _as_read_by(seat: str, said: pb.ChatMessage) -> pb.ChatMessage:
    copy = pb.ChatMessage(from_me=said.player_id == seat)
    copy.MergeFrom(said)
    return copy
