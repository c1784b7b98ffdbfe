"""One place in the schedule, which party after party fills."""

import contextlib
import errno
import functools
import math
import os
from typing import TYPE_CHECKING

import trio
from google.protobuf.message import DecodeError
from trio_websocket import ConnectionRejected

from noitu_trio.client import ClosedError, UnexpectedMessageError
from noitu_trio.load.party import Dial, Party, SetbackError
from noitu_trio.wire import game_pb2 as pb

if TYPE_CHECKING:
    from noitu_trio.load.crowd import Crowd

CONNECTION_FAILURES = (OSError, ClosedError, ConnectionRejected, trio.TooSlowError)
OUT_OF_SOCKETS = "this machine is out of ports or files"
_FAILURES = (*CONNECTION_FAILURES, SetbackError, UnexpectedMessageError, DecodeError)
_RESTARTING = "server_restarting"
_REDIAL_S = 0.2


class Table:
    def __init__(self, crowd: "Crowd") -> None:
        self.party: Party | None = None  # Those who hold its seats, connected or not.
        self.due = math.inf  # When its next word is, or never while it is out of play.
        self.tried = trio.Event()
        self._crowd = crowd
        self._phase = crowd.rng.uniform(0, crowd.plan.pace_s)

    @property
    def in_play(self) -> bool:
        return self.due < math.inf

    async def run(self) -> None:
        """Play until cancelled, whatever the server does."""
        crowd = self._crowd
        while True:
            try:
                async with contextlib.AsyncExitStack() as sockets:
                    party = await self._arrive(functools.partial(crowd.dial, sockets))
                    await self._play(party)
                    self.party = None
                    await party.leave()
            except _FAILURES as failure:
                self._note(failure)
                if not self.party:
                    await trio.sleep(crowd.plan.pace_s)

    async def _arrive(self, dial: Dial) -> Party:
        crowd, began = self._crowd, trio.current_time()
        async with crowd.door:
            if party := self.party:
                try:
                    await party.resume(dial)
                except CONNECTION_FAILURES:
                    await trio.sleep(_REDIAL_S)  # In the door, or thousands would knock at once.
                    raise
                crowd.resumed += crowd.plan.seats
            else:
                party = Party(crowd.lexicon, crowd.rng)
                await party.sit_down(dial, crowd.plan.seats)
                crowd.tally.note_seating(began, crowd.plan.seats)
        if not self.in_play:
            now = trio.current_time()
            self.due = now + (self._phase - now) % crowd.plan.pace_s
        self.party = party
        self.tried.set()
        return party

    async def _play(self, party: Party) -> None:
        """Return when it is time for the party to leave."""
        crowd, word = self._crowd, party.choose()
        while True:
            while not word:
                await party.rematch()
                crowd.tally.note_game()
                word = party.choose()
            free = trio.current_time()
            await trio.sleep_until(self.due)
            sent = trio.current_time()
            await party.play(word)
            crowd.tally.note_word(self.due, free, sent)
            plan = crowd.plan
            self.due += plan.pace_s  # Not from now, so that a stall holds up no schedule.
            if crowd.rng.random() < plan.leaving_chance:
                return
            word = party.choose() if crowd.rng.random() * plan.words_per_game > 1 else None

    def _note(self, failure: Exception) -> None:
        crowd, name = self._crowd, describe(failure)
        can_resume = isinstance(failure, CONNECTION_FAILURES) or name == _RESTARTING
        resuming = self.party and not self.in_play
        if not (resuming and can_resume):  # One outage is one error, however long it lasts.
            crowd.tally.errors[f"seats lost: {name}" if resuming else name] += 1
        crowd.tally.note_unanswered(self.due, crowd.plan.pace_s)
        self.due = math.inf
        self.tried.set()
        if not can_resume:
            self.party = None


def describe(failure: BaseException) -> str:
    """Name a failure in a few words, the same for all of its kind."""
    match failure:
        case ConnectionRejected():
            return f"upgrade refused with HTTP {failure.status_code}"
        case trio.TooSlowError():
            return "no answer to connecting"
        case UnexpectedMessageError(received=pb.ServerError(code=code)):
            return code
        case UnexpectedMessageError() | DecodeError():
            return "a message outside the protocol"
        case OSError(errno=errno.EADDRNOTAVAIL | errno.EMFILE | errno.ENFILE):
            return OUT_OF_SOCKETS
        case OSError(errno=int(number)):
            return os.strerror(number).lower() if number > 0 else "no such host"
        # trio tries each address of a name, and gives the reasons as the cause.
        case OSError(__cause__=BaseExceptionGroup(exceptions=[*_, last])):
            return describe(last)
    return str(failure)
