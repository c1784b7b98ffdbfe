"""The referee's walk through a run: each timer, request and fault in its turn."""

import copy

from noitu_trio.simulation.history import EPOCH_MS, Fault, Injected, Started, unix_ms
from noitu_trio.simulation.referee import lines, requests
from noitu_trio.simulation.referee.room import Room, State
from noitu_trio.simulation.referee.timers import timers
from noitu_trio.simulation.referee.world import Line, Person, World
from noitu_trio.simulation.transcript import Inbound, Signal, Transcript
from noitu_trio.wire import game_pb2 as pb

_NEVER = float("inf")


class Course:
    def __init__(self, world: World, transcript: Transcript) -> None:
        self._world = world
        self._transcript = transcript
        self._stored: dict[Room, State] = {}  # As of when the store last took a write.
        self._stop_at = _NEVER
        self._fired: dict[Room, tuple[int, str]] = {}  # Each room's latest timer, to count ties.

    def walk(self, until: float) -> None:
        for step in self._transcript.steps:
            if isinstance(step, Inbound | Injected | Started):
                self._pass_time(step.instant)
                self._world.now = unix_ms(step.instant)
            if isinstance(step, Inbound):
                self._hear(step)
            elif isinstance(step, Injected):
                self._suffer(step.fault, step.instant)
            elif isinstance(step, Started):
                self._start(step)
            self._end_step()
        self._pass_time(until)

    def _pass_time(self, instant: float) -> None:
        world = self._world
        while True:
            rooms = [] if world.stopped else world.rooms
            due = {room: found for room in rooms if (found := timers(room))}
            room = min(due, key=lambda each: due[each][0].at, default=None)
            line = min(self._open_lines(), key=lambda each: each.next_check, default=None)
            # A hair early, since a room's timer goes before whatever else has its instant.
            room_at = (due[room][0].at - EPOCH_MS) / 1000 - 1e-8 if room else _NEVER
            soonest = min(room_at, line.next_check if line else _NEVER, self._stop_at)
            if soonest > instant:
                return
            world.now = unix_ms(soonest)
            if room and soonest == room_at:
                world.cause = due[room][0].name
                self._count_tie(room, world.cause)
                self._fired[room] = world.now, world.cause
                due[room][0].fire()
                if room in world.rooms:
                    room.finish_event()
            elif line and soonest == line.next_check:
                world.cause = "a connection's silence"
                lines.check_on(world, line)
            else:
                self._stop()
            self._end_step()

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
            lines.greet(world, line, envelope.hello, self._welcome_sent_to(line))
        elif envelope and (error := requests.answer(world, line, envelope)):
            world.refuse(line, error)

    def _welcome_sent_to(self, line: Line) -> pb.Welcome:
        for sent in self._transcript.sent[line.name][:1]:
            if isinstance(sent.what, pb.ServerMessage) and sent.what.HasField("welcome"):
                return sent.what.welcome
        return pb.Welcome(resume_token=f"never told to {line.name}")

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
        if not (world.store_busy or world.store_failing):
            self._stored = {room: room.state for room in world.rooms}
        stored, self._stored = list(self._stored.values()), {}
        world.words, world.rooms, world.people, world.queued = started.words, [], {}, None
        world.stopped = world.draining = world.store_busy = world.store_failing = False
        for state in stored:
            self._restore(state)

    def _restore(self, state: State) -> None:
        world = self._world
        room = Room(world, copy.deepcopy(state), active_at=world.now)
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

    def _end_step(self) -> None:
        world = self._world
        if world.unwritten:
            self._undo_unwritten()
        if world.draining and not world.stopped and not any(room.game for room in world.rooms):
            self._stop()

    def _undo_unwritten(self) -> None:
        """Whoever would have heard of a lost write is closed, and its rooms go back."""
        world = self._world
        rooms = [room for room in dict.fromkeys(world.unwritten) if room]
        unheard = list(dict.fromkeys(world.unheard))
        world.unwritten, world.unheard, world.cause = [], [], "a failed write"
        world.reached["write failed"] += 1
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


def _breach(line: Line, envelope: pb.ClientMessage | None) -> str:
    if envelope is None:
        return "bad_frame"
    if not envelope.HasField("hello"):
        return "" if line.nickname else "handshake_required"
    if envelope.hello.protocol_version != 2:
        return "protocol_version_mismatch"
    return "already_greeted" if line.nickname else ""
