"""What is found on a page. These values cross between processes and are kept in records/."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from printkit.papers.layouts.form_map import Tag
from printkit.problems import Place
from printkit.voting.voters import Voter

CORRECTION = ""
"""This code stands for the "I changed my mind" box."""


MOST_DOUBTS = 40
"""If more boxes than this are in doubt, it is quicker to type the ballot than to look at each."""


class Source(NamedTuple):
    path: Path
    label: str
    page: int
    """Pages count from 1. A file that is a single picture has page 0."""

    @property
    def place(self) -> Place:
        return Place(self.label, f"page {self.page}" if self.page else "")


class Doubt(StrEnum):
    """A Doubt is the reason why a person must look at a box."""

    FAINT = "faint"
    HEAVY = "heavy"
    OUTSIDE = "outside"
    CORRECTED = "corrected"
    STREAK = "streak"
    HIDDEN = "hidden"

    @property
    def is_picture_fault(self) -> bool:
        """Return whether a better picture of the same paper could settle the doubt."""
        return self in (Doubt.STREAK, Doubt.HIDDEN)


class ScanFault(StrEnum):
    """A ScanFault is the reason why no box of a page was read."""

    BLANK = "blank"
    NOT_A_FORM = "not a form"
    DAMAGED = "damaged"
    NO_TAG = "no tag"
    NOT_PLACED = "not placed"
    SEVERAL = "several"
    NEWER = "newer"
    UNKNOWN_MAP = "unknown map"


class InkMark(NamedTuple):
    """This measures a clear mark. Ink is darkness times area, in square millimetres."""

    code: str
    ink: float
    spill: float
    """This much of the ink lies outside the box."""
    length: float
    breadth: float
    """Length and breadth are the standard deviations of the ink's spread, in millimetres."""
    slant: float = 0
    """The slant runs from -1 for a stroke that rises to the right to 1 for one that falls."""


@dataclass(frozen=True)
class DecodedPage:
    digest: str
    """The picture's digest makes a file that is given twice count as one page."""
    place: Place
    fault: ScanFault | None = None
    tag: Tag | None = None
    marks: Sequence[InkMark] = ()
    doubts: Mapping[str, Doubt] = field(default_factory=dict)
    two_tone: bool = False
    """The page was scanned in pure black and white, in which light pencil vanishes."""

    @property
    def codes(self) -> frozenset[str]:
        return frozenset(mark.code for mark in self.marks)

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "DecodedPage":
        return cls(
            record["digest"],
            Place(*record["place"]),
            record["fault"] and ScanFault(record["fault"]),
            record["tag"] and Tag(*record["tag"]),
            [InkMark(*mark) for mark in record["marks"]],
            {code: Doubt(doubt) for code, doubt in record["doubts"].items()},
            record["two_tone"],
        )


def places_of(pages: Iterable[DecodedPage]) -> str:
    return "; ".join(str(page.place) for page in pages)


class ScannedRow(NamedTuple):
    voter: Voter | None
    """The voter is None if a person must say whose ballot it is."""
    scope: str
    votes: Sequence[str] | None
    """The votes are None if there are none to offer, as when a page is missing."""
    doubts: Sequence[str]
    """Each doubt is a sentence. A row with any does not count until a person confirms it."""
    source: str
