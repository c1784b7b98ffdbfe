"""What concerns one connection alone."""

from noitu_trio.rooms.outbox import Listener, Outbox
from noitu_trio.rules.refusals import Refusal
from noitu_trio.storage.profiles import History, Profile
from noitu_trio.wire import PROTOCOL_VERSION
from noitu_trio.wire import game_pb2 as pb
from noitu_trio.wire.herald.parts import look_of, packed


class PersonalHerald:
    def error(self, to: Listener, refusal: Refusal) -> None:
        to.send(packed(error=pb.ServerError(code=refusal, message=refusal)))

    def welcome(self, to: Outbox, session_id: str, token: str, name: str) -> None:
        welcome = pb.Welcome(
            session_id=session_id,
            resume_token=token,
            protocol_version=PROTOCOL_VERSION,
            accepted_nickname=name,
        )
        to.send(packed(welcome=welcome))

    def pong(self, to: Outbox, client_time_ms: int, now: int) -> None:
        to.send(packed(pong=pb.Pong(client_time_ms=client_time_ms, server_time_ms=now)))

    def word_reported(self, to: Outbox, word: str) -> None:
        to.send(packed(word_reported=pb.WordReported(word=word)))

    def profile(self, to: Outbox, profile: Profile | None, new_key: str) -> None:
        state = pb.ProfileState(key=new_key)
        if profile:
            state.MergeFrom(pb.ProfileState(name=profile.name, look=look_of(profile.look)))
        to.send(packed(profile_state=state))

    def history(self, to: Outbox, history: History, page: int) -> None:
        shown = pb.History(page=page, more=history.more)
        for level in sorted(history.wins.keys() | history.losses.keys(), key=_difficulty):
            wins, losses = history.wins.get(level), history.losses.get(level)
            shown.records.add(difficulty=_difficulty(level), wins=wins, losses=losses)
        for game_id, ended_at, result in history.games:
            shown.games.add(
                replay_id=game_id,
                ended_unix_ms=ended_at,
                others=[each.name for each in result.others],
                difficulty=_difficulty(result.bot or "unspecified"),
                chain_length=result.chain_length,
                rank=result.rank,
            )
        to.send(packed(history=shown))


def _difficulty(level: str) -> pb.Difficulty.ValueType:
    return pb.Difficulty.Value(f"DIFFICULTY_{level.upper()}")
