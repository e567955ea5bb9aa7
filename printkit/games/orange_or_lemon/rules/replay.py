"""Playing the Log from top to bottom."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from printkit.action_log import Cells, LogLine
from printkit.games.orange_or_lemon.rules.actions import ACTIONS
from printkit.games.orange_or_lemon.rules.deal import PlayingCard
from printkit.games.orange_or_lemon.rules.play import Play
from printkit.games.orange_or_lemon.rules.setup import Setup
from printkit.games.orange_or_lemon.rules.state import State, Today
from printkit.matching import key
from printkit.problems import Problems


def replay(
    setup: Setup, rows: Iterable[Cells], turn_over: Callable[[str], PlayingCard], problems: Problems
) -> Play:
    found = Problems()
    lines = list(_dated_lines(rows, found))
    absent: dict[int, set[str]] = defaultdict(set)
    for day, line in lines:
        if line.action == "absent" and (player := setup.players.get(key(line["Player"]))):
            absent[day].add(player.name)
    state = State(setup, turn_over, found, Today(1, absent[1]), dict(setup.board))
    for day, line in lines:
        if day != state.today.day:
            state.today = Today(day, absent[day])
        ACTIONS.apply(line, state, found)
    _report(found, problems)
    return state.frozen()


def _dated_lines(rows: Iterable[Cells], problems: Problems) -> Iterator[tuple[int, LogLine]]:
    previous = 1
    for row in rows:
        if not row["Day"]:
            problems.error(row.place("Day"), "every line needs a Day. Fill it in.")
        day = row.integer("Day", problems, least=1) or previous
        if day < previous:
            message = f"this line is on day {day}, but the one above is on day {previous}."
            problems.error(row.place("Day"), f"{message} Days never go back: mend one of them.")
        previous = day
        for line in ACTIONS.parse([row], problems):
            yield day, line


def _report(found: Problems, problems: Problems) -> None:
    in_order = sorted(found, key=lambda problem: problem.place.row)
    errors = [problem.place for problem in in_order if problem.severity == "error"]
    if len({label.row for label in errors}) > 1:
        message = "mend this line first. A refused line has no effect, which may upset later ones."
        problems.note(errors[0]._replace(column=0), message)
    problems.extend(in_order)
