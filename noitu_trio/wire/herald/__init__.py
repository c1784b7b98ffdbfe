"""From the rules' state to messages.

A message for a table is built once. Each recipient's flags are then set, and it is serialised.
"""

from noitu_trio.wire.herald.game import GameHerald
from noitu_trio.wire.herald.hall import HallHerald
from noitu_trio.wire.herald.lobby import LobbyHerald
from noitu_trio.wire.herald.personal import PersonalHerald


class ProtobufHerald(PersonalHerald, HallHerald, LobbyHerald, GameHerald):
    """See `rooms.herald.Herald`."""
