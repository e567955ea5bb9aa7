"""Statement codes that catch a typist's slips."""

from collections.abc import Iterator
from itertools import count

# Damm's quasigroup: it catches every wrong digit and every swap of two neighbours.
_DAMM = (
    "0317598642",
    "7092154863",
    "4206871359",
    "1750983426",
    "6123045978",
    "3674209581",
    "5869720134",
    "8945362017",
    "9438617205",
    "2581436790",
)


def starter_codes() -> Iterator[str]:
    """Plain numbers of three digits, then four, and so on. No one slip turns one into another."""
    given: set[str] = set()
    for number in count(10):
        check = "0"
        for digit in str(number):
            check = _DAMM[int(check)][int(digit)]
        code = f"{number}{check}"
        # The check digit does not catch a digit that is dropped or added.
        if not any(code[:at] + code[at + 1 :] in given for at in range(len(code))):
            given.add(code)
            yield code
