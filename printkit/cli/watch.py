"""`--watch`: run a command again whenever an input is saved."""

import time
from collections.abc import Callable
from pathlib import Path

from printkit.cli.terminal import carry_out, report, say
from printkit.event.inputs import WATCHING
from printkit.event.plan import Plan
from printkit.retrying import HELD

_PAUSE = 0.4
_SECONDS_BEFORE_TRYING_AGAIN = 3


def keep_watching(
    folder: Path, make: Callable[[], Plan], inputs: Callable[[], object], what: str
) -> None:
    """`inputs` gives something else once a file is saved. `what` is made, such as "results"."""
    done = None
    held: list[str] = []
    again_at = 0.0
    seen = inputs()
    try:
        while True:
            # Two equal looks in a row, so that a file is not read in the middle of a save.
            before, seen = seen, inputs()
            if seen == before and (seen != done or (held and time.monotonic() > again_at)):
                held = _run(folder, make, what, already_said=held if seen == done else [])
                done, again_at = seen, time.monotonic() + _SECONDS_BEFORE_TRYING_AGAIN
            time.sleep(_PAUSE)
    except KeyboardInterrupt:
        say("Stopped watching.")


def _run(folder: Path, make: Callable[[], Plan], what: str, already_said: list[str]) -> list[str]:
    """Return the problems that may pass though no input changes, such as a PDF being held open."""
    plan, written = carry_out(folder, make)
    held = [str(problem) for problem in plan.problems if problem.kind == HELD]
    if held and held == already_said:
        return held
    say(f"--- {time.strftime('%H:%M:%S')} ---")
    if not report(plan, written):
        state = f"The last good {what} are still in place."
        if written:
            state = f"Not all of the {what} are up to date."
        say(f"{state} Trying again every few seconds." if held else state, err=True)
    say(f"{WATCHING} Press Ctrl+C to stop.")
    return held
