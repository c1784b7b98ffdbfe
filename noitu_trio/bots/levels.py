"""The levels, each as a character: how long it is kind, what it knows, how often it attacks."""

import enum

import attrs


class Level(enum.StrEnum):
    """How strong a bot is."""

    EASY = enum.auto()
    MEDIUM = enum.auto()
    HARD = enum.auto()
    MASTER = enum.auto()


@attrs.frozen(kw_only=True)
class Character:
    """How a level below master plays."""

    friendly_until_words: int
    """While the chain is shorter, it keeps the game going. Weakness alone makes games short."""
    vocabulary_words: int
    """After that, it knows this many of the commonest words."""
    recall: float
    """The chance that a word it knows comes to mind on a given turn."""
    attack: float
    """The share of its turns on which it plays the word that is hardest to answer."""


CHARACTERS = {
    Level.EASY: Character(friendly_until_words=20, vocabulary_words=5_000, recall=0.4, attack=0),
    Level.MEDIUM: Character(friendly_until_words=16, vocabulary_words=10_000, recall=0.7, attack=0),
    Level.HARD: Character(friendly_until_words=10, vocabulary_words=15_000, recall=1, attack=0.2),
}
