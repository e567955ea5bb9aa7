"""Keeping the computer and its display awake while the desk runs."""

import threading
from contextlib import suppress

from wakepy import keep


class KeepAwake:
    """It works in a thread of its own, so a system that is slow or refuses holds up nothing."""

    def __init__(self) -> None:
        self.is_active = False
        self._released = threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._hold, name="awake", daemon=True).start()

    def stop(self) -> None:
        self._released.set()

    def _hold(self) -> None:
        # Many laptops go to sleep as soon as their display does, so `keep.running` is not enough.
        with suppress(Exception), keep.presenting(on_fail="pass") as mode:
            self.is_active = bool(mode.active)
            self._released.wait()
        self.is_active = False
