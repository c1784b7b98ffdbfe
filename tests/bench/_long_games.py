"""Games of any length in the bundled words, written with no server."""

from noitu_trio.rooms.tokens import digest
from noitu_trio.rules import events
from noitu_trio.rules.judge import facts_of
from noitu_trio.rules.values import NO_HOUSE_RULES, Cause, Entrant
from noitu_trio.storage import codec, games
from noitu_trio.storage.backend import Append
from tests.load.parties import bundled_words
from tests.operating.stores import commit, days_ago, finished


def _chain(length):
    lexicon, used, syllable = bundled_words(), set(), "học"

    def unused(first):
        return [word for word in lexicon.answers(first) if word.key not in used]

    for _ in range(length):
        word = max(unused(syllable)[:8], key=lambda word: len(unused(word.last)))
        yield facts_of(word, lexicon, used, NO_HOUSE_RULES)
        used.add(word.key)
        syllable = word.last


def add_long_game(folder, words, secret):
    """Store a game twice: running, with *secret* as a seat's token, and over, with it as its id."""
    at, (opening, *played) = days_ago(0), _chain(words + 1)
    entrants, version = (Entrant("p1", "An"), Entrant("p2", "Bình")), bundled_words().version
    record = [
        events.GameBegan(at, secret, 0, version, 30_000, None, entrants, 1, opening),
        *(events.WordPlayed(at, f"p{n % 2 + 1}", w.spelling, w) for n, w in enumerate(played)),
    ]
    log = [
        events.RoomOpened(at, "222222", None),
        events.SeatTaken(at, "p1", "An", (digest(secret),)),
        events.SeatTaken(at, "p2", "Bình", ()),
        *record,
    ]
    ending = events.WentOut(at, f"p{words % 2 + 1}", Cause.RESIGNED)
    appends = (Append(1, seq, codec.encode(event)) for seq, event in enumerate(log))
    commit(folder, *appends, *games.keeping(finished([*record, ending])))
