"""How much paper a file takes, printed on one side or on two."""

from collections.abc import Sequence
from typing import NamedTuple

from printkit.papers.paper import Rendered
from printkit.papers.settings import PrintSettings
from printkit.pdf.pen import Pen


class Pile(NamedTuple):
    sides: int
    """This is the number of pages in the file."""
    sheets: int
    blanks: int = 0


def pile_of(packs: Sequence[int], sides: int) -> Pile:
    """Count the paper for `packs`, the page counts of parts that each start on a fresh sheet."""
    blanks = sum(pages % sides for pages in packs) if len(packs) > 1 else 0
    return Pile(sum(packs) + blanks, sum(-(-pages // sides) for pages in packs), blanks)


def rendered_packs(pen: Pen, settings: PrintSettings, packs: Sequence[int]) -> Rendered:
    return Rendered(
        pen.finish(),
        pages=pen.pages,
        sides="One" if settings.sides == 1 else "Two",
        sheets=pile_of(packs, settings.sides).sheets,
        otherwise={f"sides = {sides}": pile_of(packs, sides).sheets for sides in (1, 2)},
    )
