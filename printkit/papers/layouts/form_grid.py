"""A compact form's choices: bands of boxes on one page, each under its code and its group."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from printkit.papers.layouts.form_parts import (
    HEADING_SPARE,
    FormChoice,
    FormQuestion,
    draw_box,
    draw_heading,
)
from printkit.pdf.blocks import Setter, Slice
from printkit.pdf.geometry import MM, Box
from printkit.pdf.pen import Pen
from printkit.pdf.text import SetText, Style, set_text

MOST_CHOICES = 200

_FEWEST_ACROSS = 7
_BETWEEN_RUNS = 1.6 * MM
_BETWEEN_CODES = 1.6 * MM
_MOST_AIR = 7 * MM


class _Size(NamedTuple):
    box: float
    clearance: float
    """This is kept above and below a box. The scanner looks for ink within half a box's side."""
    least_pitch: float
    heading: float
    name: float
    code: float


_ROOMY = _Size(5 * MM, 3.2 * MM, 12 * MM, 5 * MM, 9, 11)
_CLOSE = _Size(4 * MM, 2.45 * MM, 8.5 * MM, 3 * MM, 7, 8.5)


class _ChoiceGroup(NamedTuple):
    group: str
    choices: Sequence[FormChoice]
    start: int
    cells: int


@dataclass(frozen=True)
class Band:
    runs: Sequence[_ChoiceGroup]
    size: _Size
    pitch: float
    baseline: float
    box_top: float
    texts: Mapping[str, SetText]
    names: Mapping[str, SetText]
    accent: str

    @property
    def groups(self) -> list[str]:
        return [run.group for run in self.runs]

    def boxes(self, x: float, y: float) -> dict[str, Box]:
        side = self.size.box
        return {
            choice.code: Box(x + (cell + 0.5) * self.pitch - side / 2, y + self.box_top, side, side)
            for run in self.runs
            for cell, choice in enumerate(run.choices, run.start)
        }

    def __call__(self, pen: Pen, x: float, y: float) -> None:
        for run in self.runs:
            self._draw_heading(pen, x, y, run, own=False)
        for code, box in self.boxes(x, y).items():
            text = self.texts[code]
            top = y + self.baseline - text.leading / 2 - 0.33 * text.style.size
            pen.text(text, box.centre[0] - text.width / 2, top)
            draw_box(pen, box)

    def draw_as_own(self, pen: Pen, x: float, y: float, group: str) -> None:
        for run in self.runs:
            if run.group == group:
                self._draw_heading(pen, x, y, run, own=True)

    def _draw_heading(self, pen: Pen, x: float, y: float, run: _ChoiceGroup, own: bool) -> None:
        cells = Box(x + run.start * self.pitch, y, run.cells * self.pitch, self.size.heading)
        left = _BETWEEN_RUNS / 2 if run.start else 0
        right = 0 if run is self.runs[-1] else _BETWEEN_RUNS / 2
        bar = Box(cells.x + left, y, cells.width - left - right, cells.height)
        name = self.names[run.group]
        words = _one_line(run.group)
        # Only where whole names would take a second side. The table's list has them in full.
        while words and name.width + HEADING_SPARE > bar.width:
            share = (bar.width - HEADING_SPARE) / name.width
            words = words[: min(len(words) - 1, max(0, int(len(words) * share)))].rstrip()
            name = set_text(pen.fonts, words and f"{words}…", name.style)
        draw_heading(pen, bar, name, self.accent, own)


def bands(
    question: FormQuestion, setter: Setter, width: float, height: float
) -> list[Slice] | None:
    """Return the roomiest arrangement that fits. Split groups, then cut names, only if need be."""
    attempts = (
        (_ROOMY, [False], True),
        (_CLOSE, [False, True], True),
        (_CLOSE, [False, True], False),
    )
    for size, splits, named in attempts:
        style = Style("sans", size.code, bold=True)
        codes = {
            choice.code: setter.text(_one_line(choice.code), style) for choice in question.choices
        }
        style = Style("sans", size.name, bold=True, colour=setter.look.accent, leading=1.1)
        names = {group: setter.text(_one_line(group), style) for group in question.groups}
        baseline = size.heading + 0.9 * size.code + (MM if size is _ROOMY else 0)
        descent = 0 if "".join(codes).isdigit() else 0.25 * size.code
        box_top = baseline + descent + size.clearance
        tall = box_top + size.box
        most_bands = (height + size.clearance) // (tall + size.clearance)
        least = max([size.least_pitch, *(text.width + _BETWEEN_CODES for text in codes.values())])
        most_across = int(width // least)
        widths = range(max(1, min(_FEWEST_ACROSS, most_across)), most_across + 1)
        for split, across in product(splits, widths):
            pitch = width / across
            needs = {
                group: math.ceil((name.width + HEADING_SPARE + _BETWEEN_RUNS) / pitch)
                for group, name in names.items()
                if named
            }
            rows = list(_rows(question.groups, needs, across, split))
            if len(rows) <= most_bands and all(run.cells <= across for row in rows for run in row):
                spare = (height - len(rows) * tall) / max(1, len(rows) - 1)
                gap = min(spare, size.clearance + _MOST_AIR)
                look = (size, pitch, baseline, box_top, codes, names, setter.look.accent)
                return [Slice(tall, Band(row, *look), below=gap) for row in rows]
    return None


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _rows(
    groups: Mapping[str, Sequence[FormChoice]], needs: Mapping[str, int], across: int, split: bool
) -> Iterator[list[_ChoiceGroup]]:
    """Arrange the groups in bands. `needs` has the cells that each group's name takes."""
    row: list[_ChoiceGroup] = []
    used = 0
    for group, choices in groups.items():
        while choices:
            least = max(needs.get(group, 0), min(2, len(choices)) if split else len(choices))
            if row and used + least > across:
                yield row
                row, used = [], 0
            count = min(len(choices), across - used) if split else len(choices)
            row.append(_ChoiceGroup(group, choices[:count], used, max(count, needs.get(group, 0))))
            used, choices = used + row[-1].cells, choices[count:]
    if row:
        yield row
