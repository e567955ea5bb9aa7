"""Instant runoff: the last option goes out until one has more than half of the ballots in play."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import repeat
from typing import Literal, NamedTuple

from printkit.voting.winners import Winners

Ranking = Sequence[str]
Why = Literal["last", "together", "either", "chair"]
"""It was last; those tied had too few between them to pass the next; the winner is the same
whichever of them goes; the Chair said so."""

_MOST_BALLOTS_RECOUNTED = 3_000_000
"""In trying each way out of the ties. Past it, a tie is taken to matter."""


class Stage(NamedTuple):
    """One count."""

    votes: Mapping[str, int]
    """Of the options that are still in."""
    out: Sequence[str] = ()
    """Those that go out after it."""
    why: Why = "last"
    level: Sequence[str] = ()
    """Those that were last together."""

    @property
    def in_play(self) -> int:
        return sum(self.votes.values())

    @property
    def needed(self) -> int:
        return self.in_play // 2 + 1


def instant_runoff(
    options: Sequence[str], rankings: Sequence[Ranking], favoured: Sequence[str] = ()
) -> tuple[list[Stage], Winners]:
    """Each of the Chair's words in `favoured` keeps that option in through one tie that matters."""
    piles: dict[str, list[Ranking]] = {code: [] for code in options}
    stages: list[Stage] = []
    words, used = list(favoured), list[str]()
    moving = rankings
    while True:
        for ranking in moving:
            for code in ranking:
                if code in piles:
                    piles[code].append(ranking)
                    break
        votes = {code: len(pile) for code, pile in piles.items()}
        if (winner := _majority(votes)) or not any(votes.values()):
            return [*stages, Stage(votes)], Winners([winner] if winner else [], (), used)
        fewest = min(votes.values())
        out = level = [code for code in votes if votes[code] == fewest]
        why: Why = "last" if len(level) == 1 else "together"
        if why == "together" and not set(level) <= _hopeless(votes):
            why = "either"
            while len(out) > 1 and not _is_harmless(piles, out):
                word = next((code for code in words if code in out), None)
                if word is None:
                    return [*stages, Stage(votes, level=out)], Winners((), out, used)
                words.remove(word)
                used.append(word)
                why, out = "chair", [code for code in out if code != word]
            out = out[-1:]
        stages.append(Stage(votes, out, why, level))
        moving = [ranking for code in out for ranking in piles.pop(code)]


def _majority(votes: Mapping[str, int]) -> str:
    in_play = sum(votes.values())
    return next((code for code, number in votes.items() if 2 * number > in_play), "")


def _hopeless(votes: Mapping[str, int]) -> set[str]:
    """The most options from the bottom that, all together, have fewer votes than the next."""
    ordered = sorted(votes, key=votes.__getitem__)
    below, cut = 0, 0
    for at, code in enumerate(ordered):
        cut = at if below < votes[code] else cut
        below += votes[code]
    return set(ordered[:cut])


def _is_harmless(piles: Mapping[str, Sequence[Ranking]], tied: Sequence[str]) -> bool:
    """Whether the winner is the same, counting on from every way out of this tie and later ones."""
    waiting = [frozenset(piles) - {code} for code in tied]
    seen, winners, recounted = set(waiting), set[str](), 0
    while waiting and len(winners) < 2:
        left = waiting.pop()
        moving = [ranking for code in piles.keys() - left for ranking in piles[code]]
        recounted += len(moving) + 10 * len(piles)
        if recounted > _MOST_BALLOTS_RECOUNTED:
            return False
        gains = Counter(map(next, map(filter, repeat(left.__contains__), moving), repeat("")))
        votes = {code: len(piles[code]) + gains[code] for code in piles if code in left}
        if (winner := _majority(votes)) or not any(votes.values()):
            winners.add(winner)
            continue
        fewest, hopeless = min(votes.values()), _hopeless(votes)
        ways = [hopeless] if hopeless else [{code} for code in votes if votes[code] == fewest]
        fresh = [left - way for way in ways if left - way not in seen]
        seen.update(fresh)
        waiting += fresh
    return len(winners) == 1
