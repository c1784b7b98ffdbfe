"""How many everyday answers the bundled words accept, without the supplement and with it."""

from pathlib import Path

from noitu_trio.lexicon import bundled, load_lexicon
from noitu_trio.lexicon.spelling import word_key

ANSWERS = Path(__file__).with_name("everyday_answers.txt")


def main():
    lines = ANSWERS.read_text(encoding="utf-8").splitlines()
    answers = [line for line in lines if not line.startswith("#")]
    for name, path in (
        ("words.txt", bundled.folder() / "words.txt"),
        ("with the supplement", None),
    ):
        lexicon = load_lexicon(path)
        refused = [answer for answer in answers if not lexicon.find(word_key(answer))]
        accepted = len(answers) - len(refused)
        print(f"{name}: {accepted} of {len(answers)} accepted, {accepted / len(answers):.1%}")
    print("still refused:", ", ".join(refused))


if __name__ == "__main__":
    main()
