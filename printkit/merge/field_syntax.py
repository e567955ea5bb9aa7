"""What may stand between braces: `{Town}`, `{Team.Money}`, `{Title?}`, `{Text:markdown}`, `{#}`."""

import re
from functools import lru_cache
from typing import NamedTuple

SERIAL = "#"

_BRACES = re.compile(r"(\{\{|\}\}|\{[^{}\n]*\}|\{)")
_ENDING = re.compile(r"\s*(\?)?\s*(?::\s*(markdown|plain|icon|0{1,9})\s*(\?)?)?\s*$", re.IGNORECASE)


class Field(NamedTuple):
    typed: str
    """This is all that is between the braces. A column with just this heading always wins."""
    name: str
    optional: bool = False
    markdown: bool = False
    icon: bool = False
    digits: int = 0
    """`{#:000}` pads to three."""
    plain: bool = False
    """A plain field prints the cell's stars as they are."""

    def __str__(self) -> str:
        return f"{{{self.typed}}}"


UNCLOSED = Field("{", "")


@lru_cache(maxsize=4096)
def split(text: str) -> tuple[str | Field, ...]:
    """Return plain text and fields, in order. `{{` and `}}` are plain braces."""
    if "{" not in text and "}" not in text:
        return (text,) if text else ()
    parts = _BRACES.split(text)
    return tuple(_braced(part) if at % 2 else part for at, part in enumerate(parts) if part)


def read_field(typed: str) -> Field:
    ending = _ENDING.search(typed, max(0, len(typed) - 40))
    assert ending
    name, form = typed[: ending.start()].strip(), (ending[2] or "").lower()
    optional = bool(ending[1] or ending[3])
    kinds = form == "markdown", form == "icon", form.count("0"), form == "plain"
    return Field(typed, name, optional, *kinds)


def _braced(part: str) -> str | Field:
    if part in ("{{", "}}"):
        return part[0]
    return UNCLOSED if part == "{" else read_field(part[1:-1])
