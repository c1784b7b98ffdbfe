"""Which words the server never says itself."""

from collections.abc import Collection, Set


def vulgar_among(keys: Collection[str], vulgar_list: Set[str]) -> set[str]:
    """Return the *keys* that are on the list, or have a syllable that stands alone on it."""
    found = {entry for entry in vulgar_list if entry in keys}
    # Searching one text takes a fraction of the time that splitting each word would.
    text = "\n " + " \n ".join(keys) + " \n"
    for needle in (f" {entry} " for entry in vulgar_list if " " not in entry):
        at = 0
        while (at := text.find(needle, at + 1)) >= 0:
            found.add(text[text.rfind("\n", 0, at) + 1 : text.find("\n", at)].strip())
    return found
