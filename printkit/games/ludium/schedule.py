"""The [schedule] section: how long each part of the game takes, and any fixed times."""

import re
from dataclasses import dataclass
from functools import partial

from printkit.options import ValueType, option, whole
from printkit.problems import Message, Remedy

_MINUTES = whole(0, 24 * 60)
_SOME_MINUTES = whole(1, 24 * 60)
_DEBATE_TURNS = 4


def parse_clock(value: object) -> str:
    """Return a time as HH:MM. TOML has times of its own, so 09:30:00 needs no quotes."""
    match = re.fullmatch(r"([01]?\d|2[0-3])[:.h]([0-5]\d)(?::00)?", str(value).strip())
    if value != "" and not match:
        example = Remedy(', in quotes, such as "09:30".', ", such as 09:30.")
        raise ValueError(Message("a time on the 24-hour clock", example))
    return f"{int(match[1]):02}:{match[2]}" if match else ""


_CLOCK = ValueType("text", parse_clock)


@partial(ValueType, "texts")
def _clocks(value: object) -> tuple[str, ...]:
    return tuple(map(parse_clock, value if isinstance(value, list | tuple) else [value]))


@dataclass(frozen=True)
class Schedule:
    start: str = option("", 'When check-in opens, such as "09:30". Blank prints no times.', _CLOCK)
    check_in: int = option(30, "Minutes for check-in.", _MINUTES)
    welcome: int = option(15, "Minutes for the welcome.", _MINUTES)
    writing: int = option(60, "Minutes for writing the statements.", _SOME_MINUTES)
    early: int = option(10, "Minutes to spare that make a statement form early.", _MINUTES)
    typing: int = option(
        0, "Minutes after the writing, to type the statements and print the ballots.", _MINUTES
    )
    voting: int = option(60, "Minutes for each round's vote.", _SOME_MINUTES)
    after_a_vote: int = option(30, "Minutes after each vote, for the count and results.", _MINUTES)
    stage: int = option(
        15, "Minutes between rounds for debates and press conferences.", _SOME_MINUTES
    )
    debate_turn: int = option(3, "Minutes for each of a debate's four turns.", _SOME_MINUTES)
    debate_notice: int = option(15, "Minutes that a summoned debater has to prepare.", _MINUTES)
    press_speech: int = option(5, "Minutes for a press conference's speech.", _SOME_MINUTES)
    press_questions: int = option(5, "Minutes for the questions after it.", _SOME_MINUTES)
    straw_polls: int = option(
        3, "How many straw polls there are, at most one after each regional round.", whole(1, 6)
    )
    straw_speech: int = option(2, "Minutes for each nominee in a straw poll.", _SOME_MINUTES)
    regional_roll_call: int = option(
        15, "Minutes for the regions' roll calls, which are held side by side.", _SOME_MINUTES
    )
    additions: int = option(10, "Minutes for writing the Speaker Additions.", _SOME_MINUTES)
    cabinets: int = option(10, "Minutes for naming the Cabinets.", _SOME_MINUTES)
    presentation: int = option(10, "Minutes for each Cabinet on the stage.", _SOME_MINUTES)
    speech: int = option(20, "Minutes for each Regional Nominee's speech.", _SOME_MINUTES)
    national_roll_call: int = option(20, "Minutes for the national roll call.", _SOME_MINUTES)
    ending: int = option(30, "Minutes for the ending.", _MINUTES)
    lunch: int = option(60, "Minutes for lunch, on a day that spans it. 0 is no lunch.", _MINUTES)
    lunch_at: str = option("12:30", "Lunch takes the gap that is nearest to this time.", _CLOCK)
    breaks: int = option(15, "Minutes for each break. 0 is no breaks.", _MINUTES)
    break_every: int = option(150, "Minutes of play after which a break is due.", _SOME_MINUTES)
    longest_day: int = option(
        600, "Minutes in a day. A game that needs more takes two days.", _SOME_MINUTES
    )
    day_two: str = option(
        "", "When Day Two starts, for a game of two days. Blank is the same as start.", _CLOCK
    )
    round_starts: tuple[str, ...] = option(
        [],
        'Fixed starts for the rounds, such as ["11:00", "", "15:30"]. Blank follows on.',
        _clocks,
    )
    ending_start: str = option("", "A fixed start for the ending.", _CLOCK)

    @property
    def debate(self) -> int:
        """The minutes that a whole debate takes."""
        return _DEBATE_TURNS * self.debate_turn
