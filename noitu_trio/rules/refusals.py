"""Every way to say no."""

import enum


class Refusal(enum.StrEnum):
    """An error or a notice. Its value is the key that clients receive."""

    # The connection.
    TOO_FAST = enum.auto()
    BAD_FRAME = enum.auto()
    HANDSHAKE_REQUIRED = enum.auto()
    UNKNOWN_MESSAGE = enum.auto()
    PROTOCOL_VERSION_MISMATCH = enum.auto()
    ALREADY_GREETED = enum.auto()
    SESSION_NOT_RESUMABLE = enum.auto()
    GAME_ALREADY_OVER = enum.auto()

    # Finding a seat.
    ALREADY_IN_A_GAME = enum.auto()
    ALREADY_IN_A_ROOM = enum.auto()
    ALREADY_QUEUED = enum.auto()
    TOO_MANY_ROOMS = enum.auto()
    TOO_MANY_ATTEMPTS = enum.auto()
    UNKNOWN_DIFFICULTY = enum.auto()
    SERVER_RESTARTING = enum.auto()
    SERVER_FULL = enum.auto()
    ROOM_NOT_FOUND = enum.auto()
    CANNOT_JOIN_OWN_ROOM = enum.auto()
    ROOM_FULL = enum.auto()
    GAME_IN_PROGRESS = enum.auto()

    # The lobby.
    NOT_IN_A_ROOM = enum.auto()
    OWNER_NEEDS_NO_READY = enum.auto()
    NOT_THE_OWNER = enum.auto()
    NEED_MORE_PLAYERS = enum.auto()
    PLAYER_OFFLINE = enum.auto()
    NOT_EVERYONE_READY = enum.auto()
    NO_ONE_TO_KICK = enum.auto()
    CANNOT_KICK_SELF = enum.auto()
    PLAYER_IS_READY = enum.auto()
    MUST_UNREADY_FIRST = enum.auto()
    KICKED = enum.auto()
    ROOM_IDLE_CLOSED = enum.auto()
    ROOM_CLOSED = enum.auto()
    OPTION_OUT_OF_RANGE = enum.auto()

    # The game.
    NOT_IN_A_GAME = enum.auto()
    GAME_NOT_STARTED = enum.auto()
    NOT_YOUR_TURN = enum.auto()
    NOT_A_DEAD_END = enum.auto()
    WORD_REPORT_REFUSED = enum.auto()
    WORD_REPORT_LIMIT = enum.auto()

    # Hints.
    HINT_NOT_ALLOWED = enum.auto()
    HINT_TOO_SOON = enum.auto()
    NO_HINT = enum.auto()

    # Votes.
    NO_GAME_RUNNING = enum.auto()
    VOTES_OFF = enum.auto()
    VOTE_IN_PROGRESS = enum.auto()
    ALREADY_PROPOSED = enum.auto()
    NOT_PLAYING = enum.auto()
    WORD_MALFORMED = enum.auto()
    WORD_IN_DICTIONARY = enum.auto()
    WORD_WRONG_LINK = enum.auto()
    WORD_ALREADY_USED = enum.auto()
    WORD_BREAKS_RULES = enum.auto()
    NO_VOTE_OPEN = enum.auto()
    CANNOT_VOTE = enum.auto()
    ALREADY_VOTED = enum.auto()

    # One device.
    BAD_PLAYER_COUNT = enum.auto()
    BAD_PIN = enum.auto()
    NOT_ONE_DEVICE = enum.auto()
    WRONG_PIN = enum.auto()
    PIN_LOCKED = enum.auto()

    # Profiles.
    BAD_PROFILE = enum.auto()
    UNKNOWN_PROFILE = enum.auto()
    NO_PROFILE = enum.auto()

    # The hall, and watching.
    TOO_MANY_INVITATIONS = enum.auto()
    PLAYER_UNAVAILABLE = enum.auto()
    ALREADY_INVITED = enum.auto()
    NO_INVITATION = enum.auto()
    TOO_MANY_BLOCKED = enum.auto()
    WATCHING_OFF = enum.auto()
    TOO_MANY_WATCHERS = enum.auto()

    # The server's own fault.
    BUSY = enum.auto()
    ROOM_START_FAILED = enum.auto()
    GAME_START_FAILED = enum.auto()


class Rejection(enum.Enum):
    """Why a word was not played, in the order of the checks."""

    TIMEOUT = enum.auto()
    GAME_OVER = enum.auto()
    NOT_YOUR_TURN = enum.auto()
    TOO_FEW_SYLLABLES = enum.auto()
    TOO_MANY_SYLLABLES = enum.auto()
    NOT_IN_DICTIONARY = enum.auto()
    WRONG_LINK = enum.auto()
    ALREADY_USED = enum.auto()
    KILLING_WORD = enum.auto()
