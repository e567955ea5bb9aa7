"""Cutting each box out of a picture, centred on its printed line, as darkness against the paper.

Every box is brought to the size of a 5 mm one, and a page's are worked on as one stack.
"""

from statistics import median

import cv2
import numpy as np

from printkit.papers.layouts.form_map import Square
from printkit.voting.scan.locating import Placement
from printkit.voting.scan.sources import Grey

SCALE = 6
"""Pixels to the millimetre."""
SIDE = 5.0

_SEARCH = 3.0
"""How far a box may be from where the markers put it, in real millimetres."""
_COARSE = 3
"""The light on the paper changes slowly, so it is measured in pixels this much larger."""
_WIDEST_MARK = 8.5


def windows_of(grey: Grey, placement: Placement, squares: list[Square], size: int) -> Grey:
    """The darkness around each box, centred on its printed line."""
    scale = SCALE * SIDE / squares[0].side
    reach = _COARSE * round((size + 2 * _SEARCH * scale) / _COARSE) / scale
    centres = np.array([(x + side / 2, y + side / 2) for x, y, side in squares])
    patches = _darkness(np.array(placement.cuts(grey, centres - reach / 2, (reach, reach), scale)))
    fits = _fits(patches, size)
    best = np.stack(np.divmod(fits.reshape(len(fits), -1).argmax(axis=1), fits.shape[2]), axis=1)
    # Ink can mislead the search, so a box must lie much as its neighbours in the column do.
    distances = np.hypot(*((centres[:, None] - centres) * (4, 1)).T)
    windows = []
    for patch, fit, away, near in zip(
        patches, fits, distances, np.argsort(distances)[:, :5], strict=True
    ):
        ys, xs = best[near[away[near] < 70]].T.tolist()
        left, top = max(0, int(median(xs)) - SCALE), max(0, int(median(ys)) - SCALE)
        x, y = cv2.minMaxLoc(fit[top : top + 2 * SCALE + 1, left : left + 2 * SCALE + 1])[3]
        windows.append(patch[top + y : top + y + size, left + x : left + x + size])
    return np.array(windows, np.float32) / 255


def _fits(patches: Grey, size: int) -> Grey:
    """For each place of a window: the darkness of a box's line, less that of the paper outside."""
    count, span, _ = patches.shape
    sums = cv2.integral(patches.reshape(-1, span))[:-1].reshape(count, span, span + 1)
    places = span - size + 1

    def square(side: int) -> Grey:
        start, end = (slice(at, at + places) for at in ((size - side) // 2, (size + side) // 2))
        columns = sums[:, end] - sums[:, start]
        total: Grey = columns[:, :, end] - columns[:, :, start]
        return total

    def ring(inner: int, outer: int) -> Grey:
        return (square(outer) - square(inner)).astype(np.float32) / (outer**2 - inner**2)

    box = round(SIDE * SCALE)
    fits: Grey = ring(box - 4, box) - ring(box + 4, box + 12)
    return fits


def _darkness(patches: Grey) -> Grey:
    """From 0 to 255. Closing removes ink and keeps the edge of a shadow, leaving the bare paper."""
    count, span, _ = patches.shape
    smooth = cv2.GaussianBlur(patches.reshape(-1, span), (0, 0), 0.7)
    small, widest = span // _COARSE, int(_WIDEST_MARK * SCALE / _COARSE) | 1
    coarse = cv2.resize(smooth, (small, count * small), interpolation=cv2.INTER_AREA)
    # Without a border, a shadow that only clips the patch would be taken for ink.
    bordered = np.pad(coarse.reshape(count, small, small), [(0,), (widest,), (widest,)], "edge")
    stacked = bordered.reshape(-1, bordered.shape[2])
    closed = cv2.morphologyEx(stacked, cv2.MORPH_CLOSE, np.ones((widest, widest), np.uint8))
    rimmed = closed.reshape(bordered.shape)[:, widest - 1 : 1 - widest, widest:-widest]
    fine = cv2.resize(rimmed.reshape(-1, small), (span, count * (span + 2 * _COARSE)))
    paper = fine.reshape(count, -1, span)[:, _COARSE:-_COARSE].reshape(-1, span)
    darkness = 255 - cv2.divide(smooth, np.maximum(paper, 1), scale=255).reshape(patches.shape)
    # Closing finds the brightest grains of the paper, not its average.
    level = quantile(darkness[:, ::4, ::4].reshape(count, -1), 0.3)[:, None, None]
    above: Grey = np.maximum(darkness, level) - level
    return above


def quantile(values: Grey, share: float) -> Grey:
    """Along the last axis. NumPy's own takes many times as long on small arrays."""
    ordered: Grey = np.sort(values, kind="stable" if values.dtype == np.uint8 else None)
    return ordered[..., round(share * (values.shape[-1] - 1))]
