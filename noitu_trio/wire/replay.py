"""A finished game and its review, as the JSON that the replay page and `games show` read."""

from collections.abc import Generator, Sequence
from typing import Any

import attrs

from noitu_trio.lexicon import Lexicon
from noitu_trio.rooms.wordbook import Wordbook
from noitu_trio.rules import events
from noitu_trio.rules.contestants import FreshStart, Move
from noitu_trio.rules.events import Event, PlayEvent
from noitu_trio.rules.game import Game
from noitu_trio.rules.judge import fits
from noitu_trio.rules.record import replay
from noitu_trio.rules.values import Cause, WordFacts

Json = dict[str, Any]


def describe(record: Sequence[Event], lexicon: Lexicon) -> Json:
    """Replay *record*, or raise BadRecordError. Only the meanings come from *lexicon*."""
    steps: list[Json] = []

    def word_step(kind: str, at: int, seat: str, word: WordFacts) -> Json:
        meanings = [sense._asdict() for sense in lexicon.senses(word.key)]
        return {"kind": kind, "at": at, "seat": seat, "word": word.spelling, "meanings": meanings}

    def step(game: Game, event: PlayEvent) -> None:
        links, already_out, at = len(game.chain), len(game.fallen), event.at
        game.apply(event)
        link = game.chain[-1] if len(game.chain) > links else None
        steps.extend(
            {"kind": "out", "at": at, "seat": loser.seat, "reason": loser.out}
            for loser in game.fallen[already_out:]
        )
        if isinstance(event, events.TurnSkipped):
            steps.append({"kind": "skipped", "at": at, "seat": event.seat})
        if isinstance(link, Move):
            steps.append(word_step("word", at, link.played.seat, link.played.word) | _scoring(link))
        elif isinstance(link, FreshStart):
            if isinstance(event, events.LifeLost):
                steps.append(
                    {"kind": "life_lost", "at": at, "seat": link.seat, "reason": link.reason}
                )
            steps.append(word_step("opening", at, "", link.opening))

    game = replay(record, step)
    return summarise(game) | {
        "steps": [word_step("opening", game.began.at, "", game.began.opening), *steps]
    }


def summarise(game: Game) -> Json:
    began = game.began
    return {
        "id": began.game_id,
        "began_at": began.at,
        "ended_at": game.record[-1].at,
        "dictionary": began.dictionary,
        "bot": began.bot,
        "one_device": began.one_device,
        "rules": attrs.asdict(began.rules) | {"turn_limit_ms": began.turn_limit_ms},
        "winner": game.winner and game.winner.seat,
        "reason": game.ending,
        "players": [
            {
                "seat": each.seat,
                "name": each.name,
                "look": each.look and {"colour": each.look.colour, "avatar": each.look.avatar},
                "score": each.points,
                "rank": rank,
            }
            for each, rank in game.ranks.items()
        ],
    }


def review(game: Game, wordbook: Wordbook) -> Generator[None, None, Json]:
    """Analyse *game* in short steps. Proofs hold only for two who took turns by plain rules."""
    rules, moves, last = game.began.rules, game.moves, game.record[-1]
    plain = not (rules.two_syllables_only or rules.no_killing_words) and len(moves) == len(
        game.chain
    )
    skipped = any(isinstance(event, events.TurnSkipped) for event in game.record)
    notes = []
    if searched := plain and not skipped and len(game.contestants) == 2:
        to_act = game.contestants[len(moves) % 2].seat
        failed = isinstance(last, events.WentOut) and last.seat == to_act
        unanswered = isinstance(last, events.WentOut) and failed and last.cause is not Cause.LEFT
        chain = [game.began.opening.key, *(move.played.word.key for move in moves)]
        found = yield from wordbook.mind.review(chain, unanswered)
        notes = [
            attrs.asdict(note) | {"seat": game.contestants[note.move % 2].seat}
            for note in found.notes
        ]
    answers = wordbook.mind.familiar_answers(game.syllable, game.used)
    return {
        "searched": searched,
        "notes": notes,
        "syllable": game.last_word.spelling.rpartition(" ")[2],
        "answers": [word.spelling for word in answers if fits(word.key, rules)],
        "same_dictionary": game.began.dictionary == wordbook.lexicon.version,
    }


def _scoring(move: Move) -> Json:
    return {
        "points": sum(move.score),
        "parts": move.score._asdict(),
        "took_ms": move.took_ms,
        "hinted": move.hinted,
        "voted": move.voted,
    }
