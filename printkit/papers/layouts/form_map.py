"""What the printer of a form tells its scanner: a tag in each QR code, and a map in records/."""

import base64
import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from printkit.matching import normalise

FORMAT = 1
RECORD_PREFIX = "layout-"

# The inner four by four cells of markers 0 to 7 in ArUco's 4X4_50 dictionary. A set bit is white.
MARKERS = (0xB532, 0x0F9A, 0x332D, 0x9946, 0x549E, 0x79CD, 0x9E2E, 0xC4F2)

_UNNAMED = "*"
_PLAIN_CODE = re.compile(r"[a-z0-9]{1,9}")
_TAG = re.compile(r"PK1:([0-9]+):([A-Z2-7]{10}):([-*A-Z0-9]+):([0-9]+):([0-9]+):([AB])")
_ANY_FORMAT = re.compile(r"PK([0-9]{1,4}):.*")


class Square(NamedTuple):
    """A square is measured in millimetres from the top left of the page."""

    x: float
    y: float
    side: float


class Tag(NamedTuple):
    """A tag is what a QR code says. It keeps to 38 capitals and digits, which make a small code."""

    round: int
    map_name: str
    holder: str
    page: int
    pages: int
    corner: int = 0

    def __str__(self) -> str:
        place = f"{self.page}:{self.pages}:{'AB'[self.corner]}"
        return f"PK{FORMAT}:{self.round}:{self.map_name}:{self.holder}:{place}"

    @property
    def spare(self) -> int:
        """Return the number of an unnamed form, or 0."""
        number = self.holder.removeprefix(_UNNAMED)
        return int(number) if number != self.holder and number.isdigit() else 0


def parse_tag(text: str) -> Tag | None:
    if match := _TAG.fullmatch(text):
        number, name, holder, page, pages, corner = match.groups()
        return Tag(int(number), name, holder, int(page), int(pages), "AB".index(corner))
    return None


def is_newer_tag(text: str) -> bool:
    match = _ANY_FORMAT.fullmatch(text)
    return bool(match and int(match[1]) > FORMAT)


def holder_token(code: str) -> str:
    """Return a person's code for a tag: itself if it is short and plain, or else a hash."""
    tidy = normalise(code)
    return tidy.upper() if _PLAIN_CODE.fullmatch(tidy) else f"-{_hash(tidy)[:8]}"


def spare_token(number: int) -> str:
    return f"{_UNNAMED}{number}"


@dataclass(frozen=True)
class FormMap:
    """A map says where everything is on the pages of one list, printed on one size of paper."""

    round: int
    scope: str
    fingerprint: str
    size: tuple[float, float]
    markers: Sequence[Square]
    tags: Sequence[Square]
    correction: Square
    """This box asks for a person to read the form."""
    pages: Sequence[Mapping[str, Square]]
    """Each page gives each choice's box, by its code."""

    @cached_property
    def name(self) -> str:
        return _hash(json.dumps(self.record(), sort_keys=True))[:10]

    @property
    def is_compact(self) -> bool:
        """Return whether its boxes lie side by side, with no wording between them."""
        pairs = pairwise(self.pages[0].values())
        return any(one.y == other.y and other.x - one.x < 10 * one.side for one, other in pairs)

    @property
    def record_name(self) -> str:
        return f"{RECORD_PREFIX}{self.name.lower()}"

    def record(self) -> dict[str, Any]:
        parts = {field.name: getattr(self, field.name) for field in fields(self)}
        # Pairs keep the printed order, whatever becomes of a JSON object's.
        return parts | {"format": FORMAT, "pages": [list(p.items()) for p in self.pages]}

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "FormMap":
        return cls(
            record["round"],
            record["scope"],
            record["fingerprint"],
            tuple(record["size"]),
            [Square(*square) for square in record["markers"]],
            [Square(*square) for square in record["tags"]],
            Square(*record["correction"]),
            [{code: Square(*square) for code, square in page} for page in record["pages"]],
        )


def recorded_maps(records: Mapping[str, Any]) -> dict[str, FormMap]:
    """Return the stored maps by the name that was printed, which is never computed again."""
    return {
        name.removeprefix(RECORD_PREFIX).upper(): FormMap.from_record(record)
        for name, record in records.items()
        if record["format"] == FORMAT
    }


def _hash(text: str) -> str:
    return base64.b32encode(hashlib.sha256(text.encode(errors="replace")).digest()).decode()
