"""The board in miniature, for a page of a document."""

from collections.abc import Container, Mapping
from functools import partial

from printkit.contrast import ink_on
from printkit.games.orange_or_lemon.papers import art
from printkit.games.orange_or_lemon.rules.board import LANES, ROWS, UNDECIDED, Board, Lane, pair_in
from printkit.games.orange_or_lemon.rules.deal import PlayingCard
from printkit.games.orange_or_lemon.wording import say
from printkit.pdf.blocks import Drawing
from printkit.pdf.colour import INK, MUTED, RULE, WHITE
from printkit.pdf.geometry import MM, Box
from printkit.pdf.pen import Pen
from printkit.pdf.text import Style

_HEADING = 10 * MM
_NUMBERS = 6 * MM


def board_figure(
    board: Board, faces: Mapping[str, PlayingCard], face_up: Container[str], row_height: float
) -> Drawing:
    """Draw the board, showing only the given `faces`. `row_height` is in millimetres."""

    def draw(pen: Pen, box: Box) -> None:
        _draw_lanes(pen, box)
        for row in ROWS:
            first, second = pair_in(row)
            for half, label in enumerate((first, second)):
                cell = _cell(box, board[label], row)
                if board[label] == UNDECIDED:
                    cell = cell._replace(x=cell.x + half * cell.width / 2, width=cell.width / 2)
                chip = cell.inset(0.08 * cell.width, min(1.6 * MM, 0.1 * cell.height))
                if board[first] == board[second] != UNDECIDED:
                    chip = chip._replace(y=cell.y + half * cell.height / 2, height=cell.height / 2)
                _draw_card(pen, chip, label, faces.get(label), label in face_up)

    return Drawing(partial(_height, row_height), draw)


def empty_figure(row_height: float) -> Drawing:
    return Drawing(partial(_height, row_height), _draw_lanes)


def _height(row_height: float, width: float) -> float:
    return _HEADING + len(ROWS) * row_height * MM


def _column(box: Box, lane: Lane) -> Box:
    unit, index = (box.width - _NUMBERS) / 6, LANES.index(lane)
    if lane.side == "william":  # The undecided lane before it is twice as wide.
        index += 1
    left = box.x + _NUMBERS + unit * index
    return Box(left, box.y, unit if lane.side else 2 * unit, box.height)


def _cell(box: Box, lane: Lane, row: int) -> Box:
    height = (box.height - _HEADING) / len(ROWS)
    return _column(box, lane)._replace(y=box.y + _HEADING + (row - 1) * height, height=height)


def _draw_lanes(pen: Pen, box: Box) -> None:
    for lane in LANES:
        column, fill = _column(box, lane).inset(0.6, 0), art.heading_fill(lane)
        pen.rect(column, fill=art.lane_fill(lane))
        heading = column._replace(height=_HEADING)
        pen.rect(heading, fill=fill)
        words = f"{lane.title}\n{say('grid.worth', n=lane.votes)}" if lane.side else lane.title
        style = Style("sans", 8, True, colour=ink_on(fill), leading=1.2, align="centre")
        pen.label(words, heading.inset(1, 0), style)
    number = Style("sans", 9, True, colour=MUTED, align="right")
    for row in ROWS:
        cell = _cell(box, UNDECIDED, row)
        pen.label(str(row), cell._replace(x=box.x, width=_NUMBERS - 1.8 * MM), number)
        pen.line((box.x, cell.bottom), (box.right, cell.bottom), colour=RULE, weight=0.35)


def _draw_card(pen: Pen, chip: Box, label: str, face: PlayingCard | None, is_up: bool) -> None:
    """Draw a face-down card dark. If the umpire may see its face, only its tab is dark."""
    size = min(13.0, 0.72 * chip.height)
    pen.rect(chip, fill=WHITE if face else art.SLATE, stroke=art.SLATE, weight=0.7, radius=MM)
    if face is None:
        pen.label(label, chip, Style("sans", 0.85 * size, True, colour=WHITE, align="centre"))
        return
    tab = chip._replace(width=0.38 * chip.width)
    if not is_up:
        with pen.clipped(chip, MM):
            pen.rect(tab, fill=art.SLATE)
    pen.label(label, tab, Style("sans", 8, True, colour=INK if is_up else WHITE, align="centre"))
    middle = (tab.right + chip.right) / 2
    rank = Style("sans", size, True, colour=art.ink_of(face), leading=1, align="right")
    pen.label(face.rank, chip._replace(width=middle - chip.x - 1.5), rank)
    art.draw_pip(pen, face, (middle + 0.42 * size, chip.centre[1]), 0.85 * size)
