"""Whatever is played, in whatever order, the rules keep their promises."""

import attrs
import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from noitu_trio.lexicon import parse_lexicon
from noitu_trio.rules import events
from noitu_trio.rules.contestants import EndReason
from noitu_trio.rules.judge import facts_of, judge_word
from noitu_trio.rules.lobby import distinct_name, free_seat, names_beside
from noitu_trio.rules.record import BadRecordError, replay
from noitu_trio.rules.scoring import score
from noitu_trio.rules.table import Table
from noitu_trio.rules.values import NO_HOUSE_RULES, Cause, Entrant
from noitu_trio.storage import codec

LIMIT_MS = 1000
SYLLABLES = st.sampled_from(["an", "ba", "cá", "dê"])


@st.composite
def played_tables(draw):
    """A table of two to four, whose game was played out on a small random dictionary."""
    pairs = draw(st.lists(st.tuples(SYLLABLES, SYLLABLES).map(" ".join)))
    lexicon = parse_lexicon("\n".join(["#@order commonness", "an ba", "ba cá", *pairs]))
    log = [events.RoomOpened(0, "ABC234", None)]
    table = Table.open(log[0])

    def apply(event):
        log.append(event)
        table.apply(event)

    for _ in range(draw(st.integers(2, 4))):
        apply(
            events.SeatTaken(0, free_seat(table), distinct_name("An", names_beside(table, "")), ())
        )
    entrants = tuple(Entrant(seat.id, seat.name) for seat in table.seats.values())
    opening = facts_of(lexicon.find("an ba"), lexicon, (), NO_HOUSE_RULES)
    apply(events.GameBegan(0, "id", 1, "words", LIMIT_MS, None, entrants, 1, opening))
    while game := table.running_game:
        at = game.deadline - draw(st.integers(1, LIMIT_MS))
        answers = list(lexicon.unused(game.syllable, game.used))
        assert game.dead_end == (not answers)
        if answers and draw(st.integers(0, 5)):
            word = draw(st.sampled_from(answers))
            apply(events.WordPlayed(at, game.actor.seat, "", judge_word(game, lexicon, word.key)))
            continue
        leaver = draw(st.sampled_from([each.seat for each in game.contestants if not each.out]))
        exits = [
            events.WentOut(game.deadline, game.actor.seat, Cause.CLOCK),
            events.WentOut(at, game.actor.seat, Cause.RESIGNED if answers else Cause.CLAIMED),
            events.WentOut(at, leaver, Cause.LEFT),
        ]
        apply(draw(st.sampled_from(exits)))
    return table, log


@seed(1)
@given(played_tables())
def test_a_game_that_is_played_out_has_one_winner_and_a_legal_chain(played):
    table, _ = played
    game = table.game
    chain = ["an ba", *(move.played.word.key for move in game.moves)]

    assert [each for each in game.contestants if not each.out] == [game.winner]
    assert [seat.id for seat in table.seats.values() if seat.wins] == [game.winner.seat]
    assert len(set(chain)) == len(chain)
    assert [word.split()[0] for word in chain[1:]] == [word.split()[1] for word in chain[:-1]]
    assert sum(each.points for each in game.contestants) == sum(sum(m.score) for m in game.moves)
    assert game.dead_end or EndReason.NO_LEGAL_MOVE not in [each.out for each in game.fallen]


@seed(2)
@given(played_tables())
def test_a_stored_log_and_its_restatement_both_restore_the_table(played):
    table, log = played
    for stored in (log, table.restated()):
        restored = Table.restore([codec.decode(codec.encode(event)) for event in stored])

        assert restored.restated() == table.restated()
        assert [*map(attrs.astuple, restored.game.moves)] == [*map(attrs.astuple, table.game.moves)]


@seed(3)
@given(played_tables(), st.data())
def test_a_record_replays_whole_and_not_with_its_end_cut_off_or_a_word_doubled(played, data):
    game = played[0].game
    assert [attrs.astuple(each) for each in replay(game.record).ranks] == [
        attrs.astuple(each) for each in game.ranks
    ]

    place = data.draw(st.integers(0, len(game.record) - 1))
    for broken in (game.record[:place], game.record[: place + 1] + game.record[place:]):
        with pytest.raises(BadRecordError):
            replay(broken)


@seed(4)
@given(st.integers(1, 500), st.integers(2, 32), st.integers(1, LIMIT_MS), st.integers(0, 500))
def test_an_excess_over_100_comes_off_rarity_then_speed_then_length(chain, size, left, answers):
    parts = score(
        chain_length=chain, syllables=size, left_ms=left, turn_limit_ms=LIMIT_MS, answers=answers
    )

    rarity = next((15 - 3 * n for n in range(5) if answers < 2 ** (n + 1)), 0)
    full = (10, 2 * min(chain, 15), 5 * (size - 2), left // 100, rarity)
    assert sum(parts) == min(100, sum(full))
    for place, part in enumerate(parts):
        assert part == full[place] or (0 <= part < full[place] and not any(parts[place + 1 :]))


@seed(5)
@given(st.lists(st.sampled_from(["An", "An 2", "a" * 20, "a" * 17 + " bc"]), max_size=4))
def test_names_at_a_table_differ_and_fit(names):
    table = Table.open(events.RoomOpened(0, "ABC234", None))
    for name in names:
        table.apply(
            events.SeatTaken(0, free_seat(table), distinct_name(name, names_beside(table, "")), ())
        )

    seated = {seat.name for seat in table.seats.values()}
    assert len(seated) == len(names)
    assert all(len(name) <= 20 and "  " not in name for name in seated)
