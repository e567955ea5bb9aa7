"""Ticking the kit as printed, from the terminal."""

from printkit.commands.opening import open_game
from printkit.event.plan import Plan
from printkit.event.print_marks import PrintMarks, tick
from printkit.problems import NOWHERE, Refusal


def tick_everything(plan: Plan) -> None:
    event = open_game(plan).event
    marks = PrintMarks(event, event.entries)
    if not marks.files:
        raise Refusal(NOWHERE, "the kit has not been made yet. Run: printkit kit")
    plan.changes.entries = [tick(marks.edition, marks.files)]
    plan.changes.journal_length = len(event.entries)
    plan.messages.append("Every paper of the kit, as it was last made, is ticked as printed.")
