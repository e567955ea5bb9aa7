"""What a new event will be like, as it is shown before the event is made."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple


class PlannedPart(NamedTuple):
    start: str
    """Empty when no start was given."""
    minutes: int
    title: str


class PlannedDay(NamedTuple):
    title: str
    """Such as `Day One: 09:00 to 17:00`."""
    parts: Sequence[PlannedPart]


class GamePlan(NamedTuple):
    figures: Sequence[tuple[int, str]]
    """Each number with what it counts."""
    summary: Sequence[str]
    """How the game is played, a sentence each."""
    left_out: Sequence[str]
    """What the whole game has and this one lacks, each with the reason."""
    days: Sequence[PlannedDay]

    def lines(self) -> Iterator[str]:
        """Word the plan for the terminal."""
        yield from self.summary
        yield from (f"Left out: {part}" for part in self.left_out)
        for day in self.days:
            yield day.title
            for part in day.parts:
                yield f"  {part.start or '-'} {part.title} ({part.minutes} min)"
