"""Scoring, and printing the results."""

from pathlib import Path

from printkit.commands.opening import open_game, planning
from printkit.commands.printing import print_stage
from printkit.event.plan import Plan, Progress
from printkit.games.base import Publishing


def publish(folder: Path, how: Publishing, progress: Progress) -> Plan:
    with planning(folder) as plan:
        game = open_game(plan)
        print_stage(plan, game, "score", game.score(how), progress)
    return plan
