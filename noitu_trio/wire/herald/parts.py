"""What several kinds of message are made of."""

import attrs

from noitu_trio.rules.values import Look, Options
from noitu_trio.wire import game_pb2 as pb


def packed(**payload: object) -> bytes:
    return pb.ServerMessage(**payload).SerializeToString()  # type: ignore[arg-type]


def as_seen_from(row: pb.PlayerScore | pb.PlayerSlot | None, envelope: pb.ServerMessage) -> bytes:
    if row is None:
        return envelope.SerializeToString()
    row.is_me = True
    message = envelope.SerializeToString()
    row.is_me = False
    return message


def look_of(look: Look | None) -> pb.Look | None:
    if look is None:
        return None
    return pb.Look(profile_id=look.profile, colour=look.colour, avatar=look.avatar)


def options_of(options: Options, usual_turn_limit_ms: int) -> pb.RoomOptions:
    shown = pb.RoomOptions(**attrs.asdict(options.rules))
    shown.public, shown.allow_watchers = options.public, options.allow_watchers
    shown.turn_limit_ms = shown.turn_limit_ms or usual_turn_limit_ms
    return shown
