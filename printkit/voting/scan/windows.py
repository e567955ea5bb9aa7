"""Cutting each box out of a picture, centred on its printed line, as darkness against the paper.

Every box is brought to the size of a 5 mm one, and several are worked on as one stack.
"""

from statistics import median

import cv2
import numpy as np

from printkit.papers.layouts.form_map import Square
from printkit.voting.scan.locating import Placement
from printkit.voting.scan.sources import Grey

SCALE = 6
"""A window has this many pixels to the millimetre."""
SIDE = 5.0

_SEARCH = 3.0
"""A box may be this many real millimetres from where the markers put it."""
_COARSE = 3
"""The light on the paper changes slowly, so it is measured in pixels this much larger."""
_WIDEST_MARK = 8.5


def windows_of(grey: Grey, placement: Placement, squares: list[Square], size: int) -> Grey:
    """Return the darkness around each box, centred on its printed line."""
    scale = SCALE * SIDE / squares[0].side
    centres = np.array([(x + side / 2, y + side / 2) for x, y, side in squares])

    reach = _COARSE * round((size + 2 * _SEARCH * scale) / _COARSE) / scale
    patches = _darkness(placement.cuts(grey, centres - reach / 2, (reach, reach), scale))
    fits = _fits(patches, size)
    best = np.array([cv2.minMaxLoc(fit)[3] for fit in fits])
    # Ink can mislead the search, so a box must lie much as its neighbours in the column do.
    distances = np.hypot(*((centres[:, None] - centres) * (4, 1)).T)
    windows = np.empty((len(squares), size, size), np.float32)
    for window, patch, fit, away, near in zip(
        windows, patches, fits, distances, np.argsort(distances)[:, :5], strict=True
    ):
        xs, ys = best[near[away[near] < 70]].T.tolist()
        left, top = max(0, int(median(xs)) - SCALE), max(0, int(median(ys)) - SCALE)
        x, y = cv2.minMaxLoc(fit[top : top + 2 * SCALE + 1, left : left + 2 * SCALE + 1])[3]
        window[:] = patch[top + y : top + y + size, left + x : left + x + size]
    windows /= 255
    return windows


def _fits(patches: Grey, size: int) -> Grey:
    """Score each position of a window by the darkness of the box's line, less that outside it."""
    count, span, _ = patches.shape
    sums = cv2.integral(patches.reshape(-1, span))[:-1].reshape(count, span, span + 1)
    places = span - size + 1

    def square(side: int) -> Grey:
        start, end = (slice(at, at + places) for at in ((size - side) // 2, (size + side) // 2))
        total: Grey = sums[:, end, end] - sums[:, start, end]
        total -= sums[:, end, start]
        total += sums[:, start, start]
        return total

    def ring(inner: int, outer: int) -> Grey:
        return (square(outer) - square(inner)).astype(np.float32) / (outer**2 - inner**2)

    box = round(SIDE * SCALE)
    fits: Grey = ring(box - 4, box) - ring(box + 4, box + 12)
    return fits


def _darkness(patches: Grey) -> Grey:
    """Return darkness from 0 to 255 against the bare paper, so that shadows are not ink."""
    count, span, _ = patches.shape
    smooth = cv2.GaussianBlur(patches.reshape(-1, span), (3, 3), 0)
    small, widest = span // _COARSE, int(_WIDEST_MARK * SCALE / _COARSE) | 1
    coarse = cv2.resize(smooth, (small, count * small), interpolation=cv2.INTER_AREA)
    # Without a border, a shadow that only clips the patch would be taken for ink.
    rows = np.clip(np.arange(-widest, small + widest), 0, small - 1)
    taller, rim = coarse.reshape(count, small, small)[:, rows].reshape(-1, small), widest // 2
    stacked = cv2.copyMakeBorder(taller, 0, 0, rim, rim, cv2.BORDER_REPLICATE)
    closed = cv2.morphologyEx(stacked, cv2.MORPH_CLOSE, np.ones((widest, widest), np.uint8))
    rimmed = closed.reshape(count, len(rows), -1)[:, widest - 1 : 1 - widest, rim:-rim]
    fine = cv2.resize(rimmed.reshape(-1, small), (span, count * (span + 2 * _COARSE)))
    paper = fine.reshape(count, -1, span)[:, _COARSE:-_COARSE].reshape(-1, span)
    darkness = cv2.bitwise_not(cv2.divide(smooth, cv2.max(paper, np.ones_like(paper)), scale=255))
    # Closing finds the brightest grains of the paper, not its average.
    level = quantile(darkness.reshape(patches.shape)[:, ::4, ::4].reshape(count, -1), 0.3)
    floor = np.repeat(level, span * span).reshape(smooth.shape)
    return cv2.subtract(darkness, floor).reshape(patches.shape)


def quantile(values: Grey, share: float) -> Grey:
    """Return the value nearest to a quantile, along the last axis."""
    found: Grey = np.quantile(values, share, axis=-1, method="nearest")
    return found
