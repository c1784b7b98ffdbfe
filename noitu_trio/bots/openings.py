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

ENOUGH_OPENINGS = 300

# The common answers that an opening should have, and how many openings must have them for that
# demand not to give way to the next.
DEMANDS = ((8, ENOUGH_OPENINGS), (5, ENOUGH_OPENINGS), (3, 20), (1, 20))

MASTER_HORIZON_WORDS = 20
MAX_TRYING_STEPS = 2_000


@attrs.frozen
class Openings:
    words: Sequence[Word]

    def draw(self, rng: random.Random) -> Word:
        """Return one of the openings, each as likely as the next."""
        return rng.choice(self.words)


def fairest_words(lexicon: Lexicon) -> Steps[list[Word]]:
    """Return the common words that have an answer, and none that wins at once.

    Failing those, return such rare words, or the words with the least share of winning answers.
    """
    common = itertools.takewhile(lambda word: word.rank < COMMON_WORDS, lexicon.words)
    risk, fairest = yield from _least_risky(lexicon, common)
    if risk > 0:
        risk, fairest = yield from _least_risky(lexicon, lexicon.words)
    return fairest[:COMMON_WORDS]


def usual_openings(lexicon: Lexicon, fairest: Shared[list[Word]]) -> Steps[Openings]:
    return (yield from _most_inviting(lexicon, (yield from fairest.steps())))


def master_openings(fairest: Shared[list[Word]], start: Shared[Position]) -> Steps[Openings]:
    """Return openings with no end proved, or none within the horizon, or the furthest ends."""
    words = yield from fairest.steps()
    position = yield from (yield from start.steps()).without(())
    lengths = {word: position.lengths[position.links.number(word.last)] for word in words}

    def use_each_up() -> Steps[None]:
        # That seldom lengthens a proof, so those that are too short already need no trying.
        for word in words:
            if lengths[word] > MASTER_HORIZON_WORDS:
                lengths[word], _ = yield from position.try_out(position.links.move(word))

    yield from itertools.islice(use_each_up(), MAX_TRYING_STEPS)
    for far_enough in (UNKNOWN, min(MASTER_HORIZON_WORDS + 1, max(lengths.values(), default=0))):
        far = [word for word, length in lengths.items() if length >= far_enough]
        openings = yield from _most_inviting(position.links.lexicon, far)
        if len(openings.words) >= ENOUGH_OPENINGS:
            break
    return openings


def _most_inviting(lexicon: Lexicon, words: list[Word]) -> Steps[Openings]:
    meter = Meter()
    for answers, enough in DEMANDS:
        inviting = []
        for word in words:
            offers = itertools.islice(lexicon.offers(word.last, (word.key,)), answers)
            if sum(answer.rank < COMMON_WORDS for answer in offers) == answers:
                inviting.append(word)
            if meter.fills_step(60):
                yield
        if len(inviting) >= enough:
            return Openings(inviting)
    return Openings(words)


def _least_risky(lexicon: Lexicon, words: Iterable[Word]) -> Steps[tuple[float, list[Word]]]:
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
