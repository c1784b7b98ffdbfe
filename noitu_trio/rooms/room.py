"""One room's life: its journal, its timers, its seats' comings and goings, and its end."""

from collections.abc import Hashable
from functools import partial
from typing import TYPE_CHECKING

import structlog

from noitu_trio.rooms import play
from noitu_trio.rooms.alarms import Alarms, Wait
from noitu_trio.rooms.outbox import Close, Outbox
from noitu_trio.rooms.thinking import BotTurn
from noitu_trio.rooms.tokens import Player
from noitu_trio.rules.events import Cause, GameAbandoned, GameEvent, LobbyEvent, SeatVacated
from noitu_trio.rules.game import BOT_SEAT
from noitu_trio.rules.refusals import Refusal
from noitu_trio.rules.table import IDLE_LIMIT_MS, Due, Table, Timer

if TYPE_CHECKING:
    from noitu_trio.rooms.hub import Hub

MAX_STALE_EVENTS = 200  # Past this many that a restated log would not need, it is restated.

log = structlog.get_logger()


class Room:
    def __init__(self, hub: "Hub", number: int, table: Table, logged_events: int) -> None:
        self.hub = hub
        self.number = number
        self.table = table
        self.lexicon = (
            hub.wordbook.lexicon
        )  # The latest game's, which keeps the words it began with.
        self.players: dict[str, Player] = {}
        self.audience: dict[str, Outbox] = {}  # The seats that are connected.
        self.state_changed = False  # Whether the present event owes everyone a RoomState.
        self.closed = False
        self._logged_events = logged_events
        self._bot: BotTurn | None = None
        self._next_due = 0
        self._alarms = Alarms(hub.outside, lambda: self.catch_up(hub.outside.now(), rearm=True))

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
        ended = running if running and not running.running else None
        kept = ended if ended and ended.moves else None
        self.hub.store.append(self.number, self._logged_events, event, kept)
        self._logged_events += 1
        if self.table.running_game is not running:
            self.hub.note_game(self)

    def catch_up(self, now: int, *, rearm: bool = False) -> None:
        """Run the timers that are due, earliest first."""
        try:
            if rearm and not self.closed:
                self._arm()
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
            self.hub.store.rewrite(self.number, restated)
            self._logged_events = len(restated)
        self._arm()

    def tell_state(self) -> None:
        self.state_changed = False
        if not self.table.opened.bot:
            self.hub.herald.room_state(self.audience, self.table, self.hub.terms.grace_ms)

    def vacate(self, now: int, seat: str) -> None:
        """Free *seat*, taking its holder out of the game if they are still in it."""
        game = self.table.running_game
        if game and not game.contestant(seat).out:
            play.put_out(self, now, seat, Cause.LEFT)
        spoke = any(line.seat == seat for line in self.table.chat)
        player = self.players.pop(seat)
        player.handle = None
        if not self.audience.pop(seat, None):
            self.hub.tokens.revoke(player)
        self.commit(SeatVacated(now, seat))
        if spoke:
            self.hub.herald.chat_history(self.audience, self.table)
        self.state_changed = True

    def close(self) -> None:
        """End the room for good. Its players' tokens stay good, for no seat."""
        self.hub.store.rewrite(self.number, ())
        for seat, player in self._unseat().items():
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

    def forget(self) -> None:
        """Drop the room from memory and leave its log, from which it can be restored."""
        for player in self._unseat().values():
            self.hub.tokens.revoke(player)
            if player.session:
                player.session.end(Close.OUR_FAULT, Refusal.BUSY)

    def _unseat(self) -> dict[str, Player]:
        self.closed = True
        self._alarms.stop()
        self.hub.remove(self)
        players, self.players, self.audience = self.players, {}, {}
        for player in players.values():
            player.handle = None
        return players

    def _next_timer(self) -> Timer:
        timer = self.table.next_timer()
        return min(timer, Timer(self._bot.due, Due.TURN, BOT_SEAT)) if self._bot else timer

    def _run_next_timer(self, now: int) -> None:
        at, kind, seat = self._next_timer()
        if at > now:
            return
        if kind is Due.IDLE:
            audience = self.audience
            self.close()
            for outbox in audience.values():
                self.hub.herald.error(outbox, Refusal.ROOM_IDLE_CLOSED)
        elif kind is Due.GRACE:
            if self.table.paused:
                self.commit(GameAbandoned(now))
            self.vacate(now, seat)
        elif self._bot:
            play.move_for_bot(self, now, self._bot.choice())
        else:
            play.put_out(self, now, seat, Cause.CLOCK)

    def _arm(self) -> None:
        table, game = self.table, self.table.running_game
        waits: dict[Hashable, Wait] = {grace: (grace[1], None) for grace in table.graces.items()}
        if game and game.actor.seat == BOT_SEAT and not table.paused:
            if self._bot is None or self._bot.turn_seq != game.turn_seq:
                self._bot = BotTurn.begin(game, self.lexicon)
            waits[self._bot] = (self._bot.due, partial(self._bot.think, self.hub.thinking_slot))
        else:
            self._bot = None
        clock = game.deadline if game else table.active_at + IDLE_LIMIT_MS
        self._alarms.set(None if table.paused else clock, waits)
        self._next_due = self._next_timer().at if waits else clock
