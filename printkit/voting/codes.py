"""Codes that catch a typist's slips."""

import re
from collections.abc import Collection, Iterator
from itertools import count
from random import Random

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
    """Yield numbers of three or more digits, none of which is one typo away from another."""
    given: set[str] = set()
    for number in count(10):
        code = f"{number}{_check_digit(str(number))}"
        # The check digit does not catch a digit that is dropped or added.
        if not any(code[:at] + code[at + 1 :] in given for at in range(len(code))):
            given.add(code)
            yield code


def random_serials(wanted: int, taken: Collection[str], random: Random) -> list[str]:
    """Add random serials to those taken, and sort them to hide the order of drawing."""
    serials, least = set(taken), 10 ** max(4, len(str(wanted)) + 1)
    while len(serials) < wanted:
        number = str(random.randrange(least, 10 * least))
        serials.add(number + _check_digit(number))
    return sorted(serials, key=int)


def has_check_digit(code: str) -> bool:
    """Return whether this could be a starter code, with or without a letter in front."""
    match = re.fullmatch("[A-Za-z]?([0-9]{3,})", code)
    return bool(match and _check_digit(match[1]) == "0")


def _check_digit(digits: str) -> str:
    check = "0"
    for digit in digits:
        check = _DAMM[int(check)][int(digit)]
    return check
