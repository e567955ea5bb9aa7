"""Printing everything that could be printed now, and keeping only the problems."""

import gc
import signal
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from printkit.commands.opening import open_game, planning
from printkit.commands.printing import print_stage
from printkit.commands.selection import Selection
from printkit.event.plan import Plan, Progress
from printkit.problems import Problem

_DRY = Selection(dry=True)
_MANY_VOTERS = 150
_Found = tuple[list[Problem], str]
"""The problems, and the next step."""


def check_event(folder: Path, progress: Progress, may_spawn: bool = False) -> Plan:
    """With `may_spawn`, a large event's kit and play are tried at once, in two processes."""
    play: Callable[[], _Found] = partial(_check_play, folder, progress)
    with ExitStack() as stack:
        # The kit is tried apart, so that its errors and those of the play do not hide each other.
        with planning(folder) as kit:
            game = open_game(kit)
            outcome = game.kit()
            if may_spawn and sum(size.voters for size in game.first_lists()) >= _MANY_VOTERS:
                with suppress(OSError, NotImplementedError):  # Not every system has processes.
                    play = _in_another_process(folder, stack)
            print_stage(kit, game, "kit", outcome, progress, _DRY)
        problems, next_step = play()
    kit.problems.extend(problems)
    if not next_step or not any(folder.glob("output/*")):
        next_step = "print the kit with: printkit kit DIR"
    return Plan(folder, kit.problems, next_step=next_step)


def _check_play(folder: Path, progress: Progress = lambda *_: None) -> _Found:
    with planning(folder) as play:
        game = open_game(play)
        for stage, outcome in game.upcoming().items():
            print_stage(play, game, stage, outcome(), progress, _DRY)
    return list(play.problems), play.next_step


def _in_another_process(folder: Path, stack: ExitStack) -> Callable[[], _Found]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(1, get_context("spawn"), _prepare, (gc.get_threshold(),))
    future = stack.enter_context(pool).submit(_check_play, folder)

    def found() -> _Found:
        with suppress(BrokenExecutor):
            return future.result()
        return _check_play(folder)

    return found


def _prepare(threshold: tuple[int, int, int]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(*threshold)
