"""Word files in which a test can always find its next move. The words are made up."""

from itertools import permutations

SYLLABLES = ["học", "sinh", "viên", "đường", "nghiêng", "quả", "hòa", "lý"]
# Two of each ending, since one may be drawn as the opening.
ENDINGS = ["thái hòa", "điều hòa", "đạo lý", "chân lý"]
ENDLESS = [
    *(" ".join(pair) for pair in permutations(SYLLABLES, 2)),
    *(f"{syllable} {ending}" for syllable in SYLLABLES for ending in ENDINGS),
]
# Whoever is to act can win at once.
WITH_DEAD_ENDS = [*ENDLESS, *(f"{start} {end}" for start in SYLLABLES for end in ("cụt", "tịt"))]
# Only the first can open, and the second leaves a dead end.
ONE_MOVE = ["học sinh", "sinh viên"]


def meaning(word):
    return f"Nghĩa của {word}, <b>không</b> in đậm."


def word_file(folder, words):
    path = folder / "words.txt"
    path.write_text("".join(f"{word}\tdanh từ|{meaning(word)}\n" for word in words), "utf-8")
    return path
