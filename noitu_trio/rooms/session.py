"""One connection: who it is, how fast it may ask, and how it begins and ends."""

from typing import TYPE_CHECKING

from noitu_trio.lexicon.text import clean_nickname
from noitu_trio.rooms import limits, seating
from noitu_trio.rooms.actions import presence
from noitu_trio.rooms.hall.hall import Hall
from noitu_trio.rooms.handle import Answer, Hold
from noitu_trio.rooms.limits import Address, Buckets, Rate
from noitu_trio.rooms.outbox import Close, Link, Outbox
from noitu_trio.rooms.tokens import Player, digest
from noitu_trio.rules import lobby
from noitu_trio.rules.refusals import Refusal
from noitu_trio.rules.values import Look

if TYPE_CHECKING:
    from noitu_trio.rooms.hall.cards import Visitor
    from noitu_trio.rooms.hub import Hub
    from noitu_trio.storage.profiles import Profile


class Session:
    def __init__(self, hub: "Hub", link: Link, address: Address) -> None:
        self.hub = hub
        self.outbox = Outbox(link, hub.gate)
        self.address = address
        self.buckets = Buckets()
        self.player = Player()
        self.id = ""  # Public, and empty until it is greeted.
        self.name = ""
        self.profile: Profile | None = None
        self.watch: seating.Watching | None = None
        self.in_hall = False  # Whether the hall has heard of it.
        self.reported: tuple[str, ...] = ()
        self.ended = False
        self.now = 0  # When the present message arrived: its timers and its rule share one time.
        self.told_once_at = 0  # The write behind the last message that no resume would repeat.
        self._welcome_arrived = False

    @property
    def look(self) -> Look | None:
        return self.profile.look if self.profile else None

    @property
    def handle(self) -> Hold | None:
        return self.player.handle

    def admit_message(self) -> bool:
        """Begin on a message, after the timers that are due. Return whether to serve it."""
        if self.hub.stopped:
            self.end(Close.STOPPING, Refusal.SERVER_RESTARTING)
        self.catch_up()
        if not self.buckets.take(limits.FRAMES, self.now):
            self.end(Close.BREACH, Refusal.TOO_FAST)
        if self._welcome_arrived and not self.ended:
            self._welcome_arrived = False
            self._set_tokens(self.player.tokens[-1:])
        return not self.ended

    def catch_up(self) -> None:
        self.now = self.hub.outside.now()
        place = self.player.handle or self.watch
        if place and not self.ended:
            place.catch_up(self.now)

    def charge(self, rate: Rate) -> bool:
        """Take a token from the connection's bucket, and then from any that its address has."""
        shared = limits.PER_ADDRESS.get(rate)
        return self.buckets.take(rate, self.now) and (
            shared is None or self.hub.door.charge(self.address.name, shared, self.now)
        )

    def refuse(self, refusal: Refusal) -> None:
        if not self.ended:
            self.hub.herald.error(self.outbox, refusal)

    def hello(self, nickname: str, token: str, *, extended: bool) -> Answer:
        self.outbox.extended = extended
        self.name = clean_nickname(nickname) or lobby.DEFAULT_NAME
        self.id = self.hub.outside.secret()
        self.player.session = self
        self.hub.sessions[self.id] = self
        new_token = self.hub.outside.secret()
        if token:
            return self.hub.seek_seat(self, digest(token), new_token)
        self.welcome(new_token)
        return None

    def welcome(self, new_token: str) -> None:
        self._set_tokens((digest(new_token),))
        self._tell_welcome(new_token)

    def welcome_back(self, new_token: str, name: str) -> None:
        self.name = name
        self._tell_welcome(new_token)
        self.outbox.ping(self._note_welcome_arrived)

    def take_over(self, returning: Player, digests: tuple[str, ...]) -> Hold:
        """Become the player whose token was shown, who has a seat."""
        assert returning.handle is not None
        if returning.session:
            returning.session.give_way()
        self.player, returning.session = returning, self
        handle = returning.handle
        self._set_tokens(digests)
        return handle

    def give_way(self) -> None:
        """Close, because another connection has shown this one's token."""
        if self.player.handle:
            self.outbox.close(Close.REPLACED)
            self._detach()  # With no drop, so that the table never sees the seat offline.
        else:
            self.end(Close.REPLACED)

    def end(self, why: Close, notice: Refusal | None = None) -> None:
        """Close the connection from this side."""
        if self.ended:
            return
        if notice:
            self.refuse(notice)
        self.outbox.close(why)
        self.drop()

    def drop(self) -> None:
        """Note that the connection is gone. Its seat and token last for the grace window."""
        hub, player, now = self.hub, self.player, self.hub.outside.now()
        if self.watch and not hub.stopped:
            self.watch.catch_up(now)
        if not self._detach() or hub.stopped:
            return
        if player.handle:
            player.handle.catch_up(now)
        player.session = None
        if player.handle:
            player.handle.drop(now)
        elif player.tokens:
            hub.tokens.lapse(player, now + hub.terms.grace_ms)

    def note_seat(self) -> None:
        """Hear that it has taken a seat or lost one, or is to be shown otherwise."""
        if self.player.handle:
            self.stop_watching()
        if self.in_hall and not self.ended:
            self.hub.ask_hall(Hall.note, self)

    def stop_watching(self) -> None:
        if self.watch:
            self.watch.stop()
            self.watch = None

    def host(self, guest: "Visitor", *, start: bool) -> None:
        self.hub.meet(self, guest, start=start)

    def come(self, code: str) -> None:
        self.hub.summon(self, code)

    def _detach(self) -> bool:
        """Stop serving this connection. Return False if that had happened already."""
        if self.ended:
            return False
        self.ended = True
        self.hub.sessions.pop(self.id, None)
        self.stop_watching()
        if self.in_hall and not self.hub.stopped:
            self.hub.ask_hall(Hall.forget, self)
        return True

    def _tell_welcome(self, new_token: str) -> None:
        self.told_once_at = self.hub.writer.position
        self.hub.herald.welcome(self.outbox, self.id, new_token, self.name)

    def _note_welcome_arrived(self) -> None:
        self._welcome_arrived = True

    def _set_tokens(self, digests: tuple[str, ...]) -> None:
        if self.player.handle:  # Then its room's node knows them.
            self.player.handle.ask(presence.record_tokens, self.now, digests)
            self.player.tokens = digests
        else:
            self.hub.tokens.assign(self.player, digests)
