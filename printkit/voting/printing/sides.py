"""How much paper each style of ballot takes."""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from printkit.language import counted, listed
from printkit.papers.layouts.form_grid import MOST_CHOICES
from printkit.papers.layouts.form_list import CHOICES_A_PAGE
from printkit.papers.layouts.form_slip import PER_SHEET
from printkit.papers.piles import Pile, pile_of
from printkit.papers.settings import BALLOT_STYLES

_FEWEST_SPARES = 3
_VOTERS_PER_SPARE = 20
_SLIPS_A_SHEET = math.prod(PER_SHEET)
_USUAL_OPTIONS_A_PAGE = 35


class ListSize(NamedTuple):
    voters: int
    tables: int
    options: int
    ballot_pages: int
    spare_pages: int
    """`ballot_pages` and `spare_pages` are counted in the full style."""
    list_pages: int

    @classmethod
    def estimated(cls, voters: int, tables: int, options: int) -> "ListSize":
        """Estimate the size before the options are written, at about two lines each."""
        full, wording = (math.ceil(options / n) for n in (_USUAL_OPTIONS_A_PAGE, CHOICES_A_PAGE))
        return cls(voters, tables, options, full, full, wording)


def spares_for(voters: int, style: str) -> int:
    count = max(_FEWEST_SPARES, voters // _VOTERS_PER_SPARE)
    return count + (-count % _SLIPS_A_SHEET if style == "write-in" else 0)


def piles_by_style(sizes: Iterable[ListSize], sides: int) -> dict[str, Pile]:
    """Return the paper that each style needs, leaving out a style that cannot hold some list."""
    files: dict[str, list[Pile]] = {style: [] for style in BALLOT_STYLES}
    for size in sizes:
        if size.options > MOST_CHOICES:
            files.pop("compact", None)
        for style, piles in files.items():
            spares = spares_for(size.voters, style)
            for count, pages in ((size.voters, size.ballot_pages), (spares, size.spare_pages)):
                if style == "write-in":
                    piles.append(pile_of([math.ceil(count / _SLIPS_A_SHEET)], 1))
                else:
                    piles.append(pile_of([pages if style == "full" else 1] * count, sides))
            if style != "full":
                piles.append(pile_of([size.list_pages] * size.tables, sides))
    return {
        style: Pile(*map(sum, zip(Pile(0, 0), *piles, strict=True)))
        for style, piles in files.items()
    }


def comparison(piles: Mapping[str, Pile], style: str) -> list[str]:
    made = piles[style]
    extras = "spares" if style == "full" else "lists and spares"
    sheets = f" on {counted(made.sheets, 'sheet')}" if made.sheets != made.sides else ""
    blanks = f" With sides = 1 it is {made.sides - made.blanks:,}." if made.blanks else ""
    others = (
        f'"{other}" would take {pile.sides:,}' for other, pile in piles.items() if other != style
    )
    return [
        f"In the {style} style that is {counted(made.sides, 'side')}{sheets}, {extras} included."
        + blanks,
        f"Under [print], ballots = {listed(others)}.",
    ]
