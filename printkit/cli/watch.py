"""`score --watch`: score again whenever an input is saved."""

import time
from pathlib import Path

from printkit.cli.terminal import perform, progress, say
from printkit.commands.score import publish
from printkit.event.inputs import Inputs
from printkit.games.base import Publishing

_PAUSE = 0.4


def watch(folder: Path) -> None:
    inputs = Inputs(folder)
    scored = None
    seen = inputs.state()
    try:
        while True:
            # Two equal looks in a row, so that a file is not read in the middle of a save.
            before, seen = seen, inputs.state()
            if seen == before and seen != scored:
                scored = seen
                say(f"--- {time.strftime('%H:%M:%S')} ---")
                if not perform(
                    folder, lambda: publish(folder, Publishing(unattended=True), progress)
                ):
                    say("The last good results are still in place.", err=True)
                say("Watching for saved files. Press Ctrl+C to stop.")
            time.sleep(_PAUSE)
    except KeyboardInterrupt:
        say("Stopped watching.")
