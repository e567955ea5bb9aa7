"""Scoring, and printing the results."""

from pathlib import Path

from printkit.commands.opening import open_game, planning
from printkit.commands.printing import print_stage
from printkit.event.announcements import remember
from printkit.event.changes import accept_losses
from printkit.event.plan import Plan, Progress
from printkit.games.base import Publishing


def publish(folder: Path, how: Publishing, progress: Progress) -> Plan:
    with planning(folder) as plan:
        if how.accept_loss:
            accept_losses(plan.problems)
        game = open_game(plan)
        outcome = game.score(how)
        remember(game.event, outcome.announcements)
        print_stage(plan, game, "score", outcome, progress)
    return plan
