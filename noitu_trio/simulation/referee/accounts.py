"""What the referee expects of profiles and word reports."""

from collections import Counter

from noitu_trio.simulation.referee.lines import clean, is_empty, nickname
from noitu_trio.simulation.referee.world import Line, Shelf, World
from noitu_trio.wire import game_pb2 as pb


def report_word(world: World, line: Line, report: pb.ReportWord) -> str:
    word = clean(report.word).lower()
    if " " not in word:
        return "word_report_refused"
    if word not in line.reported:
        if len(line.reported) == 20:
            return "word_report_limit"
        line.reported.add(word)
        world.write(None)
    world.say(line, word_reported=pb.WordReported(word=word))
    return ""


def save_profile(world: World, line: Line, request: pb.SaveProfile) -> str:
    if request.colour > 7 or request.avatar > 11:
        return "bad_profile"
    if not line.look and is_empty(world, line, "new profiles"):
        return "too_fast"
    profile_id, new_key = (
        (line.look.profile_id, "") if line.look else next(world.new_profiles, ("", ""))
    )
    look = pb.Look(profile_id=profile_id, colour=request.colour, avatar=request.avatar)
    key = new_key or world.shelf.profiles[profile_id].key
    world.shelf.profiles[profile_id] = pb.ProfileState(
        name=nickname(request.name), look=look, key=key
    )
    world.write(None)
    _wear(world, line, world.shelf.profiles[profile_id], new_key)
    return ""


def use_profile(world: World, line: Line, request: pb.UseProfile) -> str:
    for profile_id, profile in _readable(world).profiles.items():
        if profile.key == request.key and profile_id in world.shelf.profiles:
            _wear(world, line, profile)
            return ""
    return "unknown_profile"


def delete_profile(world: World, line: Line, _: pb.DeleteProfile) -> str:
    if line.look is None:
        return "no_profile"
    remove(world, line.look.profile_id)
    return ""


def remove(world: World, profile_id: str) -> None:
    world.shelf.profiles.pop(profile_id, None)
    world.write(None)
    for line in sorted(world.lines.values(), key=lambda each: each.greeted_as):
        if line.look and line.look.profile_id == profile_id and not line.ended:
            _wear(world, line, None)
    for room in list(world.rooms):
        for name, seat in sorted(room.state.seats.items()):
            if seat.look and seat.look.profile_id == profile_id:
                room.restyle(name, nickname(""), None)


def get_history(world: World, line: Line, request: pb.GetHistory) -> str:
    if line.look is None:
        return "no_profile"
    shelf, games = _readable(world), {}
    outcomes: Counter[tuple[pb.Difficulty.ValueType, bool]] = Counter()
    for at, level, over in shelf.results:
        standing = [row for row in over.standings if not row.eliminated]
        mine = [row for row in over.standings if row.look.profile_id == line.look.profile_id]
        for me in mine[-1:]:  # One who plays against their own profile is credited once.
            past = games[at, over.replay_id] = pb.PastGame(
                replay_id=over.replay_id, ended_unix_ms=at
            )
            past.difficulty = pb.Difficulty.Value(f"DIFFICULTY_{level.upper() or 'UNSPECIFIED'}")
            past.chain_length, past.rank = over.chain_length, me.rank if len(standing) == 1 else 0
            for row in sorted(over.standings, key=lambda each: each.player_id):
                known = shelf.profiles.get(row.look.profile_id, pb.ProfileState())
                if row is not me and row.player_id != me.player_id:
                    past.others.append(known.name if row.HasField("look") else row.name)
            if level and past.rank:
                outcomes[past.difficulty, past.rank == 1] += 1
    newest = [games[key] for key in sorted(games, reverse=True)][20 * request.page :]
    history = pb.History(page=request.page, games=newest[:20], more=len(newest) > 20)
    for each in sorted({difficulty for difficulty, _ in outcomes}):
        history.records.add(
            difficulty=each, wins=outcomes[each, True], losses=outcomes[each, False]
        )
    world.reached["history with games"] += bool(newest)
    world.say(line, history=history)
    return ""


def _readable(world: World) -> Shelf:
    return world.stored_shelf if world.store_busy else world.shelf


def _wear(world: World, line: Line, profile: pb.ProfileState | None, new_key: str = "") -> None:
    line.look, line.nickname = (profile.look, profile.name) if profile else (None, nickname(""))
    shown = pb.ProfileState(name=line.nickname if profile else "", look=line.look, key=new_key)
    world.say(line, profile_state=shown)
    if profile and line.person.room:  # Seats lose a deleted one in their own order.
        line.person.room.restyle(line.person.seat, line.nickname, line.look)
