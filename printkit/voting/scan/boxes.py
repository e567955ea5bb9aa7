"""Telling an empty box from a marked one, and either from one that a person must look at.

Lengths are in millimetres. Darkness runs from 0 for the paper around a box to 1 for black.
"""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from printkit.papers.layouts.form_map import Square
from printkit.voting.scan.findings import CORRECTION, Doubt, Mark
from printkit.voting.scan.locating import Placement
from printkit.voting.scan.sources import Grey

_SCALE = 6
"""Pixels to the millimetre."""
_HALO = 2.33
"""How far around a box ink is looked for. Nothing is printed within 3 mm of one."""
_SEARCH = 3.0
"""How far a box may be from where the markers put it. Boxes are at least 7 mm apart."""
_LINE = 0.25
_WIDEST_MARK = 8.5
_LEAST_TRACE = 0.07
_MOST_TRACE = 0.2
_LEAST_LINE = 0.1
_LONGEST_DOT = 1.5
_SHORTEST_MARK = 2.6
_LEAST_PEN = 0.24
_LEAST_INK = 0.3
_STREAK_SLOPES = np.linspace(-0.14, 0.14, 15)


class _Zones(NamedTuple):
    """Masks over the window around one box."""

    inside: Grey
    outside: Grey
    near_line: Grey
    clear: Grey
    outline: Grey
    """Weights that add up to the line's darkness less that of the paper just outside it."""


def read_boxes(
    grey: Grey, placement: Placement, choices: Mapping[str, Square], correction: Square
) -> tuple[list[Mark], dict[str, Doubt]]:
    squares = {**choices, CORRECTION: correction}
    zones = _zones(correction.side)
    windows = _windows(grey, placement, list(squares.values()), zones)
    lines = np.array([_line_darkness(window) for window in windows])
    usual_line = float(np.median(lines))
    # The printed line as this picture shows it, widened a little, is no part of any mark.
    printed = cv2.dilate(np.quantile(windows, 0.3, axis=0).astype(np.float32), np.ones((3, 3)))
    printed = np.where(zones.near_line, 1.25 * printed, 0).astype(np.float32)
    # Measured around the boxes, since on a short list nearly all of them are marked.
    grain = float(np.quantile(np.quantile(windows[:, zones.outside], 0.9, axis=1), 0.3))
    trace = max(_LEAST_TRACE, 2.6 * grain)
    # Blur pales a thin pen just as it does the printed line.
    pen = max(min(_LEAST_PEN, 0.5 * usual_line), 1.6 * trace)
    marks, doubts = [], {}
    for code, window, line in zip(squares, windows, lines, strict=True):
        found: Mark | Doubt | None = Doubt.HIDDEN
        if line >= max(_LEAST_LINE, 0.4 * usual_line) and trace <= _MOST_TRACE:
            found = _judge(code, window, np.maximum(window - printed, 0), trace, pen, zones)
        if isinstance(found, Mark) and code == CORRECTION:
            doubts[code] = Doubt.CORRECTED
        elif isinstance(found, Mark):
            marks.append(found)
        elif found:
            doubts[code] = found
    return marks, doubts


def _judge(
    code: str, window: Grey, ink: Grey, trace: float, pen: float, zones: _Zones
) -> Mark | Doubt | None:
    inked = ink > np.where(zones.near_line, 2.5 * trace, trace)
    if not inked.any():
        return None
    well_inside = inked & zones.inside & zones.clear
    # Nearly half its own darkness gives a stroke or dot its true size, however blurred it is.
    darkest = float(ink[inked].max())
    strokes = _without_dots(inked & (ink > 0.4 * darkest), _LONGEST_DOT)
    if not strokes.any() and not _without_dots(inked, 1.6 * _LONGEST_DOT).any():
        # Specks strewn over a box are what black and white leaves of a light mark.
        return Doubt.FAINT if _length(well_inside) > _SHORTEST_MARK else None
    if _is_streaked(window, trace):
        return Doubt.STREAK
    within = strokes & zones.inside
    amount = float(ink[inked].sum()) / _SCALE**2
    spill = float(ink[inked & zones.outside].sum()) / _SCALE**2
    if not well_inside.any():
        # Black and white makes the printed line thicker at some boxes than at others.
        return Doubt.OUTSIDE if (inked & zones.outside).any() else None
    if _length(within) < _SHORTEST_MARK:
        return Doubt.OUTSIDE if spill > amount / 2 else Doubt.FAINT
    if np.quantile(ink[within], 0.8) < pen or amount - spill < _LEAST_INK:
        return Doubt.FAINT
    moments = cv2.moments(np.where(inked, ink, 0))
    spread = [[moments["mu20"], moments["mu11"]], [moments["mu11"], moments["mu02"]]]
    breadth, length = np.sqrt(np.abs(np.linalg.eigvalsh(spread)) / moments["m00"]) / _SCALE
    return Mark(code, *(round(float(figure), 2) for figure in (amount, spill, length, breadth)))


def _without_dots(inked: Grey, longest: float) -> Grey:
    # The line of the box cuts a stroke in two, so pieces that nearly touch are one.
    joined = cv2.dilate(inked.astype(np.uint8), np.ones((3, 3)))
    _, labels, sizes, _ = cv2.connectedComponentsWithStats(joined)
    is_long = sizes[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]].max(axis=1) - 2 > longest * _SCALE
    kept: Grey = inked & is_long[labels]
    return kept


def _length(inked: Grey) -> float:
    _, _, width, height = cv2.boundingRect(inked.astype(np.uint8))
    return float(np.hypot(width, height)) / _SCALE


def _is_streaked(window: Grey, trace: float) -> bool:
    """Whether a straight line, nearly level or upright, runs right through the window."""
    size = len(window)
    along = np.arange(size)
    drift = np.rint(np.outer(_STREAK_SLOPES, along - size / 2)).astype(int)
    across = np.clip(along[:, None, None] + drift, 0, size - 1)
    inked = window > trace
    return any(side[across, along].mean(axis=2).max() > 0.94 for side in (inked, inked.T))


def _windows(grey: Grey, placement: Placement, squares: list[Square], zones: _Zones) -> Grey:
    """The darkness around each box, centred on its printed line."""
    size = len(zones.inside)
    reach = size / _SCALE + 2 * _SEARCH
    centres = np.array([(x + side / 2, y + side / 2) for x, y, side in squares])
    patches = [
        _darkness(placement.cut(grey, (x, y, reach, reach), _SCALE)) for x, y in centres - reach / 2
    ]
    fits = [cv2.matchTemplate(patch, zones.outline, cv2.TM_CCORR) for patch in patches]
    best = np.array([cv2.minMaxLoc(fit)[3] for fit in fits])
    windows = []
    for centre, patch, fit in zip(centres, patches, fits, strict=True):
        # Ink can mislead the search, so a box must lie much as its neighbours in the column do.
        distances = np.hypot(*((centres - centre) * (4, 1)).T)
        near = np.argsort(distances)[:5]
        near = near[distances[near] < 70]
        x, y = np.median(best[near], axis=0).astype(int)
        left, top = max(0, x - _SCALE), max(0, y - _SCALE)
        x, y = cv2.minMaxLoc(fit[top : y + _SCALE + 1, left : x + _SCALE + 1])[3]
        windows.append(patch[top + y : top + y + size, left + x : left + x + size])
    return np.array(windows)


def _darkness(patch: Grey) -> Grey:
    """Closing removes ink and keeps the edge of a shadow, which leaves the bare paper."""
    smooth = cv2.GaussianBlur(patch, (0, 0), 0.7)
    span = int(_WIDEST_MARK * _SCALE) | 1
    # Without a border, a shadow that only clips the patch would be taken for ink.
    soft = cv2.copyMakeBorder(
        cv2.medianBlur(smooth, 5), span, span, span, span, cv2.BORDER_REPLICATE
    )
    closed = cv2.morphologyEx(soft, cv2.MORPH_CLOSE, np.ones((span, span), np.uint8))
    paper = closed[span:-span, span:-span]
    darkness = 1 - smooth.astype(np.float32) / np.maximum(paper, 1)
    # Closing finds the brightest grains of the paper, not its average.
    level: Grey = np.maximum(darkness - np.float32(np.quantile(darkness[::2, ::2], 0.3)), 0)
    return level


def _line_darkness(window: Grey) -> float:
    """Of the faintest of the box's four sides."""
    edge = round(_HALO * _SCALE)
    band, run = slice(edge - 2, edge + 4), slice(edge + 2, -edge - 2)
    sides = (window, window[::-1], window.T, window.T[::-1])
    return min(float(np.sort(side[band, run].max(axis=0))[6]) for side in sides)


@cache
def _zones(side: float) -> _Zones:
    size = round(side * _SCALE) + 2 * round(_HALO * _SCALE)
    from_centre = np.abs(np.arange(size) + 0.5 - size / 2) / _SCALE
    beyond = np.maximum.outer(from_centre, from_centre) - (side - _LINE) / 2
    line, rim = np.abs(beyond) < 0.2, (beyond > 0.5) & (beyond < 1.1)
    outline = (line / line.sum() - rim / rim.sum()).astype(np.float32)
    near_line = np.abs(beyond) < 0.75
    return _Zones(beyond < 0, beyond > 0.75, near_line, ~near_line, outline)
