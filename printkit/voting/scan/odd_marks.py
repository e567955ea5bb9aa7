"""Comparing a mark with the voter's others.

Nine crosses and a scribbled-out box, or the first stroke of a cross, must not pass as ten votes.
"""

from collections.abc import Sequence
from statistics import median

from printkit.voting.scan.findings import Doubt, InkMark

_LEAST_SCRIBBLE = 0.8
"""Thin marks vary widely in proportion, but not by this much ink."""
_HEAVIER = 1.5
_HEAVIER_IF_HEAVIEST = 1.3
"""A box that was filled in cannot get much darker by being scribbled out."""
_WIDER_IF_HEAVIEST = 1.35
_FILLED = 8
_SOLID = 5.5
"""A filled box has this much ink for its spread. A thick cross has less."""
_MORE_SPILL = 0.45
_LIGHTER = 0.45
_LIGHTER_IF_SMALLER = 0.9
_LIGHTER_IF_NARROW = 0.62
_NARROW = 0.45
_SMALLER = 0.36
_SHORT_STROKE = 1.15
_ONE_STROKE = 0.6
_LEANING = 0.35
_OTHER_WAY = 0.6
_NARROW_IF_OTHER_WAY = 0.8


def outliers(marks: Sequence[InkMark], peers: Sequence[InkMark]) -> dict[str, Doubt]:
    found = {mark.code: outlier_doubt(mark, [o for o in peers if o is not mark]) for mark in marks}
    return {code: doubt for code, doubt in found.items() if doubt}


def outlier_doubt(mark: InkMark, others: Sequence[InkMark]) -> Doubt | None:
    if not others:
        return None
    figures = zip(*(other[1:] for other in others), strict=True)
    ink, spill, length, breadth, slant = map(median, figures)
    is_filled = ink > _SOLID * length * breadth
    stands_alone = is_filled and mark.ink > 1.1 * max(o.ink for o in others) + _LEAST_SCRIBBLE
    if mark.ink > (_HEAVIER_IF_HEAVIEST if stands_alone else _HEAVIER) * ink + _LEAST_SCRIBBLE:
        return Doubt.HEAVY
    is_wider = mark.length * mark.breadth > _WIDER_IF_HEAVIEST * length * breadth
    if stands_alone and is_wider and ink > _FILLED:
        return Doubt.HEAVY
    if mark.spill > spill + _MORE_SPILL * (ink + _LEAST_SCRIBBLE):
        return Doubt.HEAVY
    if mark.ink < _LIGHTER * ink:
        return Doubt.FAINT
    if abs(slant) > _LEANING:
        # The start of a tick can be nearly as large as a whole one, but it leans the other way.
        if abs(mark.slant - slant) > _OTHER_WAY:
            if mark.ink < ink and mark.breadth < _NARROW_IF_OTHER_WAY * breadth:
                return Doubt.FAINT
        elif mark.length >= _SHORT_STROKE:
            return None  # A tick whose short arm lies on the box's line.
    smaller = _SMALLER if mark.length < _SHORT_STROKE else _SMALLER / 2
    is_smaller = mark.breadth * mark.length < smaller * breadth * length
    if is_smaller and mark.breadth < _ONE_STROKE * breadth and mark.ink < _LIGHTER_IF_SMALLER * ink:
        return Doubt.FAINT
    if mark.breadth < _NARROW * breadth and mark.ink < _LIGHTER_IF_NARROW * ink:
        return Doubt.FAINT
    return None
