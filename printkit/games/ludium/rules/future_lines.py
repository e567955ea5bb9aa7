"""Slips that can be seen in Log lines whose round has not come."""

from collections.abc import Collection, Iterable, Iterator

from printkit.action_log import LogLine
from printkit.games.ludium.rules.actions import ENDING_PARTS
from printkit.games.ludium.rules.setup import KOITHUO, Setup
from printkit.language import listed
from printkit.matching import key
from printkit.problems import Problems


def warn_of_unknown_names(
    setup: Setup, lines: Iterable[LogLine], codes: Collection[str], problems: Problems
) -> None:
    """Only warnings, so that a line for tomorrow does not hold up today's results."""
    for line in lines:
        for column, fault in _faults(setup, line, codes):
            message = f"{fault} This will be an error when its round comes."
            problems.warning(line.place(column), message)


def _faults(setup: Setup, line: LogLine, codes: Collection[str]) -> Iterator[tuple[str, str]]:
    for column in ("District", *["With"] * (line.action in ("debate", "crowns"))):
        is_koithuo = line.action == "tiebreak" and key(line[column]) == key(KOITHUO)
        if line[column] and not is_koithuo and not setup.district(line[column]):
            yield column, setup.why_no_district(line[column])
    for column in ("Statement", *["With"] * (line.action == "merge")):
        if line[column] and key(line[column]) not in codes:
            yield column, f"there is no statement {line[column]}."
    if line.action == "advisor" and not setup.directory.find(line["With"]):
        yield "With", setup.directory.why_not(line["With"])
    if line.action == "reveal" and key(line["With"]) not in ("", *ENDING_PARTS):
        yield "With", f"With must be {listed(ENDING_PARTS, 'or')}, or blank."
