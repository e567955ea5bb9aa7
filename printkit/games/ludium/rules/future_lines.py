"""Slips that can be seen in Log lines whose round has not come."""

from collections.abc import Collection, Iterable, Iterator

from printkit.action_log import BOUND_TO_FAIL, LogLine
from printkit.games.ludium.rules.setup import KOITHUO, Setup
from printkit.language import listed
from printkit.matching import normalise
from printkit.problems import Problems


def warn_of_unknown_names(
    setup: Setup, lines: Iterable[LogLine], codes: Collection[str], problems: Problems
) -> None:
    """These are only warnings, so that a line for tomorrow does not hold up today's results."""
    for line in lines:
        for column, fault in _faults(setup, line, codes):
            message = f"{fault} This will be an error when its round comes."
            problems.warning(line.place(column), message, BOUND_TO_FAIL)


def _faults(setup: Setup, line: LogLine, codes: Collection[str]) -> Iterator[tuple[str, str]]:
    for column, field in line.fields.items():
        if not (typed := line[column]):
            continue
        is_koithuo = field.kind == "contender" and normalise(typed) == normalise(KOITHUO)
        if field.kind in ("district", "contender") and not is_koithuo:
            if not setup.district(typed):
                yield column, setup.why_no_district(typed)
        elif field.kind.endswith("statement") and normalise(typed) not in codes:
            yield column, f"there is no statement {typed}."
        elif field.kind == "delegate" and not setup.directory.find(typed):
            yield column, setup.directory.why_not(typed)
        elif field.choices and normalise(typed) not in field.choices:
            yield column, f"{column} must be {listed(field.choices, 'or')}, or blank."
