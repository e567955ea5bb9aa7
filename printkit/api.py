"""printkit for Python programs: one function a command.

Each takes an event folder and returns a `Plan` without writing anything. Bad input never raises:
it is in `plan.problems`. Pass the plan to `write` to save its files.
"""

import os
from collections.abc import Sequence
from pathlib import Path
from random import SystemRandom

from printkit.commands.explain import as_lines
from printkit.commands.opening import adopt, collecting, game_name, open_game
from printkit.event.plan import Plan, Progress
from printkit.games.base import Game, NewOptions, Outcome
from printkit.papers.paper import READERS, Stage
from printkit.problems import Problem

__all__ = [
    "Plan", "Problem", "ballots", "calibrate", "check", "demo", "draw", "explain", "kit", "new",
    "papers", "results", "scan", "score", "write",
]  # fmt: skip

_Folder = str | os.PathLike[str]
_Progress = Progress | None


def new(
    game: str,
    folder: _Folder,
    *,
    sample: bool = False,
    roster: _Folder | None = None,
    districts: int | None = None,
) -> Plan:
    from printkit.commands.new import create

    plan = Plan(Path(folder))
    with collecting(plan):
        options = NewOptions(SystemRandom(), sample, Path(roster) if roster else None, districts)
        create(plan, game_name(game), options)
    return plan


def check(folder: _Folder = ".", *, progress: _Progress = None) -> Plan:
    """Print everything that could be printed now, and keep only the problems."""
    # The kit is tried apart, so that its errors and those of the play do not hide each other.
    found = kit(folder, progress=progress)
    plan = Plan(found.folder)
    with collecting(plan):
        game = open_game(plan)
        for stage, outcome in game.upcoming().items():
            _print(plan, game, stage, outcome(), progress)
    found.problems.extend(plan.problems)
    if not plan.next_step or not any(plan.folder.glob("output/*")):
        plan.next_step = "print the kit with: printkit kit DIR"
    return Plan(plan.folder, found.problems, next_step=plan.next_step)


def draw(folder: _Folder = ".") -> Plan:
    plan = Plan(Path(folder))
    with collecting(plan):
        adopt(plan, open_game(plan).draw(SystemRandom()))
    return plan


def papers(folder: _Folder = ".") -> Plan:
    """`kit --list`: a message for each paper."""
    from printkit.commands.printing import papers_of

    plan = Plan(Path(folder))
    with collecting(plan):
        found = papers_of(open_game(plan), "kit")
        width = max(len(paper.name) for paper in found)
        plan.messages += [
            f"{paper.name:{width}}  {paper.title} ({READERS[paper.audience].lower()})"
            for paper in found
        ]
        plan.next_step = "printkit kit DIR --only PAPER"
    return plan


def kit(
    folder: _Folder = ".",
    *,
    only: Sequence[str] = (),
    who: Sequence[str] = (),
    export: str = "",
    progress: _Progress = None,
) -> Plan:
    plan = Plan(Path(folder))
    with collecting(plan):
        game = open_game(plan)
        _print(plan, game, "kit", game.kit(), progress, only, who, export)
        if export:
            plan.next_step = "look through the files, then send or upload them."
        elif only or who:
            plan.next_step = "print at actual size (100%), not fit to page."
    return plan


def ballots(
    folder: _Folder = ".",
    *,
    round: int | None = None,
    who: Sequence[str] = (),
    reissue: bool = False,
    progress: _Progress = None,
) -> Plan:
    plan = Plan(Path(folder))
    with collecting(plan):
        game = open_game(plan)
        _print(plan, game, "ballots", game.ballots(round, reissue), progress, who=who)
    return plan


def score(folder: _Folder = ".", *, progress: _Progress = None) -> Plan:
    plan = Plan(Path(folder))
    with collecting(plan):
        game = open_game(plan)
        _print(plan, game, "score", game.score(), progress)
    return plan


def results(folder: _Folder = ".") -> Plan:
    """`score --json`: the Chair's full results in `plan.results`, and no files."""
    plan = Plan(Path(folder))
    with collecting(plan):
        found = open_game(plan).results()
        plan.results = found if plan.ok else None
    return plan


def explain(folder: _Folder, what: str) -> Plan:
    plan = Plan(Path(folder))
    with collecting(plan):
        adopt(plan, Outcome(messages=as_lines(open_game(plan).explain(what))))
    return plan


def scan(folder: _Folder, files: Sequence[_Folder], *, progress: _Progress = None) -> Plan:
    """Starts worker processes, so call it under `if __name__ == "__main__":`."""
    from printkit.commands.scan import scan_files

    plan = Plan(Path(folder))
    with collecting(plan):
        scan_files(plan, open_game(plan), list(map(Path, files)), progress or _no_progress)
    return plan


def calibrate(folder: _Folder = ".", *, paper: str | None = None) -> Plan:
    from printkit.commands.calibrate import calibration

    plan = Plan(Path(folder))
    with collecting(plan):
        calibration(plan, paper)
    return plan


def demo(game: str | None = None, *, out: _Folder = "output", progress: _Progress = None) -> Plan:
    from printkit.commands.demo import play_demo

    plan = Plan(Path(out))
    with collecting(plan):
        commands = {"draw": draw, "kit": kit, "ballots": ballots, "score": score}
        play_demo(plan, game and game_name(game), commands, progress or _no_progress)
    return plan


def write(plan: Plan) -> list[Path]:
    """Save a plan, and return the files that changed. A failure joins `plan.problems`."""
    from printkit.event import writing

    return writing.write(plan).new


def _print(
    plan: Plan,
    game: Game,
    stage: Stage,
    outcome: Outcome,
    progress: _Progress,
    only: Sequence[str] = (),
    who: Sequence[str] = (),
    export: str = "",
) -> None:
    from printkit.commands.printing import Selection, print_stage

    adopt(plan, outcome)
    print_stage(plan, game, stage, outcome, Selection(only, who, export), progress or _no_progress)


def _no_progress(doing: str, done: int, total: int) -> None:
    """For callers who do not watch."""
