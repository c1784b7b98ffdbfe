"""One room's life: its journal, its timers, its seats' comings and goings, and its end."""

from collections.abc import Hashable
from functools import partial
from typing import TYPE_CHECKING

import structlog

from noitu_trio.rooms import play, voting
from noitu_trio.rooms.alarms import Alarms, Wait
from noitu_trio.rooms.gallery import GALLERY, Gallery
from noitu_trio.rooms.hall.cards import RoomCard
from noitu_trio.rooms.handle import Handle
from noitu_trio.rooms.outbox import Close, Listener
from noitu_trio.rooms.thinking import BotTurn
from noitu_trio.rooms.tokens import Player
from noitu_trio.rules.contestants import BOT_SEAT, FreshStart, Move
from noitu_trio.rules.events import GameAbandoned, GameEvent, LobbyEvent, SeatVacated
from noitu_trio.rules.game import Game
from noitu_trio.rules.refusals import Refusal
from noitu_trio.rules.table import IDLE_LIMIT_MS, Due, Table, Timer
from noitu_trio.rules.values import Cause, Halt

if TYPE_CHECKING:
    from noitu_trio.rooms.hub import Hub

MAX_STALE_EVENTS = 200  # Past this many that a restated log would not need, it is restated.

log = structlog.get_logger()


class Room:
    def __init__(self, hub: "Hub", number: int, table: Table, logged_events: int) -> None:
        self.hub = hub
        self.number = number
        self.table = table
        self.wordbook = hub.wordbook  # A game keeps the words that it began with.
        self.players: dict[str, Player] = {}
        self.audience: dict[str, Listener] = {}  # The connected seats, and any watchers.
        self.gallery = Gallery(self)
        self.card: RoomCard | None = None  # What the hall shows of it.
        self.state_changed = False  # Whether the present event owes everyone a RoomState.
        self.closed = False
        self._logged_events = logged_events
        self._bot: BotTurn | None = None
        self._next_due = 0
        self._alarms = Alarms(hub.outside, self._wake)

    @property
    def game(self) -> Game:
        """The latest, for callers who know that there has been one."""
        assert self.table.game is not None
        return self.table.game

    async def run(self) -> None:
        """Own the room's timers until it closes."""
        try:
            if not self.closed:
                await self._alarms.run()
        except Exception:  # noqa: BLE001 (`crash` logs it)
            self.crash(Refusal.BUSY)

    def commit(self, event: LobbyEvent | GameEvent) -> None:
        """Apply and journal *event*. Whatever is sent after this waits for the journal."""
        running = self.table.running_game
        self.table.apply(event)
        kept = running if running and not running.running and running.chain_length > 1 else None
        self.hub.journal.append(self.number, self._logged_events, event, kept)
        self._logged_events += 1
        if kept:
            self._check_credits(kept)
        if self.table.running_game is not running:
            self.hub.note_room(self)

    def catch_up(self, now: int) -> None:
        """Run the timers that are due, earliest first."""
        try:
            while self._next_due <= now and not self.closed:
                self._run_next_timer(now)
                self.settle()
        except Exception:  # noqa: BLE001 (`crash` logs it)
            self.crash(Refusal.BUSY)

    def settle(self) -> None:
        """End an event: send its one RoomState, then close the room or set its timers."""
        if self.closed:
            return
        if self.state_changed:
            self.tell_state()
        if self.table.spent:
            self.close()
            return
        game = self.table.game
        if self._logged_events > MAX_STALE_EVENTS + (len(game.record) if game else 0):
            restated = self.table.restated()
            self.hub.journal.rewrite(self.number, restated)
            self._logged_events = len(restated)
        self.arm()

    def seated(self) -> dict[str, Listener]:
        return {seat: each for seat, each in self.audience.items() if seat != GALLERY}

    def tell_state(self) -> None:
        self.state_changed = False
        if self.table.opened.code:
            hub = self.hub
            hub.herald.room_state(self.audience, self.table, hub.terms, len(self.gallery.watches))
            hub.note_room(self)

    def tell_turn(self, link: Move | FreshStart | None = None) -> None:
        self.hub.herald.turn(self.audience, self.game, self.wordbook.lexicon, link)

    def halt(self, now: int, why: Halt) -> None:
        """End the game with no result."""
        self.commit(GameAbandoned(now, why))
        self.hub.herald.game_over(self.audience, self.game)
        self.state_changed = True

    def bind(self, seat: str, player: Player) -> None:
        self.players[seat] = player
        player.hold(Handle(self, seat))

    def vacate(self, now: int, seat: str) -> None:
        """Free *seat*, taking its holder out of the game if they are still in it."""
        game = self.table.running_game
        if game and not game.contestant(seat).out:
            play.put_out(self, now, seat, Cause.LEFT)
        spoke = any(line.seat == seat for line in self.table.chat)
        player = self.players.pop(seat)
        player.hold(None)
        if not self.audience.pop(seat, None):
            self.hub.tokens.revoke(player)
        self.commit(SeatVacated(now, seat))
        if spoke:
            self.hub.herald.chat_history(self.seated(), self.table)
        self.state_changed = True

    def close(self, notice: Refusal | None = None) -> None:
        """End the room for good. Its players' tokens stay good, for no seat."""
        self.hub.journal.rewrite(self.number, ())
        self.gallery.dismiss(notice or Refusal.ROOM_CLOSED)
        if notice:
            for listener in self.audience.values():
                self.hub.herald.error(listener, notice)
        for seat, player in self.unseat().items():
            if player.session is None:
                self.hub.tokens.lapse(player, self.table.graces.get(seat, 0))

    def crash(self, notice: Refusal) -> None:
        """End the room over the exception being handled, and nothing else with it."""
        log.exception("a room failed and was closed", room=self.number)
        players = list(self.players.values())
        if not self.closed:
            self.close()
        for player in players:
            if player.session:
                player.session.end(Close.OUR_FAULT, notice)

    def unseat(self) -> dict[str, Player]:
        """Drop the room from memory and leave its log. Return who had its seats."""
        self.closed = True
        self._alarms.stop()
        self.hub.remove(self)
        players, self.players, self.audience, self.gallery.watches = self.players, {}, {}, {}
        del self.gallery  # Which points back here, and would keep the room in memory.
        for player in players.values():
            player.hold(None)
        return players

    def arm(self) -> None:
        """Have a cancel scope for each thing that is due."""
        table, game = self.table, self.table.running_game
        waits: dict[Hashable, Wait] = {}
        for grace in table.graces.items():
            waits[grace] = (grace[1], None)
        if game and game.actor.seat == BOT_SEAT and not table.paused:
            if self._bot is None or self._bot.turn_seq != game.turn_seq:
                self._bot = BotTurn.begin(game, self.wordbook.mind)
            waits[self._bot] = (self._bot.due, partial(self._bot.think, self.hub.thinking_slot))
        else:
            self._bot = None
        if game and game.vote and not table.paused:
            waits[game.vote] = (game.vote.deadline, None)
        if due := self.gallery.headcount_due:
            waits[Due.HEADCOUNT, due] = (due, None)
        clock = game.deadline if game else table.active_at + IDLE_LIMIT_MS
        self._alarms.set(None if table.paused else clock, waits)
        self._next_due = self._next_timer().at if waits else clock

    def _check_credits(self, game: Game) -> None:
        """Look into each profile that no seat wears now, which may have been deleted."""
        worn = {seat.look.profile for seat in self.table.seats.values() if seat.look}
        for entrant in game.began.entrants:
            if entrant.look and entrant.look.profile not in worn:
                self.hub.sweep_if_deleted(entrant.look.profile)

    def _wake(self) -> None:
        if not self.closed:
            self.arm()
            self.catch_up(self.hub.outside.now())

    def _next_timer(self) -> Timer:
        timers = [self.table.next_timer()]
        if self._bot:
            timers.append(Timer(self._bot.due, Due.TURN, BOT_SEAT))
        if self.gallery.headcount_due:
            timers.append(Timer(self.gallery.headcount_due, Due.HEADCOUNT))
        return min(timers)

    def _run_next_timer(self, now: int) -> None:
        at, kind, seat = self._next_timer()
        if at > now:
            return
        if kind is Due.HEADCOUNT:
            self.gallery.headcount_due = None
            self.hub.herald.headcount(self.seated(), len(self.gallery.watches))
        elif kind is Due.IDLE:
            self.close(Refusal.ROOM_IDLE_CLOSED)
        elif kind is Due.GRACE:
            if self.table.running_game and (self.table.paused or self.table.opened.pin):
                self.halt(now, Halt.ABANDONED)
            self.vacate(now, seat)
        elif kind is Due.VOTE:
            voting.run_out(self)
        elif self._bot:
            play.move_for_bot(self, now, self._bot.choice())
        else:
            play.put_out(self, now, seat, Cause.CLOCK)
