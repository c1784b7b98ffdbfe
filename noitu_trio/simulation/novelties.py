"""What players do beyond the first protocol. Each table gives its acts' weights."""

from typing import Any

from noitu_trio.simulation.crowd import Visit
from noitu_trio.simulation.mischief import Act
from noitu_trio.simulation.words import SYLLABLES
from noitu_trio.wire import game_pb2 as pb

_PIN = "1234"
_SEATS = ("", "", "p1", "p2", "p3", "p4")


def _house_rules(visit: Visit) -> dict[str, Any]:
    rng = visit.rng
    choices = {
        "turn_limit_ms": rng.choices((4_999, 5_000, 20_000, 120_001), (1, 8, 8, 1))[0],
        "two_syllables_only": rng.random() < 0.5,
        "no_killing_words": rng.random() < 0.5,
        "lives": rng.choices(range(5), (1, 4, 8, 8, 1))[0],
    }
    chosen = {name: value for name, value in choices.items() if rng.random() < 0.6}
    return chosen | {"word_votes": rng.random() < 0.8}


async def _set_options(visit: Visit) -> None:
    rules = _house_rules(visit) if visit.rng.random() < 0.8 else {}
    public, watched = visit.rng.random() < 0.7, visit.rng.random() < 0.8
    await visit.client.request(pb.SetRoomOptions(public=public, allow_watchers=watched, **rules))


async def _share_a_device(visit: Visit) -> None:
    names = ["An", "An", "", "Chi", "Dũng"][: visit.rng.choices(range(1, 6), (1, 6, 6, 6, 1))[0]]
    pin = _PIN if visit.rng.random() < 0.9 else "12a"
    rules = pb.HouseRules(**_house_rules(visit))
    await visit.client.request(pb.StartDeviceGame(names=names, pin=pin, rules=rules))


async def _act_as_host(visit: Visit) -> None:
    rng, turn_seq = visit.rng, visit.client.turn.turn_seq
    deeds = (
        pb.HostAction(skip_turn=turn_seq + (rng.random() < 0.1)),
        pb.HostAction(skip_turn=turn_seq),
        pb.HostAction(remove_player=rng.choice(_SEATS)),
        pb.HostAction(end_game=True) if rng.random() < 0.5 else pb.HostAction(),
    )
    for pin in rng.choices(([_PIN], ["0000"], ["0000"] * 5 + [_PIN]), (8, 1, 1))[0]:
        deed = rng.choice(deeds)
        deed.pin = pin
        await visit.client.request(deed)


async def _propose_word(visit: Visit) -> None:
    rng, turn = visit.rng, visit.client.turn
    ending = rng.choices((rng.choice(SYLLABLES), "lạ", "la lạ", "zzz", ""), (12, 2, 1, 1, 1))[0]
    start = turn.current_syllable if rng.random() < 0.9 else "lạ"
    if rng.random() < 0.15:
        await visit.aim(turn.deadline_unix_ms + rng.choice((-1, 0)))
    await visit.client.request(pb.ProposeWord(word=f"{start} {ending}", turn_seq=turn.turn_seq))


async def cast_vote(visit: Visit) -> None:
    rng = visit.rng
    if visit.vote and rng.random() < 0.15:
        await visit.aim(visit.vote.deadline_unix_ms + rng.choice((-1, 0)))
    visit.vote = visit.vote if rng.random() < 0.5 else None
    await visit.client.request(pb.CastVote(accept=rng.random() < 0.8, player_id=rng.choice(_SEATS)))


async def _ask_for_a_hint(visit: Visit) -> None:
    turn, limit_ms = visit.client.turn, visit.crowd.rig.host.settings.turn_limit_ms
    await visit.aim(turn.deadline_unix_ms - limit_ms * 2 // 3 + visit.rng.choice((-1, 0, 1)))
    await visit.client.request(pb.RequestHint(turn_seq=turn.turn_seq))


async def answer_invitation(visit: Visit) -> None:
    sender, visit.inviter = visit.inviter or visit.rng.choice(visit.crowd.ids), ""
    if visit.rng.random() < 0.2:
        await visit.client.request(pb.Invite(id=sender))
    elif visit.rng.random() < 0.8:
        await visit.client.request(pb.AnswerInvitation(id=sender, accept=visit.rng.random() < 0.7))


async def _invite(visit: Visit) -> None:
    for _ in range(visit.rng.choices((1, 2, 6), (8, 2, 1))[0]):
        await visit.client.request(pb.Invite(id=visit.rng.choice(visit.crowd.ids)))


async def _block(visit: Visit) -> None:
    ids = visit.rng.choice((visit.crowd.ids, visit.crowd.profile_ids, [], ["x"] * 101))
    await visit.client.request(pb.BlockPlayers(ids=ids))


async def _save_profile(visit: Visit) -> None:
    name, colour = visit.rng.choice(("An", "Máy", " Út ", "")), visit.rng.randrange(9)
    await visit.client.request(pb.SaveProfile(name=name, colour=colour, avatar=colour))


async def _use_profile(visit: Visit) -> None:
    visit.wire.apart = True  # Or it may or may not see what the request before it has stored.
    await visit.client.request(pb.UseProfile(key=visit.rng.choice(visit.crowd.keys)))


async def _get_history(visit: Visit) -> None:
    visit.wire.apart = True
    await visit.client.request(pb.GetHistory(page=int(visit.rng.random() < 0.1)))


async def _watch(visit: Visit) -> None:
    await visit.client.request(pb.WatchRoom(room_code=visit.rng.choice(visit.crowd.codes)))


async def _propose_end(visit: Visit) -> None:
    await visit.client.request(pb.ProposeEnd(player_id=visit.rng.choice(_SEATS)))


async def _type(visit: Visit) -> None:
    await visit.client.request(pb.SetTyping(typing=visit.rng.random() < 0.8))


async def _list(visit: Visit) -> None:
    await visit.client.request(pb.SetListed(listed=visit.rng.random() < 0.85))


ANY_TIME: dict[Act, float] = {
    _save_profile: 2,
    _use_profile: 1,
    _get_history: 1.5,
    _block: 0.3,
    _list: 0.5,
    lambda visit: visit.client.request(pb.DeleteProfile()): 0.3,
    lambda visit: visit.client.request(pb.WatchHall(page=visit.rng.randrange(2))): 1,
    lambda visit: visit.client.request(pb.LeaveHall()): 0.2,
    lambda visit: visit.client.request(pb.StopWatching()): 0.3,
    **dict.fromkeys(
        (_set_options, _share_a_device, _act_as_host, _propose_word, _propose_end), 0.2
    ),
    **dict.fromkeys((cast_vote, _ask_for_a_hint, answer_invitation, _invite, _watch, _type), 0.2),
}
ALONE: dict[Act, float] = {_list: 6, _invite: 5, _watch: 4, _share_a_device: 2}
IN_A_LOBBY: dict[Act, float] = {_set_options: 20, _invite: 4}
ON_TURN: dict[Act, float] = {
    _propose_word: 14,
    _ask_for_a_hint: 5,
    _type: 3,
    _act_as_host: 4,
    _propose_end: 1,
}
WAITING: dict[Act, float] = {_propose_end: 2}
