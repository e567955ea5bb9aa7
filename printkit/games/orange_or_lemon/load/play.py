"""The whole game so far, read and replayed, with its problems kept for the caller to weigh."""

from dataclasses import dataclass, replace

from printkit.games.orange_or_lemon.load.log import read_log
from printkit.games.orange_or_lemon.load.setup import with_slips
from printkit.games.orange_or_lemon.rules import advice
from printkit.games.orange_or_lemon.rules.deal import Deal
from printkit.games.orange_or_lemon.rules.play import Play
from printkit.games.orange_or_lemon.rules.replay import replay
from printkit.games.orange_or_lemon.rules.setup import Setup
from printkit.games.orange_or_lemon.tables import LOG, VOTES
from printkit.language import counted
from printkit.matching import key
from printkit.problems import Place, Problem, Problems
from printkit.sheets.catalogue import Catalogue

_MEANWHILE = "Until it is mended, score will not run, and what follows from it may be wrong."


@dataclass(frozen=True)
class Replayed:
    setup: Setup
    """With the slips."""
    play: Play
    problems: list[Problem]
    settled: set[Place]
    """The Log's and Votes' rows from before today."""

    def lenient(self) -> list[Problem]:
        """For commands that publish nothing, which an error in today's rows need not stop."""
        return [
            replace(problem, severity="warning", message=f"{problem.message} {_MEANWHILE}")
            if problem.severity == "error" and _row_of(problem) not in self.settled
            else problem
            for problem in self.problems
        ]


def read_play(setup: Setup, deal: Deal, tables: Catalogue, problems: Problems) -> Replayed:
    found = problems.empty_copy()
    setup = with_slips(setup, tables, found)
    log = read_log(tables.table(LOG), found)
    play = replay(setup, log, deal.__getitem__, found)
    order = {row.place(): index for index, (_, row) in enumerate(log)}
    faulty = {_row_of(problem) for problem in found if problem.severity == "error"} & set(order)
    if len(faulty) > 1:
        message = "mend this line first. A refused line has no effect, which may upset later ones."
        found.note(min(faulty, key=order.__getitem__), message)
    for motion in () if found.error_count else advice.pending(setup, play):
        if slips := list(setup.slips.get(key(motion.code), {}).values()):
            waiting = f"{motion.code} has {counted(len(slips), 'row')} here but is not counted."
            found.warning(slips[0].source, f"{waiting} Add its vote line to the Log.")
    today = log[-1][0] if log else 1
    voted = {key(row["Motion"]) for day, row in log if day < today and row["Motion"]}
    settled = {row.place() for day, row in log if day < today}
    settled |= {row.place() for row in tables.table(VOTES) if key(row["Motion"]) in voted}
    return Replayed(setup, play, sorted(found, key=lambda p: order.get(_row_of(p), -1)), settled)


def _row_of(problem: Problem) -> Place:
    return problem.place._replace(column=0)
