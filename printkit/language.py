"""How things are worded: counts, lists, and phrases made from a kind and its values."""

import string
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries them inside the package; a checkout keeps them beside it.
TEMPLATES = (_PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent) / "templates"


class Phrase(NamedTuple):
    """A reason or label. The kind `ludium.press` is worded in templates/wording/ludium.toml."""

    kind: str
    values: Mapping[str, object] = {}

    def __str__(self) -> str:
        file, *path = self.kind.split(".")
        wording = _wording(file)
        for part in path:
            wording = wording[part]
        return _Filler().vformat(wording, (), self.values)


def phrase(kind: str, /, **values: object) -> Phrase:
    return Phrase(kind, values)


class _Filler(string.Formatter):
    """Besides `{name}`, a wording may have `{n:vote/votes}`, `{n:ordinal}` and `{names:listed}`."""

    def format_field(self, value: Any, format_spec: str) -> str:
        if "/" in format_spec:
            return counted(value, *format_spec.split("/"))
        if format_spec == "ordinal":
            return ordinal(value)
        return listed(value) if format_spec == "listed" else str(value)


@cache
def _wording(file: str) -> Any:
    return tomllib.loads((TEMPLATES / "wording" / f"{file}.toml").read_text(encoding="utf-8"))


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 ballot`, `2 ballots`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], joiner: str = "and", most: int = 0) -> str:
    """`A, B and C`, or with `most=2`, `A, B and 1 more`."""
    names = [str(item) for item in items]
    if 0 < most < len(names):
        names[most:] = [f"{len(names) - most:,} more"]
    return f"{', '.join(names[:-1])} {joiner} {names[-1]}" if len(names) > 1 else "".join(names)


def quoted(text: str, longest: int = 60) -> str:
    """A value as a message shows it."""
    line = " ".join(text.split())
    return f'"{line if len(line) <= longest else line[: longest - 3] + "..."}"'


def ordinal(number: int) -> str:
    suffix = (
        "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    )
    return f"{number}{suffix}"


def to_a_tenth(numerator: int, denominator: int) -> str:
    return in_decimals(numerator, denominator, 1)


def in_decimals(numerator: int, denominator: int, places: int) -> str:
    """A quotient such as `4.4`, worked in integers. Halves round up."""
    unit = 10**places
    whole, rest = divmod((2 * unit * numerator + denominator) // (2 * denominator), unit)
    return f"{whole}.{rest:0{places}}"
