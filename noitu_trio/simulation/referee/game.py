"""The referee's picture of one game, and how each seat should be told it."""

import math
from typing import Any

import attrs

from noitu_trio.simulation.words import Words, first, last
from noitu_trio.wire import game_pb2 as pb


@attrs.define
class Poll:
    shown: pb.Vote
    typed: str
    left_ms: int


@attrs.define
class Game:
    game_id: str
    limit_ms: int
    rules: pb.HouseRules
    on_one_device: bool
    rows: list[pb.PlayerScore]  # In turn order.
    turn_seq: int
    deadline: int
    turn_began: int
    chain: list[str]  # Openings too.
    turn: int = 0
    links: list[pb.PlayedWord | pb.FreshStart] = attrs.Factory(list)
    length: int = 1
    fallen: list[str] = attrs.Factory(list)
    reason: pb.GameEndReason.ValueType = pb.GAME_END_REASON_UNSPECIFIED
    no_result: bool = False
    clock_restarted: bool = False
    hint: str = ""
    poll: Poll | None = None
    proposals: set[tuple[str, int]] = attrs.Factory(set)  # A seat, and a turn or 0 for an end.

    @property
    def running(self) -> bool:
        return len(self.living) > 1 and not self.no_result

    @property
    def living(self) -> list[str]:
        return [row.player_id for row in self.rows if not row.eliminated]

    @property
    def actor(self) -> str:
        return self.rows[self.turn].player_id

    def row(self, seat: str) -> pb.PlayerScore:
        return next(row for row in self.rows if row.player_id == seat)

    def allows(self, word: str) -> bool:
        return word not in self.chain and not (
            self.rules.two_syllables_only and word.count(" ") > 1
        )

    def answers(self, words: Words, after: str = "") -> list[str]:
        """Return what could be played now, or *after* a word."""
        found = words.answers(last(after or self.chain[-1]))
        return [word for word in found if word != after and self.allows(word)]

    def forbids_as_killing(self, word: str, words: Words) -> bool:
        killing = self.rules.no_killing_words and not self.answers(words, word)
        return killing and any(self.answers(words, other) for other in self.answers(words))

    def playable(self, words: Words) -> list[str]:
        return [word for word in self.answers(words) if not self.forbids_as_killing(word, words)]

    def pass_turn(self) -> None:
        self.turn = (self.turn + 1) % len(self.rows)
        if self.rows[self.turn].eliminated:
            self.pass_turn()

    def start_turn(self, now: int) -> None:
        self.turn_seq += 1
        self.deadline, self.turn_began = now + self.limit_ms, now
        self.clock_restarted, self.hint = False, ""

    def play(self, word: str, typed: str, now: int, words: Words, *, voted: bool = False) -> None:
        syllables, choices = len(word.split()), max(1, len(words.answers(first(word))))
        parts = {
            pb.POINT_KIND_BASE: 10,
            pb.POINT_KIND_CHAIN: 2 * min(self.length, 15),
            pb.POINT_KIND_SYLLABLES: 5 * (syllables - 2),
            pb.POINT_KIND_SPEED: math.floor(10 * (self.deadline - now) / self.limit_ms),
            pb.POINT_KIND_RARITY: max(0, 15 - 3 * int(math.log2(choices))),
        }
        for kind in (pb.POINT_KIND_RARITY, pb.POINT_KIND_SPEED, pb.POINT_KIND_SYLLABLES):
            while sum(parts.values()) > 100 and parts[kind]:
                parts[kind] -= 1
        played = pb.PlayedWord(word=word, typed=typed, player_id=self.actor, syllables=syllables)
        played.hinted, played.voted = word == self.hint, voted
        if played.hinted or voted:
            parts = {pb.POINT_KIND_BASE: 10}
        played.parts.extend(pb.PointPart(kind=k, value=v) for k, v in parts.items() if v)
        played.points = sum(parts.values())
        self.rows[self.turn].score += played.points
        self.links.append(played)
        self.chain.append(word)
        self.length += 1
        self.pass_turn()
        self.start_turn(now)

    def started(self, seat: str, words: Words) -> pb.GameStarted:
        return pb.GameStarted(
            opening_word=self.chain[0],
            opening_meanings=_meanings(self.chain[0], words),
            turn_limit_ms=self.limit_ms,
            clock_restarted=self.clock_restarted,
            rules=None if self.rules == pb.HouseRules(lives=1) else self.rules,
            one_device=self.on_one_device,
            **self._position(seat),
        )

    def update(
        self, seat: str, link: pb.PlayedWord | pb.FreshStart | None, words: Words
    ) -> pb.TurnUpdate:
        update = pb.TurnUpdate(
            chain_length=self.length, paused=bool(self.poll), **self._position(seat)
        )
        for row in update.players:
            row.ClearField("look")
        if isinstance(link, pb.PlayedWord):
            update.played.CopyFrom(link)
            update.played.by_me = self.is_me(link.player_id, seat)
            update.played.meanings.extend(_meanings(link.word, words))
        elif link:
            update.fresh_start.CopyFrom(link)
            update.fresh_start.opening_meanings.extend(_meanings(link.opening_word, words))
        return update

    def over(self, seat: str) -> pb.GameOver:
        over = pb.GameOver(
            i_won=self.is_me(self.actor, seat) and not self.no_result,
            reason=self.reason,
            chain_length=self.length,
            standings=[self.row(each) for each in (*self.living, *reversed(self.fallen))],
            replay_id=self.game_id if self.length > 1 else "",
        )
        for place, row in enumerate(over.standings, start=1):
            row.rank, row.is_me = place if row.eliminated else 1, self.is_me(row.player_id, seat)
        return over

    def is_me(self, player_id: str, listener: str) -> bool:
        return player_id == listener and not self.on_one_device

    def _position(self, seat: str) -> dict[str, Any]:
        players = [pb.PlayerScore(is_me=self.is_me(row.player_id, seat)) for row in self.rows]
        for shown, row in zip(players, self.rows, strict=True):
            shown.MergeFrom(row)
        return {
            "current_syllable": last(self.chain[-1]),
            "my_turn": seat == self.actor or self.on_one_device,
            "turn_player_id": self.actor,
            "turn_seq": self.turn_seq,
            "deadline_unix_ms": self.deadline,
            "players": players,
        }


def _meanings(word: str, words: Words) -> list[pb.Sense]:
    return [pb.Sense(gloss=words.gloss(word))] if words.gloss(word) else []
