"""The words that a game may start on."""

import itertools
import math
import random
from collections.abc import Iterable, Sequence

import attrs

from noitu_trio.bots.hints import killing_replies
from noitu_trio.bots.position import UNKNOWN, Position
from noitu_trio.bots.steps import Meter, Shared, Steps
from noitu_trio.lexicon import COMMON_WORDS, Lexicon, Word

# The common answers that an opening should have, and how many openings must have them for that
# demand not to give way to the next.
DEMANDS = ((8, 300), (3, 20), (1, 20))

MASTER_HORIZON_WORDS = 20
ENOUGH_UNPROVED_OPENINGS = 20
MAX_OPENINGS_SOLVED = 2_000


@attrs.frozen
class Openings:
    words: Sequence[Word]

    def draw(self, rng: random.Random) -> Word:
        """Return one of the openings, each as likely as the next."""
        return rng.choice(self.words)


def fair_openings(lexicon: Lexicon) -> Steps[Openings]:
    """Return common words, with several common answers, that the first word cannot win.

    Each has an answer. If too few are all this, they may have fewer common answers, then be rare,
    and last of all they are the words with the smallest share of answers that win at once.
    """
    common = itertools.takewhile(lambda word: word.rank < COMMON_WORDS, lexicon.words)
    risk, fairest = yield from _fairest(lexicon, common)
    if risk > 0:
        risk, fairest = yield from _fairest(lexicon, lexicon.words)
    meter = Meter()
    for answers, enough in DEMANDS:
        inviting = []
        for word in fairest:
            offers = itertools.islice(lexicon.offers(word.last, (word.key,)), answers)
            if sum(answer.rank < COMMON_WORDS for answer in offers) == answers:
                inviting.append(word)
            if meter.fills_step(60):
                yield
        if len(inviting) >= enough:
            return Openings(inviting)
    return Openings(fairest)


def master_openings(fair: Shared[Openings], start: Shared[Position]) -> Steps[Openings]:
    """Return the fair openings with no end proved, or none within the horizon, or the furthest."""
    words = (yield from fair.steps()).words[:MAX_OPENINGS_SOLVED]
    position = yield from (yield from start.steps()).without(())
    lengths: dict[Word, int] = {}
    for word in words:
        lengths[word], _ = yield from position.try_out(position.links.move(word))
    unproved = [word for word in words if lengths[word] == UNKNOWN]
    if len(unproved) >= ENOUGH_UNPROVED_OPENINGS:
        return Openings(unproved)
    far_enough = min(MASTER_HORIZON_WORDS + 1, max(lengths.values()))
    return Openings([word for word in words if lengths[word] >= far_enough])


def _fairest(lexicon: Lexicon, words: Iterable[Word]) -> Steps[tuple[float, list[Word]]]:
    """Return the least share of answers that win at once, and those of *words* that have it."""
    meter = Meter()
    narrow: dict[str, list[Word]] = {}
    least = math.inf
    fairest: list[Word] = []
    for word in words:
        answers = lexicon.answers(word.last)
        if word.last not in narrow:
            # After the first move only two words are used, so a syllable with three has one left.
            narrow[word.last] = [each for each in answers if len(lexicon.answers(each.last)) < 3]
            if meter.fills_step(3 * len(answers)):
                yield
        if word.key not in lexicon.vulgar and lexicon.has_answer(word):
            kills = sum(1 for _ in killing_replies(lexicon, word, narrow[word.last], ()))
            risk = kills / (len(answers) - (word.first == word.last))
            if risk < least:
                least, fairest = risk, []
            if risk == least:
                fairest.append(word)
        if meter.fills_step(40 + 4 * len(narrow[word.last])):
            yield
    return least, fairest
