"""The referee's picture of one game, and how each seat should be told it."""

import math
from typing import Any

import attrs

from noitu_trio.simulation.words import Words, first, last
from noitu_trio.wire import game_pb2 as pb


@attrs.define
class Game:
    game_id: str
    limit_ms: int
    rows: list[pb.PlayerScore]  # In turn order.
    turn_seq: int
    deadline: int
    chain: list[str]
    turn: int = 0
    played: list[pb.PlayedWord] = attrs.Factory(list)
    fallen: list[str] = attrs.Factory(list)
    reason: pb.GameEndReason.ValueType = pb.GAME_END_REASON_UNSPECIFIED
    abandoned: bool = False
    clock_restarted: bool = False

    @property
    def running(self) -> bool:
        return len(self.rows) - len(self.fallen) > 1 and not self.abandoned

    @property
    def actor(self) -> str:
        return self.rows[self.turn].player_id

    def row(self, seat: str) -> pb.PlayerScore:
        return next(row for row in self.rows if row.player_id == seat)

    def answers(self, words: Words) -> list[str]:
        return words.answers(last(self.chain[-1]), self.chain)

    def pass_turn(self) -> None:
        self.turn = (self.turn + 1) % len(self.rows)
        if self.rows[self.turn].eliminated:
            self.pass_turn()

    def start_turn(self, now: int) -> None:
        self.turn_seq += 1
        self.deadline, self.clock_restarted = now + self.limit_ms, False

    def play(self, word: str, typed: str, now: int, words: Words) -> None:
        syllables = len(word.split())
        parts = {
            pb.POINT_KIND_BASE: 10,
            pb.POINT_KIND_CHAIN: 2 * min(len(self.chain), 15),
            pb.POINT_KIND_SYLLABLES: 5 * (syllables - 2),
            pb.POINT_KIND_SPEED: math.floor(10 * (self.deadline - now) / self.limit_ms),
            pb.POINT_KIND_RARITY: max(0, 15 - 3 * int(math.log2(len(words.answers(first(word)))))),
        }
        for kind in (pb.POINT_KIND_RARITY, pb.POINT_KIND_SPEED, pb.POINT_KIND_SYLLABLES):
            while sum(parts.values()) > 100 and parts[kind]:
                parts[kind] -= 1
        played = pb.PlayedWord(word=word, typed=typed, player_id=self.actor, syllables=syllables)
        played.parts.extend(pb.PointPart(kind=k, value=v) for k, v in parts.items() if v)
        played.points = sum(parts.values())
        self.rows[self.turn].score += played.points
        self.played.append(played)
        self.chain.append(word)
        self.pass_turn()
        self.start_turn(now)

    def started(self, seat: str, words: Words) -> pb.GameStarted:
        return pb.GameStarted(
            opening_word=self.chain[0],
            opening_meanings=_meanings(self.chain[0], words),
            turn_limit_ms=self.limit_ms,
            clock_restarted=self.clock_restarted,
            **self._position(seat),
        )

    def update(self, seat: str, played: pb.PlayedWord | None, words: Words) -> pb.TurnUpdate:
        update = pb.TurnUpdate(played=played, chain_length=len(self.chain), **self._position(seat))
        if played:
            update.played.by_me = played.player_id == seat
            update.played.meanings.extend(_meanings(played.word, words))
        return update

    def over(self, seat: str) -> pb.GameOver:
        standings = [self.row(each) for each in (self.actor, *reversed(self.fallen))]
        over = pb.GameOver(
            i_won=seat == self.actor,
            reason=self.reason,
            chain_length=len(self.chain),
            standings=standings,
            replay_id=self.game_id if self.played else "",
        )
        for rank, row in enumerate(over.standings, start=1):
            row.rank, row.is_me = rank, row.player_id == seat
        return over

    def _position(self, seat: str) -> dict[str, Any]:
        players = [pb.PlayerScore(is_me=row.player_id == seat) for row in self.rows]
        for shown, row in zip(players, self.rows, strict=True):
            shown.MergeFrom(row)
        return {
            "current_syllable": last(self.chain[-1]),
            "my_turn": seat == self.actor,
            "turn_player_id": self.actor,
            "turn_seq": self.turn_seq,
            "deadline_unix_ms": self.deadline,
            "players": players,
        }


def _meanings(word: str, words: Words) -> list[pb.Sense]:
    return [pb.Sense(gloss=words.gloss(word))] if words.gloss(word) else []
