"""The whole game so far, read and replayed, with its problems kept for the caller to weigh."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from printkit.games.orange_or_lemon.load.log import read_log
from printkit.games.orange_or_lemon.load.setup import ask_about_shared_lanes, with_slips
from printkit.games.orange_or_lemon.rules import advice
from printkit.games.orange_or_lemon.rules.actions import ACTIONS
from printkit.games.orange_or_lemon.rules.deal import Deal
from printkit.games.orange_or_lemon.rules.motions import UNCOUNTED_SLIPS
from printkit.games.orange_or_lemon.rules.play import BoardPlay
from printkit.games.orange_or_lemon.rules.replay import replay
from printkit.games.orange_or_lemon.rules.setup import BoardSetup
from printkit.games.orange_or_lemon.tables import LOG, VOTES
from printkit.language import counted
from printkit.matching import normalise
from printkit.problems import JOURNAL, Answer, Message, Place, Problem, Problems, Remedy
from printkit.sheets.catalogue import Catalogue
from printkit.sheets.table import Row

_LEFT_OUT = "left out"
_HOLDS_RESULTS = Remedy(
    "Until it is mended, score will not run.", "Until it is mended, nothing can be published."
)
_AFFECT_SLIPS = ("absent", "holds", "vote")
"""These actions decide who gets a voting slip for which motion, and what it says."""


@dataclass(frozen=True)
class Replayed:
    setup: BoardSetup
    """Unlike the kit's setup, this includes the voting slips."""
    deal: Deal
    play: BoardPlay
    problems: list[Problem]
    log: Sequence[tuple[int, Row]]
    votes: Sequence[Row]

    def problems_for_slips(self) -> Iterator[Problem]:
        """Yield the problems, with errors that cannot affect voting slips made warnings."""
        harmless = {row.place() for row in self.votes}
        for _, row in self.log:
            action = ACTIONS.get(row["Action"])
            if action and action.name not in _AFFECT_SLIPS:
                harmless.add(row.place())
        days = {row.place("Day") for _, row in self.log}
        for problem in self.problems:
            if problem.answers:
                continue
            is_harmless = _row_of(problem) in harmless and problem.place not in days
            yield _as_warning(problem, "The slips do not depend on it.") if is_harmless else problem

    def valid_part(self, problems: Problems) -> BoardPlay:
        """Return the play up to today's first wrong or doubtful line, for `explain`."""
        today = self.log[-1][0] if self.log else 1
        order = {row.place(): index for index, (_, row) in enumerate(self.log)}
        put = {normalise(row["Motion"]): order[row.place()] for _, row in reversed(self.log)}
        put.pop("", None)
        for row in self.votes:  # A voting slip matters from the line that puts its motion.
            order[row.place()] = put.get(normalise(row["Motion"]), len(self.log))
        first = sum(day < today for day, _ in self.log)
        cut = len(self.log)
        for problem in self.problems:
            at = order.get(_row_of(problem), -1)
            if problem.severity == "error" and at >= first:
                cut = min(cut, at)
                problem = _as_warning(problem, _HOLDS_RESULTS)
            problems.add(problem)
        if cut == len(self.log):
            return self.play
        message = "nothing from this line on is counted here."
        problems.note(self.log[cut][1].place(), message, _LEFT_OUT)
        quiet = problems.empty_copy()
        return replay(self.setup, self.log[:cut], self.deal.__getitem__, quiet, today)


def read_play(setup: BoardSetup, deal: Deal, tables: Catalogue, problems: Problems) -> Replayed:
    found = problems.empty_copy()
    ask_about_shared_lanes(setup, found)
    setup = with_slips(setup, tables, found)
    log = read_log(tables.table(LOG), setup.players, found)
    play = replay(setup, log, deal.__getitem__, found)
    order = {row.place(): index for index, (_, row) in enumerate(log)}
    faulty = {_row_of(p) for p in found if p.severity == "error" and not p.answers} & set(order)
    if len(faulty) > 1:
        message = "mend this line first. A refused line has no effect, which may upset later ones."
        found.note(min(faulty, key=order.__getitem__), message, "cause of an error")
    if not found.error_count:
        _ask_about_uncounted_slips(setup, play, found)
    in_order = sorted(found, key=lambda problem: order.get(_row_of(problem), -1))
    return Replayed(setup, deal, play, in_order, log, tables.table(VOTES).rows)


def _ask_about_uncounted_slips(setup: BoardSetup, play: BoardPlay, problems: Problems) -> None:
    """Ask about typed slips with no vote line. The desk's own are left over only by an undo."""
    for motion in advice.pending(setup, play):
        slips = setup.slips.get(normalise(motion.code), {}).values()
        if typed := [slip for slip in slips if slip.source.file != JOURNAL]:
            problems.ask(
                typed[0].source,
                f"{motion.code} has {counted(len(typed), 'row')} here but is not counted, as the"
                " Log has no vote line for it. If it has been put, add that line.",
                UNCOUNTED_SLIPS,
                Answer("later", "It has not been put yet", "clear its figures until it is."),
                about=[motion.code, *sorted(slip[:3] for slip in typed)],
            )


def _as_warning(problem: Problem, remark: str | Remedy) -> Problem:
    if problem.severity != "error":
        return problem
    return Problem("warning", problem.place, Message(problem.message, " ", remark), _LEFT_OUT)


def _row_of(problem: Problem) -> Place:
    return problem.place._replace(column=0)
