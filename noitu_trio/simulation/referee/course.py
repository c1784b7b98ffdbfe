"""The referee's walk through a run: each timer, request and fault in its turn."""

import copy
from collections.abc import Callable, Iterator
from functools import partial

from noitu_trio.simulation.history import (
    EPOCH_MS,
    Fault,
    Injected,
    Ordered,
    Revised,
    Started,
    unix_ms,
)
from noitu_trio.simulation.referee import accounts, lines, requests
from noitu_trio.simulation.referee.hall import Hall
from noitu_trio.simulation.referee.room import Room, State
from noitu_trio.simulation.referee.timers import Timer, timers
from noitu_trio.simulation.referee.world import Line, Person, World
from noitu_trio.simulation.transcript import Inbound, Outbound, Signal, Transcript
from noitu_trio.storage import orders
from noitu_trio.wire import game_pb2 as pb

_NEVER = float("inf")


class Course:
    def __init__(self, world: World, transcript: Transcript) -> None:
        self._world = world
        self._transcript = transcript
        world.hall = Hall(world)
        self._stored: dict[Room, State] = {}  # As of when the store last took a write.
        self._stop_at = _NEVER
        self._publish_at = _NEVER
        self._fired: dict[Room, tuple[int, str]] = {}  # Each room's latest timer, to count ties.

    def walk(self, until: float) -> None:
        for step in self._transcript.steps:
            if isinstance(step, Outbound):
                continue
            self._pass_time(step.instant)
            self._world.now = unix_ms(step.instant)
            match step:
                case Inbound():
                    self._hear(step)
                case Injected():
                    self._suffer(step.fault, step.instant)
                case Started():
                    self._start(step)
                case Revised():
                    self._world.words = step.words
                case Ordered():
                    self._obey(step)
            self._end_step(step.instant)
        self._pass_time(until)

    def _pass_time(self, instant: float) -> None:
        while (soonest := min(self._agenda(), key=lambda entry: entry[0]))[0] <= instant:
            at, self._world.cause, happen = soonest
            self._world.now = unix_ms(at)
            happen()
            self._end_step(at)

    def _agenda(self) -> Iterator[tuple[float, str, Callable[[], None]]]:
        """Yield what the server will do unasked: when on trio's clock, its name, and the deed."""
        world = self._world
        for room in [] if world.stopped else world.rooms:
            for timer in timers(room)[:1]:
                # A hair early, since a room's timer goes before whatever else has its millisecond.
                yield _instant(timer.at) - 5e-7, timer.name, partial(self._fire, room, timer)
        for line in self._open_lines():
            yield line.next_check, "a connection's silence", partial(lines.check_on, world, line)
        for offer in [] if world.stopped else world.hall.offers[:1]:
            lapse = partial(world.hall.end, offer, "lapsed")
            yield _instant(offer.expires_at - 0.5), "an invitation's end", lapse
        if not world.stopped:
            yield self._publish_at, "a change in the hall", self._publish
        yield self._stop_at, "the server's stop", self._stop

    def _fire(self, room: Room, timer: Timer) -> None:
        self._count_tie(room, timer.name)
        self._fired[room] = timer.at, timer.name
        timer.fire()
        if room in self._world.rooms:
            room.finish_event()

    def _publish(self) -> None:
        self._world.hall.publish()
        self._publish_at = _NEVER

    def _obey(self, order: Ordered) -> None:
        world = self._world
        world.cause = "an operator's order"
        world.reached[order.kind] += 1
        if order.kind == orders.REMOVE_PROFILE:
            accounts.remove(world, order.target)
        for room in [room for room in world.rooms if room.state.code == order.target]:
            room.close("room_closed")

    def _count_tie(self, room: Room | None, other: str) -> None:
        at, timer = self._fired.get(room, (0, "")) if room else (0, "")
        if at == self._world.now:
            self._world.reached[f"tie of {timer} and {other}"] += 1

    def _open_lines(self) -> list[Line]:
        return [line for line in self._world.lines.values() if not line.ended]

    def _hear(self, step: Inbound) -> None:
        world = self._world
        if step.what is Signal.OPENED:
            world.lines[step.wire] = Line(step.wire, step.instant, next_check=step.instant + 10)
            return
        line = world.lines.get(step.wire)
        if line is None:
            return
        if step.what is Signal.GONE:
            world.cause, line.dropped = "a dropped connection", True
            if step.instant < _instant(world.now) - 5e-8:  # Gone before this millisecond's timers.
                line.owed = [debt for debt in line.owed if debt.at < world.now]
            lines.drop(world, line)
        elif step.what is Signal.PONG:
            line.unanswered_pings = 0
            line.welcome_confirmed |= line.welcome_unconfirmed
            line.welcome_unconfirmed = False
        elif not line.ended:
            self._serve(line, None if isinstance(step.what, Signal) else step.what)

    def _serve(self, line: Line, envelope: pb.ClientMessage | None) -> None:
        world = self._world
        kind = envelope.WhichOneof("payload") if envelope else None
        world.cause = kind or "a broken message"
        if kind == "submit_word":
            self._count_tie(line.person.room, "a word")
        if world.stopped:
            lines.close(world, line, 1001, "server_restarting")
            return
        if lines.is_empty(world, line, "frames"):
            lines.close(world, line, 1008, "too_fast")
            return
        if line.welcome_confirmed:
            line.welcome_confirmed = False
            world.set_tokens(line.person, line.person.tokens[-1:])
        if breach := _breach(line, envelope):
            lines.close(world, line, 1008, breach)
        elif envelope and kind == "hello":
            lines.greet(world, line, envelope.hello)
        elif envelope and (error := requests.answer(world, line, envelope)):
            world.refuse(line, error)

    def _suffer(self, fault: Fault, instant: float) -> None:
        world = self._world
        world.cause = fault.name.lower().replace("_", " ")
        world.reached[f"fault {world.cause}"] += fault not in {Fault.STORE_WELL, Fault.EXIT}
        if fault is Fault.DRAIN:
            world.draining, self._stop_at = True, instant + world.settings.drain_timeout_ms / 1000
        elif fault in {Fault.CRASH, Fault.EXIT}:
            world.stopped, self._stop_at = True, _NEVER
            for line in world.lines.values():
                line.ended = line.dropped = True
        elif fault is not Fault.STORE_WELL:
            self._stored = {room: copy.deepcopy(room.state) for room in world.rooms}
            world.stored_shelf = copy.deepcopy(world.shelf)
            world.store_busy = fault is Fault.STORE_BUSY
            world.store_failing = fault is Fault.STORE_FAILING
        else:
            world.store_busy = world.store_failing = False

    def _stop(self) -> None:
        world = self._world
        world.stopped, world.cause, self._stop_at = True, "the server's stop", _NEVER
        for line in self._open_lines():
            if line.nickname:
                lines.close(world, line, 1001, "server_restarting")

    def _start(self, started: Started) -> None:
        world = self._world
        if world.store_busy or world.store_failing:
            world.shelf = world.stored_shelf
        else:
            self._stored = {room: room.state for room in world.rooms}
        stored, self._stored = list(self._stored.values()), {}
        world.words, world.rooms, world.people, world.hall = started.words, [], {}, Hall(world)
        self._publish_at = _NEVER
        world.stopped = world.draining = world.store_busy = world.store_failing = False
        for state in stored:
            self._restore(state)

    def _restore(self, state: State) -> None:
        world = self._world
        room = Room(world, copy.deepcopy(state), world.words, active_at=world.now)
        self._stored[room] = state
        world.rooms.append(room)
        room.paused = room.game is not None
        for name, seat in room.state.seats.items():
            room.set_presence(name, world.now + world.settings.grace_ms)
            for token in seat.tokens:
                if (stray := world.people.get(token)) and stray.line:
                    lines.close(world, stray.line, 1011, "busy")
            person = room.people[name] = Person()
            world.set_tokens(person, seat.tokens)
            person.room, person.seat = room, name
        room.state_owed = False

    def _end_step(self, instant: float) -> None:
        world = self._world
        if world.unwritten:
            self._undo_unwritten()
        if world.draining and not world.stopped and not any(room.game for room in world.rooms):
            self._stop_at = min(self._stop_at, _instant(world.now))  # After this instant's timers.
        if world.hall.readers and world.cause != "a change in the hall":
            tick = _instant(world.now + -world.now % 1000 + 0.5)
            self._publish_at = min(self._publish_at, tick if tick > instant else tick + 1)

    def _undo_unwritten(self) -> None:
        """Whoever would have heard of a lost write is closed, and its rooms go back."""
        world = self._world
        rooms = [room for room in dict.fromkeys(world.unwritten) if room]
        unheard = list(dict.fromkeys(world.unheard))
        world.unwritten, world.unheard, world.cause = [], [], "a failed write"
        world.reached["write failed"] += 1
        world.shelf = copy.deepcopy(world.stored_shelf)
        unheard += [line for room in rooms if room in world.rooms for line in room.watchers]
        for line in unheard:
            world.owe(line, 1011)
        for room in rooms:
            if room in world.rooms:
                world.rooms.remove(room)
                for person in room.people.values():
                    person.room = None
                    world.set_tokens(person, [])
                    if person.line:
                        lines.close(world, person.line, 1011, "busy")
        for room in rooms:
            if room in self._stored:
                self._restore(self._stored.pop(room))
        for line in unheard:
            lines.drop(world, line)


def _instant(unix_ms: float) -> float:
    return (unix_ms - EPOCH_MS) / 1000


def _breach(line: Line, envelope: pb.ClientMessage | None) -> str:
    if envelope is None:
        return "bad_frame"
    if not envelope.HasField("hello"):
        return "" if line.nickname else "handshake_required"
    if envelope.hello.protocol_version != 2:
        return "protocol_version_mismatch"
    return "already_greeted" if line.nickname else ""
