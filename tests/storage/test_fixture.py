"""What earlier releases stored still means the same. docs/storage.md says how it was made."""

import json
from pathlib import Path

import pytest
import trio

from noitu_trio.client import connect
from noitu_trio.rules.record import replay
from noitu_trio.storage import codec
from noitu_trio.wire import game_pb2 as pb
from tests.launch import PATIENCE_SECONDS, command, launch
from tests.operating.crowd import write_words
from tests.storage.fixture import TOLD, unpack

PLAIN_GAMES = Path(__file__).with_name("plain_games.jsonl").read_text("utf-8").splitlines()
PLAYING, LOBBY, _, ON_DEVICE = TOLD["rooms"]


@pytest.fixture
def server(tmp_path):
    with launch(unpack(tmp_path), dictionary=write_words(tmp_path)) as launched:
        yield launched


async def answers(client):
    """Return all that the server has to say so far, by type."""
    await client.ping()
    said = {}
    with trio.fail_after(PATIENCE_SECONDS):
        while pb.Pong not in said:
            message = await client.receive()
            said.setdefault(type(message), []).append(message)
    return said


@pytest.mark.parametrize("number", range(len(PLAIN_GAMES)))
def test_a_game_from_before_house_rules_replays_to_the_same_result(number):
    stored = json.loads(PLAIN_GAMES[number])

    game = replay(list(map(codec.from_object, stored["events"])))

    assert [sum(move.score) for move in game.moves] == stored["points"]
    assert [[each.seat, each.points, each.out] for each in game.ranks] == stored["standings"]


def test_its_finished_games_replay_to_what_their_players_saw(server):
    for told in TOLD["games"]:
        game = json.loads(server.get(f"/api/games/{told['id']}").body)

        assert [step["word"] for step in game["steps"] if step["kind"] == "word"] == told["words"]
        standings = [[each["name"], each["score"], each["rank"]] for each in game["players"]]
        assert standings == told["standings"]


async def test_its_tokens_resume_its_rooms(server):
    for told in TOLD["rooms"]:
        async with connect(server.url) as client:
            welcome = await client.hello(token=told["token"], extended=True)
            said = await answers(client)

        chain = [started.opening_word for started in said.get(pb.GameStarted, ())]
        chain += [turn.played.word for turn in said.get(pb.TurnUpdate, ())]
        assert (welcome.accepted_nickname, chain) == (told["name"], told["chain"])
        if told in (PLAYING, LOBBY):
            assert client.room.room_code == told["code"]


async def test_its_room_has_its_chat_wins_and_house_rules(server):
    async with connect(server.url) as an:
        await an.hello(token=PLAYING["token"], extended=True)
        said = await answers(an)

    assert [line.text for line in said[pb.ChatHistory][0].messages] == [TOLD["chat"]]
    winner = TOLD["games"][2]["standings"][0][0]
    assert [(seat.name, seat.wins) for seat in an.room.players if seat.wins] == [(winner, 1)]
    assert said[pb.GameStarted][0].rules == pb.HouseRules(
        turn_limit_ms=120_000, two_syllables_only=True, lives=2, word_votes=True
    )
    assert an.room.options.public


async def test_its_pin_still_ends_the_game_on_one_device(server):
    async with connect(server.url) as host:
        await host.hello(token=ON_DEVICE["token"], extended=True)
        await host.request(pb.HostAction(pin=TOLD["pin"], end_game=True))

        assert (await answers(host))[pb.GameOver][0].reason == pb.GAME_END_REASON_STOPPED


async def test_its_key_opens_its_profile_and_history(server):
    async with connect(server.url) as an:
        await an.hello(extended=True)
        await an.request(pb.UseProfile(key=TOLD["profile"]["key"]))
        profile = await an.expect(pb.ProfileState)
        await an.request(pb.GetHistory())
        history = await an.expect(pb.History)

    look = pb.Look(profile_id=TOLD["profile"]["id"], colour=3, avatar=7)
    assert profile == pb.ProfileState(name="An", look=look)
    hers = [game["id"] for game in TOLD["games"] if "An" in [row[0] for row in game["standings"]]]
    assert [game.replay_id for game in history.games] == hers[::-1]
    assert list(history.records) == [pb.BotRecord(difficulty=pb.DIFFICULTY_EASY, losses=1)]


def test_its_reports_and_decisions_stand(tmp_path):
    words = write_words(unpack(tmp_path))

    reports = command("dictionary", "reports", cwd=tmp_path, dictionary=words).stdout
    export = command("dictionary", "export", cwd=tmp_path, dictionary=words).stdout

    assert sorted(line.split(maxsplit=3) for line in reports.splitlines()[1:]) == [
        ["1", "0", "missing", "bún quậy"],
        ["1", "1", "missing", TOLD["games"][2]["words"][-1]],
    ]
    assert "bún bò" in export.splitlines()
