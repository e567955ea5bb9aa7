"""Points and money as lines of a ledger. Every total and rank is a sum over them."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from printkit.language import Phrase
from printkit.problems import Place


class Posting(NamedTuple):
    holder: str
    unit: str
    amount: int
    round: int
    cause: Phrase
    place: Place
    option: str = ""
    """This is the code of the option whose count earned the amount."""
    voter: str = ""
    """This is the code of the one person who earned the amount."""

    @property
    def reason(self) -> str:
        return str(self.cause)


def totals(postings: Iterable[Posting], unit: str, holders: Iterable[str]) -> dict[str, int]:
    sums = dict.fromkeys(holders, 0)
    for posting in postings:
        if posting.unit == unit and posting.holder in sums:
            sums[posting.holder] += posting.amount
    return sums


def ranks(scores: Sequence[int]) -> list[int]:
    """Return each score's rank, which is 1 plus the number of higher scores."""
    ordered = sorted(scores)
    return [1 + len(scores) - bisect_right(ordered, score) for score in scores]
