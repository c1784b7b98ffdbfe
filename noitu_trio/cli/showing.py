"""Games as text for a terminal. Names and words may come from anyone, so all of it is cleaned."""

import datetime
from collections.abc import Generator, Iterable, Iterator, Sequence

import click

from noitu_trio.cli.sources import echo_table
from noitu_trio.lexicon.text import clean
from noitu_trio.rooms.wordbook import Wordbook
from noitu_trio.rules.game import Game
from noitu_trio.wire import replay
from noitu_trio.wire.replay import Json

_SLIPS = {"missed": "missed a win", "given_away": "gave the other side a win"}


def echo_clean_table(rows: Iterable[Sequence[object]]) -> None:
    echo_table([[clean(str(cell)) for cell in row] for row in rows])


def moment(at_ms: int) -> str:
    return f"{datetime.datetime.fromtimestamp(at_ms // 1000, datetime.UTC):%Y-%m-%dT%H:%M:%SZ}"


def echo_list(games: Iterable[Game]) -> None:
    rows = [
        (
            game.began.game_id,
            moment(game.record[-1].at),
            len(game.moves),
            game.ending,
            ", ".join(f"{_name(each.name)} ({each.points})" for each in game.ranks),
        )
        for game in games
    ]
    echo_clean_table([("id", "ended", "words", "ending", "players, by place"), *rows])


def echo_game(game: Game, wordbook: Wordbook) -> None:
    document = replay.describe(game.record, wordbook.lexicon)
    names = {each.seat: _name(each.name) for each in game.contestants}
    echo_clean_table(_facts(game, document["rules"], names))
    click.echo()
    standings = [
        (rank, names[each.seat], each.points, each.out or "-") for each, rank in game.ranks.items()
    ]
    echo_clean_table([("place", "player", "score", "out by"), *standings])
    click.echo()
    steps = _steps(document["steps"], game.began.at, names)
    echo_clean_table([("time", "move", "player", "word", "points", "took", "meaning"), *steps])
    click.echo("\nReview")
    for line in _review(_finish(replay.review(game, wordbook)), game, names):
        click.echo(f"  {clean(line)}")


def _name(name: str) -> str:
    return name or "(deleted profile)"


def _facts(game: Game, rules: Json, names: dict[str, str]) -> Iterator[tuple[str, str]]:
    began = game.began
    yield "game", began.game_id
    yield "played", f"{moment(began.at)} to {moment(game.record[-1].at)}"
    terms = [f"{began.turn_limit_ms / 1000:g}s a turn"]
    terms += [f"{began.rules.lives} lives"] if began.rules.lives > 1 else []
    terms += [rule.replace("_", " ") for rule, chosen in rules.items() if chosen is True]
    terms += [f"against the {began.bot} bot"] if began.bot else []
    terms += ["on one device"] if began.one_device else []
    yield "rules", ", ".join(terms)
    yield "dictionary", began.dictionary
    outcome = f"{names[game.winner.seat]} won" if game.winner else "no result"
    yield "result", f"{outcome} ({game.ending})"


def _steps(steps: list[Json], began_at: int, names: dict[str, str]) -> Iterator[Sequence[object]]:
    move = 0
    for step in steps:
        minutes, seconds = divmod((step["at"] - began_at) // 1000, 60)
        time, player = f"{minutes}:{seconds:02}", names.get(step["seat"], "")
        first, *others = list(map(_meaning, step.get("meanings", ()))) or [""]
        if step["kind"] == "word":
            move += 1
            word = step["word"] + "".join(f" ({why})" for why in ("hinted", "voted") if step[why])
            yield time, move, player, word, step["points"], f"{step['took_ms'] / 1000:.1f}s", first
        elif step["kind"] == "opening":
            yield time, "", "(opening)", step["word"], "", "", first
        else:
            what = ": ".join(filter(None, (step["kind"].replace("_", " "), step.get("reason"))))
            yield time, "", player, f"({what})", "", "", ""
        for meaning in others:
            yield "", "", "", "", "", "", meaning


def _meaning(sense: Json) -> str:
    source = "model-written" if sense["source"] == "model" else sense["source"]
    text = ": ".join(filter(None, (sense["pos"], sense["gloss"])))
    return f"{text} [{source}]" if source else text


def _review(review: Json, game: Game, names: dict[str, str]) -> Iterator[str]:
    for note in review["notes"]:
        turn = f"Move {note['move'] + 1}" if note["move"] < len(game.moves) else "Last turn"
        proof = f", which wins within {note['wins_in']}" if note["wins_in"] else ""
        slip = f"{names[note['seat']]} {_SLIPS[note['kind']]}"
        yield f'{turn}: {slip}. Better was "{note["better"]}"{proof}.'
    if not review["searched"]:
        yield "Wins are proved only in games of two by the plain rules."
    elif not review["notes"]:
        yield "No proved win was found to be missed or given away."
    answers = ", ".join(review["answers"]) or "none"
    yield f'Familiar answers left on "{review["syllable"]}": {answers}.'
    if not review["same_dictionary"]:
        yield "The dictionary has changed since this game. Meanings and review go by today's."


def _finish(steps: Generator[None, None, Json]) -> Json:
    try:
        while True:
            next(steps)
    except StopIteration as end:
        review: Json = end.value
        return review
