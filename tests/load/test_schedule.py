"""The crowd against the simulated server, where time is exact."""

import contextlib
import random

import attrs
import pytest
import trio

from noitu_trio.client import connect_over
from noitu_trio.load import Plan, Report, crowd, open_crowd
from noitu_trio.load.tally import Percentiles, Tally, Timings
from noitu_trio.simulation import Weather

pytestmark = pytest.mark.unrefereed
ROUND_TRIP_MS = 20


@pytest.fixture
def gathered(rig, monkeypatch):
    def connect(_, **options):
        wire = rig.network.dial("load", "127.0.0.1", Weather(delay_ms=ROUND_TRIP_MS // 2))
        return connect_over(wire, **options)

    @contextlib.asynccontextmanager
    async def gathered(**plan):
        lexicon = rig.host.server.hub.wordbook.lexicon
        async with open_crowd("simulated", Plan(**plan), lexicon, random.Random(1)) as players:
            await players.gather()
            yield players

    monkeypatch.setattr(crowd, "connect", connect)
    return gathered


@pytest.mark.parametrize("seats", [2, 3, 4])
async def test_every_word_goes_on_time_through_games_and_churn(autojump_clock, gathered, seats):
    async with gathered(players=12, seats=seats, churn=0.5, words_per_game=5) as players:
        report = await players.measure(90)
    assert (report.errors, report.own_limit) == ({}, None)
    assert report.due_to_told_ms.count == 12 // seats * 30
    assert report.due_to_told_ms.max == pytest.approx(ROUND_TRIP_MS, abs=1)
    assert report.games_finished > 5
    assert report.players_come_per_second == pytest.approx(0.5, abs=0.25)


async def test_a_stall_counts_for_every_word_that_it_held_up(autojump_clock, rig, gathered):
    async with gathered(players=2, pace_s=1, words_per_game=1e9) as players:
        for wire in rig.network.wires:
            wire.stall(10)
        report = await players.measure(12)
    assert (report.due_to_told_ms.count, report.errors) == (12, {})
    assert report.due_to_told_ms.max > 9000
    assert report.due_to_told_ms.p50 > 3000
    assert report.sent_to_told_ms.p50 == pytest.approx(ROUND_TRIP_MS, abs=1)
    assert report.own_delay_ms.max == 0


async def test_words_that_are_never_answered_count_too(autojump_clock, rig, gathered):
    async with gathered(players=4, pace_s=1) as players:
        for wire in rig.network.wires:
            wire.silent = True
        report = await players.measure(10)
    assert (report.moves_per_second, report.errors) == (0, {"word unanswered": 20})
    assert report.due_to_told_ms.p50 > 9000


async def test_cut_connections_are_errors_and_their_seats_are_resumed(
    autojump_clock, rig, gathered
):
    async with gathered(players=6, seats=3) as players:
        await trio.sleep(10)
        codes = [table.party.room_code for table in players.tables]
        for wire in rig.network.wires:
            wire.cut()
        broken, mended = await players.measure(9), await players.measure(9)
        assert [table.party.room_code for table in players.tables] == codes
    assert broken.errors["the connection closed with code 1006"] == 2
    assert (players.resumed, mended.errors, mended.due_to_told_ms.count) == (6, {}, 6)


@pytest.mark.parametrize("cut_at_ms", range(5, 5 * ROUND_TRIP_MS, ROUND_TRIP_MS // 2))
async def test_a_cut_between_games_is_mended_with_no_second_error(
    autojump_clock, rig, gathered, cut_at_ms
):
    async with gathered(players=2, words_per_game=1) as players:
        await trio.sleep_until(players.tables[0].due + cut_at_ms / 1000)
        for wire in rig.network.wires:
            wire.cut()
        report = await players.measure(9)
    assert (report.errors, players.resumed) == ({"the connection closed with code 1006": 1}, 2)


@pytest.mark.rig(grace_ms=100)
async def test_a_lost_seat_is_named_and_the_room_is_filled_anew(autojump_clock, rig, gathered):
    async with gathered(players=2, pace_s=10) as players:
        for wire in rig.network.wires:
            wire.cut()
        report = await players.measure(30)
    assert report.errors["seats lost: session_not_resumable"] == 1
    assert (players.resumed, report.players_playing) == (0, 2)


def test_percentiles_are_by_nearest_rank():
    timings = Timings()
    assert timings.percentiles() is None
    for ms in random.Random(1).sample(range(1, 201), 200):
        timings.add(ms / 1000)
    assert attrs.astuple(timings.percentiles()) == (200, 100, 180, 198, 200)
    timings = Timings()
    timings.add(0.001234)
    assert timings.percentiles() == Percentiles(1, 1.24, 1.24, 1.24, 1.24)


@pytest.mark.parametrize(
    ("total_ms", "own_ms", "cpu_share", "verdict"),
    [
        (2, 1, 0.4, "kept up"),
        (900, 20, 0.4, "kept up"),
        (40, 20, 0.4, "limit: its own delay is 20 ms"),
        (2, 1, 0.97, "limit: it used 97% of a core"),
    ],
)
def test_it_says_when_it_is_itself_the_limit(total_ms, own_ms, cpu_share, verdict):
    tally = Tally(0, 1)
    tally.from_due.add(total_ms / 1000)
    tally.own_delay.add(own_ms / 1000)
    *_, last_line = Report.of(Plan(players=2), tally, 2, cpu_share).lines()
    assert verdict in last_line
