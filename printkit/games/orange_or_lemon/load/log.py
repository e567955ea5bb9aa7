"""Reading the Log, and the files in log/ that add to it, into one order."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from printkit.event.remarks import with_remarks_settled
from printkit.event.repeats import LIKE_LINES, ONCE, without_repeats
from printkit.games.orange_or_lemon.rules.actions import EARNINGS
from printkit.games.orange_or_lemon.rules.board import parse_side
from printkit.games.orange_or_lemon.rules.setup import Player
from printkit.matching import normalise, normalise_heading
from printkit.problems import JOURNAL, Answer, Message, Place, Problems
from printkit.sheets.table import Row, Table, whole_number

_COUNT_EACH_TIME = (*EARNINGS, "speech", "award", "fail", "look")
_REPEATED_BY_OVERRIDE = ("move", "moveback", "vote")
"""The rules refuse a second of these, unless it has an Override."""
_BOTH = Answer("both", "Both are meant", "give each line a number of its own in a Slip column.")


def read_log(
    table: Table, players: Mapping[str, Player], problems: Problems
) -> list[tuple[int, Row]]:
    """Return each row with its day. Within a day, rows keep the table's order."""
    days: dict[Place, int] = {}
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
        days[row.place()] = day
    rows = without_repeats(with_remarks_settled(table, problems), problems, pays=lambda row: False)
    rows = sorted(_without_copies(rows, problems), key=lambda row: days[row.place()])
    return [(days[row.place()], row) for row in _without_repeated_lines(rows, players, problems)]


def _without_copies(rows: Sequence[Row], problems: Problems) -> Iterator[Row]:
    """Ask about a sheet that only repeats the start of another, as an older copy would."""
    sheets: dict[Place, list[Row]] = {}
    for row in rows:
        sheets.setdefault(row.place()._replace(row=0), []).append(row)
    typed = {
        sheet: list(map(_cells, own))
        for sheet, own in sheets.items()
        if sheet.file != JOURNAL and len(own) > 1
    }
    copies, longest_first = set(), sorted(typed, key=lambda sheet: -len(typed[sheet]))
    for at, sheet in enumerate(longest_first):
        lines = typed[sheet]
        if first := next((s for s in longest_first[:at] if typed[s][: len(lines)] == lines), None):
            text = Message(f"all {len(lines)} lines here are also in ", first, ". Is this a copy?")
            about = [sheet, first, lines]
            if problems.ask(sheet, text, LIKE_LINES, ONCE, _BOTH, about=about) == ONCE.name:
                copies.add(sheet)
    return (row for row in rows if row.place()._replace(row=0) not in copies)


def _without_repeated_lines(
    rows: Sequence[Row], players: Mapping[str, Player], problems: Problems
) -> list[Row]:
    """Ask about identical typed lines that follow each other.

    Other repeats are meant: a faction may raise two mobs in a day, or tap twice at the desk.
    """
    kept: list[Row] = []
    times: Counter[object] = Counter()
    for above, row in zip([None, *rows], rows, strict=False):
        if above and _are_alike(above, row, players):
            pair = frozenset((_cells(above), _cells(row)))
            times[pair] += 1
            if _is_repeat(above, row, times[pair], problems):
                kept[-1] = max(kept[-1], row, key=lambda one: sum(map(bool, _cells(one))))
                continue
        kept.append(row)
    return kept


def _is_repeat(above: Row, row: Row, times: int, problems: Problems) -> bool:
    # Meanwhile the reading that leaves more moves in hand stands, so that no later line fails.
    spends = normalise_heading(row["Action"]) in ("look", *_REPEATED_BY_OVERRIDE)
    answers = (ONCE, _BOTH) if spends else (_BOTH, ONCE)
    words = ", ".join(filter(None, (row[c] for c in ("Action", "Player", "Faction", "Card"))))
    message = Message(f"this line ({words}) is like ", above.place(), ". Was it entered twice?")
    about = [*sorted((_cells(above), _cells(row))), times]
    return problems.ask(row.place(), message, LIKE_LINES, *answers, about=about) == ONCE.name


def _are_alike(above: Row, row: Row, players: Mapping[str, Player]) -> bool:
    action = normalise_heading(row["Action"])
    is_overridden = action in _REPEATED_BY_OVERRIDE and row["Override"]
    counts_again = action in _COUNT_EACH_TIME or is_overridden
    if not counts_again or JOURNAL in (above.place().file, row.place().file):
        return False
    if any(a and b and a != b for a, b in zip(_cells(above), _cells(row), strict=True)):
        return False
    # A blank Faction is the Player's.
    named = (players.get(normalise(one["Player"])) for one in (above, row) if not one["Faction"])
    sides = {parse_side(one["Faction"]) for one in (above, row)} | {p.faction for p in named if p}
    return bool(above["Player"] and row["Player"]) or len(sides - {None}) < 2


def _cells(row: Row) -> tuple[str, ...]:
    def plain(column: str) -> str:
        number = whole_number(row[column])
        if number is not None:
            return str(number)
        return normalise_heading(row[column]) if column == "Action" else normalise(row[column])

    return tuple(plain(column.name) for column in row.header.spec.columns)
