"""The [schedule] section: when each part of the day starts, and how long it takes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from printkit.games.ludium.settings import Rules
from printkit.options import ValueType, option, whole

_MINUTES = whole(0, 24 * 60)


@partial(ValueType, "text")
def _clock(value: Any) -> str:
    """TOML has times of its own, so the quotes may be left off 09:30:00."""
    match = re.fullmatch(r"([01]?\d|2[0-3])[:.h]([0-5]\d)(?::00)?", str(value).strip())
    if value != "" and not match:
        raise ValueError('a time on the 24-hour clock, in quotes, such as "09:30".')
    return f"{int(match[1]):02}:{match[2]}" if match else ""


@partial(ValueType, "texts")
def _clocks(value: Any) -> tuple[str, ...]:
    return tuple(str(_clock.parse(one)) for one in (value if isinstance(value, list) else [value]))


class Part(NamedTuple):
    name: str
    """`check-in`, `welcome`, `writing`, `round` or `ending`."""
    start: str
    minutes: int
    round: int = 0
    is_too_early: bool = False
    """Whether it is set for before the part ahead of it is over."""


@dataclass(frozen=True)
class Schedule:
    start: str = option("", 'When check-in opens, such as "09:30". Blank prints no times.', _clock)
    check_in: int = option(30, "Minutes for check-in.", _MINUTES)
    welcome: int = option(15, "Minutes for the welcome.", _MINUTES)
    writing: int = option(60, "Minutes for writing the statements.", whole(1, 24 * 60))
    voting: int = option(60, "Minutes for each round's vote.", whole(1, 24 * 60))
    after_a_vote: int = option(
        30, "Minutes after each vote, for the count and what follows it.", _MINUTES
    )
    ending: int = option(30, "Minutes for the ending.", _MINUTES)
    day_two: str = option("", "When Day Two starts. Blank runs straight on from Day One.", _clock)
    round_starts: tuple[str, ...] = option(
        [],
        'Fixed starts for the rounds, such as ["11:00", "", "15:30"]. Blank follows on.',
        _clocks,
    )
    ending_start: str = option("", "A fixed start for the ending.", _clock)

    def parts(self, rules: Rules) -> Iterator[Part]:
        """Each starts when the one before is over, unless it has a start of its own."""
        if not self.start:
            return
        fixed = dict(enumerate(self.round_starts, 1))
        wanted = [
            Part("check-in", self.start, self.check_in),
            Part("welcome", "", self.welcome),
            Part("writing", "", self.writing),
            *(Part("round", fixed.get(n, ""), self.voting, n) for n in range(1, rules.end)),
            Part("ending", self.ending_start, self.ending),
        ]
        now = free = 0
        for part in wanted:
            if self.day_two and rules.regional_rounds and part.round == rules.regional_rounds + 1:
                now, free = _in_minutes(self.day_two), 0
            start = _in_minutes(part.start) if part.start else now
            clock = f"{start // 60 % 24:02}:{start % 60:02}"
            yield part._replace(start=clock, is_too_early=start < free)
            free = start + part.minutes
            now = free + (self.after_a_vote if part.round else 0)


def _in_minutes(clock: str) -> int:
    return int(clock[:2]) * 60 + int(clock[3:])
