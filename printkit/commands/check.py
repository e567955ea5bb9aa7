"""Printing everything that could be printed now, and keeping only the problems."""

from pathlib import Path

from printkit.commands.opening import open_game, planning
from printkit.commands.printing import print_stage
from printkit.event.plan import Plan, Progress


def check_event(folder: Path, progress: Progress) -> Plan:
    # The kit is tried apart, so that its errors and those of the play do not hide each other.
    with planning(folder) as kit:
        game = open_game(kit)
        print_stage(kit, game, "kit", game.kit(), progress)
    with planning(folder) as play:
        game = open_game(play)
        for stage, outcome in game.upcoming().items():
            print_stage(play, game, stage, outcome(), progress)
    kit.problems.extend(play.problems)
    next_step = play.next_step
    if not next_step or not any(folder.glob("output/*")):
        next_step = "print the kit with: printkit kit DIR"
    return Plan(folder, kit.problems, next_step=next_step)
