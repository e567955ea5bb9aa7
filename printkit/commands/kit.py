"""Printing the kit, or listing its papers."""

from printkit.commands.opening import open_game
from printkit.commands.printing import papers_of, print_stage
from printkit.commands.selection import Selection
from printkit.event.plan import Plan, Progress
from printkit.papers.paper import READERS


def print_kit(plan: Plan, chosen: Selection, progress: Progress) -> None:
    game = open_game(plan)
    print_stage(plan, game, "kit", game.kit(), progress, chosen)
    if chosen.guides:
        plan.next_step = (
            "look through DIR/output/control/guides. To print, run kit without --guides."
        )
    elif chosen.export:
        plan.next_step = "look through the files, then send or upload them."
    elif chosen.only or chosen.who:
        plan.next_step = "print at actual size (100%), not fit to page."


def list_papers(plan: Plan) -> None:
    found = papers_of(open_game(plan), "kit")
    width = max(len(paper.name) for paper in found)
    for paper in found:
        readers = READERS[paper.audience].lower()
        plan.messages.append(f"{paper.name:{width}}  {paper.title} ({readers})")
    plan.next_step = "printkit kit DIR --only PAPER"
