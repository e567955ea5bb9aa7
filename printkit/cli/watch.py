"""`score --watch`: score again whenever an input is saved."""

import time
from pathlib import Path

from printkit import api
from printkit.cli.terminal import perform, say
from printkit.event.inputs import Inputs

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
                if not perform(folder, lambda: api.score(folder)):
                    say("The last good results are still in place.", err=True)
                say("Watching for saved files. Press Ctrl+C to stop.")
            time.sleep(_PAUSE)
    except KeyboardInterrupt:
        say("Stopped watching.")
