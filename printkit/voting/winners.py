"""Who wins, given their votes or points. No tie is broken but by the Chair's word."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple


class Winners(NamedTuple):
    codes: Sequence[str] = ()
    """Those that have won, whatever becomes of a tie."""
    tied: Sequence[str] = ()
    """A tie that waits for the Chair."""
    favoured: Sequence[str] = ()
    """Those of the Chair's words that broke a tie."""
    passed_over: Sequence[str] = ()
    """Their turn came, and their cost no longer fitted."""


def most_votes(
    votes: Mapping[str, int],
    seats: int,
    favoured: Sequence[str] = (),
    costs: Mapping[str, int] = {},
    budget: int = 0,
) -> Winners:
    """In order of votes, while there are seats, passing over what the budget cannot bear.

    Among equals that cannot all win, the `favoured` go first. An option with no vote never wins.
    """
    won: list[str] = []
    used: list[str] = []
    passed: list[str] = []
    for equals in _levels({code: number for code, number in votes.items() if number}):
        while equals and len(won) < seats:
            passed += [code for code in equals if costs.get(code, 0) > budget]
            equals = [code for code in equals if costs.get(code, 0) <= budget]
            taken = equals
            if len(won) + len(equals) > seats or sum(costs.get(c, 0) for c in equals) > budget:
                taken = [code for code in favoured if code in equals][:1]
                if not taken:
                    return Winners(won, equals, used, passed)
                used += taken
            won += taken
            budget -= sum(costs.get(code, 0) for code in taken)
            equals = [code for code in equals if code not in taken]
    return Winners(won, (), used, passed)


def placings(points: Mapping[str, int], favoured: Sequence[str] = ()) -> list[Sequence[str]]:
    """For each place from the first, who has it: one holder, or all who are tied for it."""
    places: list[Sequence[str]] = []
    for equals in _levels(points):
        named = [holder for holder in dict.fromkeys(favoured) if holder in equals]
        rest = [holder for holder in equals if holder not in named]
        places += [*([holder] for holder in named), *[rest] * len(rest)]
    return places


def _levels(figures: Mapping[str, int]) -> list[list[str]]:
    ordered = sorted(figures, key=lambda name: -figures[name])
    return [list(equals) for _, equals in groupby(ordered, figures.__getitem__)]
