"""Scoring, and printing the results."""

from pathlib import Path

from printkit.commands.opening import open_game, planning
from printkit.commands.printing import print_stage
from printkit.event.acknowledged import GO_ON, MISSING_ENTRIES
from printkit.event.announcements import remember
from printkit.event.changes import accept_losses
from printkit.event.folder import STORED_ANSWERS, Event
from printkit.event.plan import Plan, Progress
from printkit.games.base import Publishing


def publish(folder: Path, how: Publishing, progress: Progress, accept_loss: bool = False) -> Plan:
    with planning(folder, "score") as plan:
        if accept_loss:
            accept_losses(plan.problems)
        game = open_game(plan)
        if accept_loss:
            _accept_missing_entries(game.event)
        outcome = game.score(how)
        remember(game.event, outcome.announcements)
        print_stage(plan, game, "score", outcome, progress)
    return plan


def _accept_missing_entries(event: Event) -> None:
    """Other losses end with the publishing, but this one has to be remembered."""
    stored = dict(event.records.get(STORED_ANSWERS) or {})
    for question in event.problems.questions:
        if question.kind == MISSING_ENTRIES:
            stored[question.question_id] = GO_ON.name
            event.records.put(STORED_ANSWERS, stored)
    event.problems.dismiss([MISSING_ENTRIES])
