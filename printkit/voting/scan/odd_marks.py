"""Comparing a mark with the voter's others.

Nine crosses and a scribbled-out box, or the first stroke of a cross, must not pass as ten votes.
"""

from collections.abc import Sequence
from statistics import median

from printkit.voting.scan.findings import Doubt, Mark

_LEAST_SCRIBBLE = 0.8
"""Thin marks vary widely in proportion, but not by this much ink."""
_HEAVIER = 1.5
_HEAVIER_IF_HEAVIEST = 1.3
"""A box that was filled in cannot get much darker by being scribbled out."""
_WIDER_IF_HEAVIEST = 1.35
_FILLED = 8
_MORE_SPILL = 0.45
_LIGHTER = 0.45
_LIGHTER_IF_SMALLER = 0.9
_LIGHTER_IF_NARROW = 0.62
_NARROW = 0.45
_SMALLER = 0.36
_SHORT_STROKE = 1.15


def odd_one_out(mark: Mark, others: Sequence[Mark]) -> Doubt | None:
    if not others:
        return None
    ink, spill, length, breadth = map(median, zip(*(other[1:] for other in others), strict=True))
    stands_alone = mark.ink > 1.1 * max(other.ink for other in others) + _LEAST_SCRIBBLE
    if mark.ink > (_HEAVIER_IF_HEAVIEST if stands_alone else _HEAVIER) * ink + _LEAST_SCRIBBLE:
        return Doubt.HEAVY
    if (
        stands_alone
        and mark.length * mark.breadth > _WIDER_IF_HEAVIEST * length * breadth
        and ink > _FILLED
    ):
        return Doubt.HEAVY
    if mark.spill > spill + _MORE_SPILL * (ink + _LEAST_SCRIBBLE):
        return Doubt.HEAVY
    # A long, narrow mark among ticks is usually a tick whose short arm lies on the box's line.
    smaller = _SMALLER if mark.length < _SHORT_STROKE else _SMALLER / 2
    is_one_stroke = mark.breadth * mark.length < smaller * breadth * length
    if mark.ink < (_LIGHTER_IF_SMALLER if is_one_stroke else _LIGHTER) * ink:
        return Doubt.FAINT
    if mark.breadth < _NARROW * breadth and mark.ink < _LIGHTER_IF_NARROW * ink:
        return Doubt.FAINT
    return None
