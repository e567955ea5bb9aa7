"""When a form was answered. Only the order of answers matters."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import product

from printkit.matching import normalise
from printkit.sheets.cells import DAY_ZERO
from printkit.sheets.grid import DateTimeCell
from printkit.voting.ballot import Ballot

_BEFORE_NOON = r"a\.? ?m\.?|vorm\.?|午前|上午|오전|ص|π\.μ\.|sa|öö|fm|de\.|dop\.|ap\."
_AFTER_NOON = r"p\.? ?m\.?|nachm\.?|午後|下午|오후|م|μ\.μ\.|ch|ös|em|du\.|odp\.|ip\."
_HALF = rf"\s*(?:{_BEFORE_NOON}|({_AFTER_NOON}))?\s*"
# An unknown word may mean afternoon, so a time that has one is not read.
_TIMESTAMP = re.compile(
    r"(\d{1,4})[-/.年] ?(\d\d?)[-/.月] ?(\d{1,4})[.日]?,?(?:t| à| um| kl\.?| klo| г\.,?)?"
    rf"{_HALF}(?<!\d)(\d\d?)[:.h](\d\d)(?:[:.](\d\d)(?:[.,]\d+)?)?{_HALF}"
    r"(?:z|uhr|[a-z]{1,4}[tzc])?(?:[-+−][\d:]+)?"
)
_CLOCKS = ("%H:%M:%S", "%H:%M", "%I:%M:%S %p", "%I:%M %p")


class _AmbiguousDate(datetime):
    """This date was read month first from text such as 3/4/2026, but may be the 3rd of April."""


def answered_at(text: str) -> datetime | None:
    if isinstance(text, DateTimeCell):
        return text.when
    match = _TIMESTAMP.fullmatch(words := normalise(text))
    if not match:
        return _in_words_or_days(words)
    numbers = (int(text or 0) for text in match.group(1, 2, 3, 5, 6, 7))
    first, second, third, hour, minute, seconds = numbers
    if match[4] or match[8]:
        hour = hour % 12 + 12
    elif hour == 12 and re.search(rf"(?<![a-z])(?:{_BEFORE_NOON})(?![a-z])", words):
        hour = 0
    year = third + 2000 if third < 100 else third
    try:
        if len(match[1]) == 4:
            return datetime(first, second, third, hour, minute, seconds)
        if first > 12:
            return datetime(year, second, first, hour, minute, seconds)
        kind = datetime if second > 12 else _AmbiguousDate
        return kind(year, first, second, hour, minute, seconds)
    except ValueError:
        return None


def _in_words_or_days(words: str) -> datetime | None:
    if re.fullmatch(r"[4-6]\d{4}[.,]\d+", words):  # A date cell that has lost its format.
        return DAY_ZERO + timedelta(seconds=round(float(words.replace(",", ".")) * 86400))
    for date, clock in product(("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"), _CLOCKS):
        with suppress(ValueError):
            return datetime.strptime(re.sub("[-,]", " ", words), f"{date} {clock}")
    return None


def resolve_dates(sheets: Sequence[Sequence[Ballot]]) -> list[Ballot]:
    """Join one poll's sheets, reading a date such as 3/4 so that the answers lie close together.

    The two readings lie at least four weeks apart, and a poll is over within days.
    """
    timed = [[ballot.answered for ballot in sheet if ballot.answered] for sheet in sheets]
    settled = [time for times in timed for time in times if type(time) is datetime]
    ballots: list[Ballot] = []
    for sheet, times in zip(sheets, timed, strict=True):
        if unsure := [time for time in times if isinstance(time, _AmbiguousDate)]:
            month_first, day_first = ([_read(t, swap) for t in unsure] for swap in (False, True))
            by_day, by_month = settled + day_first, settled + month_first
            swapped = max(by_day) - min(by_day) < max(by_month) - min(by_month)
            settled = by_day if swapped else by_month
            sheet = [
                e._replace(answered=_read(e.answered, swapped))
                if isinstance(e.answered, _AmbiguousDate)
                else e
                for e in sheet
            ]
        ballots += sheet
    return ballots


def _read(when: datetime, day_first: bool) -> datetime:
    month, day = (when.day, when.month) if day_first else (when.month, when.day)
    return datetime(when.year, month, day, when.hour, when.minute, when.second)
