"""The simulator is shown to catch bugs: each of these is planted in the real server."""

import attrs
import pytest

from noitu_trio.rooms import play
from noitu_trio.rooms.alarms import Alarms
from noitu_trio.rooms.hall.hall import Hall
from noitu_trio.rooms.handle import Handle
from noitu_trio.rooms.hub import Hub
from noitu_trio.rooms.outbox import Outbox
from noitu_trio.rooms.room import Room
from noitu_trio.rooms.session import Session
from noitu_trio.rooms.thinking import BotTurn
from noitu_trio.rooms.tokens import Tokens
from noitu_trio.rules import game as game_rules
from noitu_trio.rules import table as table_rules
from noitu_trio.rules.events import WordPlayed
from noitu_trio.rules.game import Game
from noitu_trio.rules.table import Due, Table
from noitu_trio.simulation.scenario import simulate
from noitu_trio.storage import games
from noitu_trio.storage.journal import Journal
from noitu_trio.wire.herald import ProtobufHerald

BUGS = {}


def planted(owner, name):
    """Register a replacement for owner.name, which is handed the original first."""

    def register(bug):
        original = getattr(owner, name)
        BUGS[bug.__name__] = owner, name, lambda *args, **kw: bug(original, *args, **kw)

    return register


@planted(Table, "resume")
def grace_left_running_after_a_resume(resume, table, seat, now):
    graces = dict(table.graces)
    resume(table, seat, now=now)
    table.graces = graces


@planted(Game, "_start_turn")
def deadline_one_millisecond_late(start_turn, game, now):
    start_turn(game, now)
    game.deadline += 1


@planted(Handle, "catch_up")
def request_served_before_the_timer_of_its_instant(catch_up, handle, now):
    catch_up(handle, now - 1)


@planted(Alarms, "set")
def clock_one_millisecond_slow(set_alarms, alarms, clock, waits):
    set_alarms(alarms, clock and clock + 1, waits)


@planted(Table, "next_timer")
def grace_before_the_turn_in_a_tie(next_timer, table):
    timer = next_timer(table)
    tied = [seat for seat, at in table.graces.items() if at == timer.at]
    return table_rules.Timer(timer.at, Due.GRACE, min(tied)) if tied else timer


@planted(BotTurn, "begin")
def bot_move_from_a_stale_position(begin, game, mind):
    return begin(attrs.evolve(game, syllable=game.began.opening.key.split()[-1]), mind)


@planted(Outbox, "send_replay")
def word_missing_from_a_replay(send_replay, outbox, messages):
    send_replay(outbox, messages[:2] + messages[3:])


@planted(Alarms, "stop")
def leaked_room_task(_stop, _alarms):
    pass


@planted(Hub, "remove")
def leaked_room(remove, hub, room):
    remove(hub, room)
    hub.rooms[-room.number] = room


@planted(Tokens, "lapse")
def token_that_never_lapses(lapse, tokens, player, at):
    lapse(tokens, player, at + 10**9)


@planted(game_rules, "score")
def one_point_too_many(score, chain_length, *facts):
    parts = score(chain_length, *facts)
    return parts._replace(chain=parts.chain + (chain_length == 7))


@planted(ProtobufHerald, "eliminated")
def elimination_told_to_the_loser_alone(eliminated, herald, to, game, loser, suggestions):
    eliminated(herald, {s: o for s, o in to.items() if s == loser.seat}, game, loser, suggestions)


@planted(Session, "give_way")
def replaced_socket_left_open(_give_way, _session):
    pass


@planted(Outbox, "send")
def heard_before_it_is_stored(_send, outbox, message):
    outbox.link.send(message)


@planted(Journal, "append")
def word_left_out_of_the_journal(append, store, room, seq, event, finished=None):
    if not isinstance(event, WordPlayed):
        append(store, room, seq, event, finished)


@planted(games, "keeping")
def record_with_another_turn_limit(keeping, game):
    began = attrs.evolve(game.began, turn_limit_ms=game.began.turn_limit_ms * 2)
    return keeping(attrs.evolve(game, began=began))


@planted(play, "restart_clock")
def downtime_charged_to_the_turn(_restart_clock, room, _now):
    room.table.paused = False


@planted(Game, "_close_vote")
def vote_that_refills_the_clock(close_vote, game, at, outcome):
    close_vote(game, at, outcome)
    game.deadline = at + game.began.turn_limit_ms


@planted(Room, "seated")
def chat_told_to_watchers(_seated, room):
    return room.audience


@planted(Hall, "forget")
def hall_that_remembers_those_who_left(_forget, _hall, _visitor):
    pass


@pytest.mark.parametrize("bug", BUGS.values(), ids=BUGS)
def test_it_is_caught_within_200_seeds(monkeypatch, bug):
    monkeypatch.setattr(*bug)

    failure = next(filter(None, (simulate(seed).failure for seed in range(200))), None)

    assert failure
    assert failure.check != "exception", failure.detail
