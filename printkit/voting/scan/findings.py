"""What is found on a page. These values cross between processes and are kept in records/."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from printkit.papers.layouts.form_map import Tag
from printkit.problems import Place
from printkit.voting.voters import Voter

CORRECTION = ""
"""Stands for the "I changed my mind" box where a choice's code is expected."""


class Source(NamedTuple):
    """One page of one file."""

    path: Path
    label: str
    page: int
    """From 1, or 0 in a file that is a single picture."""

    @property
    def place(self) -> Place:
        return Place(self.label, f"page {self.page}" if self.page else "")


class Doubt(StrEnum):
    """Why a person must look at a box."""

    FAINT = "faint"
    HEAVY = "heavy"
    OUTSIDE = "outside"
    CORRECTED = "corrected"
    STREAK = "streak"
    HIDDEN = "hidden"

    @property
    def is_of_the_picture(self) -> bool:
        """Whether a better picture of the same paper could settle it."""
        return self in (Doubt.STREAK, Doubt.HIDDEN)


class ScanFault(StrEnum):
    """Why no box of a page was read."""

    BLANK = "blank"
    NOT_A_FORM = "not a form"
    DAMAGED = "damaged"
    NO_TAG = "no tag"
    NOT_PLACED = "not placed"
    SEVERAL = "several"
    NEWER = "newer"
    UNKNOWN_MAP = "unknown map"


class InkMark(NamedTuple):
    """A clear mark. Ink is darkness times area, in square millimetres."""

    code: str
    ink: float
    spill: float
    """The part of its ink that lies outside the box."""
    length: float
    breadth: float
    """How far its ink is spread along and across, as standard deviations in millimetres."""
    slant: float = 0
    """From -1 for a stroke that rises to the right, as a tick does, to 1 for one that falls."""


@dataclass(frozen=True)
class DecodedPage:
    digest: str
    """Of the picture, so that one file given twice is one page."""
    place: Place
    fault: ScanFault | None = None
    tag: Tag | None = None
    marks: Sequence[InkMark] = ()
    doubts: Mapping[str, Doubt] = field(default_factory=dict)
    two_tone: bool = False
    """Scanned in pure black and white, in which light pencil vanishes."""

    @property
    def codes(self) -> frozenset[str]:
        return frozenset(mark.code for mark in self.marks)

    def record(self) -> dict[str, Any]:
        return asdict(self)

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


class ScannedRow(NamedTuple):
    """One ballot, as a row of the workbook."""

    voter: Voter | None
    """None when a person must say whose it is."""
    scope: str
    votes: Sequence[str] | None
    """None when there is no reading to offer, as with a page missing."""
    doubts: Sequence[str]
    """A sentence each. With any, the row must not count until a person confirms it."""
    source: str
    """Where its pages are."""
