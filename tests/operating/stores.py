"""Stores of made-up games, written with no server."""

import itertools
import secrets
import time

import attrs
import trio

from noitu_trio.rules import events
from noitu_trio.rules.game import Game
from noitu_trio.rules.values import Cause, Entrant, Look, WordFacts
from noitu_trio.storage import games
from noitu_trio.storage.sqlite.backend import open_folder
from tests.operating.crowd import SYLLABLES, WORDS_PER_GAME

DAY_MS = 86_400_000
_MOVE_MS = 4_000


def days_ago(days):
    return round(time.time() * 1000 - days * DAY_MS)


def random_id():
    return secrets.token_hex(13)


def made_up_record(game_id, ended_at, names=("An", "Bình"), profile=""):
    """Return a game of 20 words, which its leader then resigns. The leader may have a *profile*."""
    spellings = map(" ".join, itertools.pairwise(SYLLABLES[: WORDS_PER_GAME + 2]))
    opening, *words = (WordFacts(each, each, len(SYLLABLES) - 1, False) for each in spellings)
    at = ended_at - (len(words) + 1) * _MOVE_MS
    entrants = (
        Entrant("p1", names[0], Look(profile) if profile else None),
        Entrant("p2", names[1]),
    )
    return [
        events.GameBegan(at, game_id, 2**52, "0123456789ab", 30_000, None, entrants, 1, opening),
        *(
            events.WordPlayed(at + (turn + 1) * _MOVE_MS, f"p{turn % 2 + 1}", word.spelling, word)
            for turn, word in enumerate(words)
        ),
        events.WentOut(ended_at, "p1", Cause.RESIGNED),
    ]


def finished(record):
    game = Game.begin(record[0])
    for event in record[1:]:
        game.apply(event)
    return game


def keeping(game_id, ended_at, **details):
    return games.keeping(finished(made_up_record(game_id, ended_at, **details)))


def keeping_unlawful(game_id, ended_at):
    """As `keeping`, but the first word is played out of turn."""
    record = made_up_record(game_id, ended_at)
    record[1] = attrs.evolve(record[1], seat="p2")
    return games.keeping(finished(record))


def on_store(folder, work):
    """Return what `await work(backend)` does, on the data folder in *folder*."""
    with open_folder(folder / "data") as backend:
        return trio.run(work, backend)


def commit(folder, *changes):
    on_store(folder, lambda backend: backend.commit(*changes))


def keys(folder, shelf):
    return [row.key for row in on_store(folder, lambda backend: backend.page(shelf, 10_000))]
