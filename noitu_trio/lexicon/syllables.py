"""What a Vietnamese syllable can look like."""

import re
from unicodedata import normalize

_TONELESS_SYLLABLE = re.compile(
    "(?:ngh?|[cgknpt]h|tr|gi|qu|[bcdđghklmnprstvx])?"
    "(?:(?:[aăâeêioôơuưy]|[iy]ê|o[aăeo]|ôô|u[âêôy]|ươ|uyê)(?:ch|ng|nh|[cmnpt])?"
    "|[aoôơuư]i|[aâ]y|[ae]o|[aâêiưy]u|[iuư]a|uơ|[iy]êu|oa[ioy]|oeo|uây|uôi|ươ[iu]|uy[au])"
)
_TONES = re.compile("[\u0300\u0301\u0303\u0309\u0323]")


def is_well_formed(syllable: str) -> bool:
    """Return whether *syllable*, in lower case, has a possible onset and rhyme, and one tone."""
    toneless, tones = _TONES.subn("", normalize("NFD", syllable))
    return tones < 2 and bool(_TONELESS_SYLLABLE.fullmatch(normalize("NFC", toneless)))
