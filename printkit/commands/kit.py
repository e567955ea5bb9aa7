"""Printing the kit, or listing its papers."""

from collections.abc import Sequence
from pathlib import Path

from printkit.commands.one_file import OUTDATED_FILE, join_pack, outdated_papers
from printkit.commands.opening import open_game, planning
from printkit.commands.printing import JOINED, papers_of, print_stage
from printkit.commands.selection import Selection
from printkit.event.plan import Output, Plan, Progress
from printkit.papers.paper import READERS
from printkit.problem_kinds import spared_at


def print_kit(plan: Plan, chosen: Selection, progress: Progress, outdated: bool = False) -> None:
    game = open_game(plan)
    files = print_stage(plan, game, "kit", game.kit(), progress, chosen)
    if chosen.who and not (chosen.guides or chosen.export):
        join_pack(plan, game, files, chosen.only, chosen.who)
    if outdated and plan.ok:
        plan.changes.outputs[OUTDATED_FILE] = Output(outdated_papers(game), JOINED)
        plan.next_step = (
            f"print DIR/output/{OUTDATED_FILE}, and the files that its first page lists. "
            "Then: printkit kit DIR --printed"
        )
    elif chosen.guides:
        plan.next_step = (
            "look through DIR/output/control/guides. To print, run kit without --guides."
        )
    elif chosen.export:
        plan.next_step = "look through the files, then send or upload them."
    elif chosen.only or chosen.who:
        plan.next_step = "print at actual size (100%), not fit to page."


def print_pack(
    plan: Plan, code: str, only: Sequence[str], poll: int | None, progress: Progress
) -> None:
    """Print one person's papers as one file, with their ballot if a poll is given."""
    game = open_game(plan)
    files = print_stage(plan, game, "kit", game.kit(), progress, Selection(only, [code]))
    if poll:
        plan.problems.spared = spared_at("ballots")
        ballots = game.ballots(poll, False)
        files += print_stage(plan, game, "ballots", ballots, progress, Selection(who=[code]))
    join_pack(plan, game, files, only, [code])


def outdated_file(folder: Path) -> bytes:
    """Return nothing if the kit cannot be printed."""
    with planning(folder, "kit") as plan:
        data = outdated_papers(open_game(plan))
        if plan.ok:
            return data
    return b""


def list_papers(plan: Plan) -> None:
    found = papers_of(open_game(plan), "kit")
    width = max(len(paper.name) for paper in found)
    for paper in found:
        readers = READERS[paper.audience].lower()
        plan.messages.append(f"{paper.name:{width}}  {paper.title} ({readers})")
    plan.next_step = "printkit kit DIR --only PAPER"
