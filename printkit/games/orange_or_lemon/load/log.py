"""Reading the Log, and the files in log/ that add to it, into one order."""

from printkit.games.orange_or_lemon.rules.actions import EARNINGS
from printkit.games.orange_or_lemon.rules.setup import seen_from
from printkit.matching import heading_key, key
from printkit.problems import Place, Problems
from printkit.sheets.table import Row, Table

_COUNT_EACH_TIME = (*EARNINGS, "speech", "award", "fail", "look")


def read_log(table: Table, problems: Problems) -> list[tuple[int, Row]]:
    """Each row with its day. Within a day they stay in the table's order, a file at a time."""
    dated = []
    latest: dict[Place, int] = {}
    for row in table:
        sheet = row.place()._replace(row=0)
        previous = latest.get(sheet, 1)
        if not row["Day"]:
            problems.error(row.place("Day"), "every line needs a Day. Fill it in.")
        day = latest[sheet] = row.integer("Day", problems, least=1) or previous
        if day < previous:
            message = f"this line is on day {day}, but the one above is on day {previous}."
            problems.error(row.place("Day"), f"{message} Days never go back: mend one of them.")
        dated.append((day, row))
    _warn_of_doubles(table, problems)
    return sorted(dated, key=lambda line: line[0])


def _warn_of_doubles(table: Table, problems: Problems) -> None:
    """A faction may well raise two mobs in a day, so bare lines that stand apart are let be."""
    latest: dict[tuple[str, ...], tuple[int, Row]] = {}
    for index, row in enumerate(table):
        if heading_key(row["Action"]) not in _COUNT_EACH_TIME:
            continue
        cells = tuple(key(row[column.name]) for column in table.spec.columns)
        at, twin = latest.get(cells, (index, None))
        if twin and (at == index - 1 or row["Text"] or twin.header.place != row.header.place):
            where = seen_from(row.place(), twin.place())
            remedy = "Delete one if it was entered twice, or say in Text how they differ."
            found = f"this line is the same as {where}, and both count."
            problems.warning(row.place(), f"{found} {remedy}")
        latest[cells] = index, row
