"""Made-up files to import."""

import itertools
import json

from noitu_trio.lexicon import bundled


def row(word, *glosses, **fields):
    """Return a line of Wiktionary's extract. A list among *glosses* is a sub-sense."""
    senses = [{"glosses": gloss if isinstance(gloss, list) else [gloss]} for gloss in glosses]
    usual = {"lang_code": "vi", "lang": "Tiếng Việt", "pos": "noun", "pos_title": "Danh từ"}
    whole = {"word": word, **usual, "senses": senses, **fields}
    return json.dumps({k: v for k, v in whole.items() if v}, ensure_ascii=False) + "\n"


def made_up_words(count):
    """Return words that no dictionary has, on 1,000 first syllables."""
    syllables = ["".join(letters) + "ệ" for letters in itertools.product("bcdfghjklm", repeat=3)]
    pairs = itertools.islice(itertools.product(syllables, repeat=2), count)
    return [f"{first} {last}" for last, first in pairs]


def write_extract(path):
    """Write 36,000 words, as many as Wiktionary has. A third are new, and each has two senses."""
    known = list(bundled.spellings().values())[: 3 * 24_000 : 3]
    with path.open("w", encoding="utf-8") as file:
        for word in known + made_up_words(12_000):
            file.write(
                row(word, *(f"Nghĩa thứ {n} của từ {word}, như người ta vẫn nói." for n in "12"))
            )
    return path
