"""Telling a corrected name from another person's."""

import re
from difflib import SequenceMatcher

from printkit.matching import unaccented

_ALIKE = 0.8
"""Ann and Anne reach this ratio, as do Smith and Smyth. Jan and Jon do not."""


def is_same_name(old: str, new: str) -> bool:
    """Return whether the two are clearly one person's name. A blank name matches any other."""
    fewer, more = sorted((re.findall(r"[^\s,.'\-]+", unaccented(n)) for n in (old, new)), key=len)
    if not fewer or "".join(fewer) == "".join(more):
        return True
    # A middle name or a title may come or go, but one word is too little to go by.
    if len(fewer) == 1 < len(more) or any(c.isdigit() for c in "".join({*fewer} ^ {*more})):
        return False
    missing, spare = [w for w in fewer if w not in more], [w for w in more if w not in fewer]
    return len(missing) <= len(spare) and all(any(_alike(a, b) for b in spare) for a in missing)


def _alike(one: str, other: str) -> bool:
    is_shuffled = one[0] == other[0] and sorted(one) == sorted(other)
    return is_shuffled or SequenceMatcher(None, one, other).ratio() >= _ALIKE
