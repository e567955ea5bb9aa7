"""`score --watch`: score again whenever an input is saved."""

import time
from pathlib import Path

from printkit.cli.terminal import carry_out, progress, report, say
from printkit.commands.score import publish
from printkit.event.inputs import Inputs
from printkit.games.base import Publishing
from printkit.retrying import HELD

_PAUSE = 0.4
_SECONDS_BEFORE_TRYING_AGAIN = 3


def watch(folder: Path) -> None:
    inputs = Inputs(folder)
    scored = None
    held: list[str] = []
    again_at = 0.0
    seen = inputs.state()
    try:
        while True:
            # Two equal looks in a row, so that a file is not read in the middle of a save.
            before, seen = seen, inputs.state()
            if seen == before and (seen != scored or (held and time.monotonic() > again_at)):
                held = _score(folder, already_said=held if seen == scored else [])
                scored, again_at = seen, time.monotonic() + _SECONDS_BEFORE_TRYING_AGAIN
            time.sleep(_PAUSE)
    except KeyboardInterrupt:
        say("Stopped watching.")


def _score(folder: Path, already_said: list[str]) -> list[str]:
    """Gives the problems that may pass though no input changes, such as a PDF being held open."""
    plan, written = carry_out(
        folder, lambda: publish(folder, Publishing(unattended=True), progress)
    )
    held = [str(problem) for problem in plan.problems if problem.kind == HELD]
    if held and held == already_said:
        return held
    say(f"--- {time.strftime('%H:%M:%S')} ---")
    if not report(plan, written):
        state = "The last good results are still in place."
        if written:
            state = "Not all of the results are up to date."
        say(f"{state} Trying again every few seconds." if held else state, err=True)
    say("Watching for saved files. Press Ctrl+C to stop.")
    return held
