"""Counts, lists and quotations in English, as messages to the organiser have them."""

from collections.abc import Iterable


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], joiner: str = "and", most: int = 0) -> str:
    """Return `A, B and C`, or with `most=2`, `A, B and 1 more`."""
    names = [str(item) for item in items]
    if 0 < most < len(names):
        names[most:] = [f"{len(names) - most:,} more"]
    return f"{', '.join(names[:-1])} {joiner} {names[-1]}" if len(names) > 1 else "".join(names)


def quoted(text: str, longest: int = 60) -> str:
    """Return a value as a message shows it."""
    line = " ".join(text.split())
    return f'"{line if len(line) <= longest else line[: longest - 3] + "..."}"'


def ordinal(number: int) -> str:
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}th" if 11 <= number % 100 <= 13 else f"{number}{suffix}"


def to_a_tenth(numerator: int, denominator: int) -> str:
    return in_decimals(numerator, denominator, 1)


def in_decimals(numerator: int, denominator: int, places: int) -> str:
    """Return a quotient such as `4.4`, worked in integers. Halves round up."""
    unit = 10**places
    whole, rest = divmod((2 * unit * numerator + denominator) // (2 * denominator), unit)
    return f"{whole}.{rest:0{places}}"
