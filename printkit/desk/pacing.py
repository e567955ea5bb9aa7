"""How the desk shares its one interpreter between those who send ballots and its own scoring."""

import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

_LOOK_EVERY = 0.4
_LULL = 1.5
_RUSH, _LOOK_IN_A_RUSH = 0.25, 4
"""A room of phones needs the processor more than the Chair needs each new count."""
_SWITCH_SECONDS, _SWITCH_IN_A_RUSH = 0.0005, 0.005
"""A request gives up the interpreter at each read and write, and waits this long to get it back
from a scoring. The usual 5 ms adds up to more than a typist should wait. But while a room of
phones votes there is little scoring, and switching often only costs time."""


class Pace:
    def __init__(self) -> None:
        self.sets_switching = False
        """Only a desk that has its process to itself may."""
        self._last_ballot = self._last_cast = 0.0
        self._stopped = threading.Event()

    def note_ballot(self) -> None:
        self._last_ballot = time.monotonic()

    def note_phone(self) -> None:
        self._last_cast = time.monotonic()

    @property
    def has_ballots_coming(self) -> bool:
        return time.monotonic() - self._last_ballot < _LULL

    def keep_up(self, look: Callable[[], object]) -> None:
        """Call `look` now and then, in the background."""
        threading.Thread(target=self._repeat, args=[look], daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _repeat(self, look: Callable[[], object]) -> None:
        """It rests more than it works, to leave the typists room."""
        due = started = took = 0.0
        while not self._stopped.wait(_LOOK_EVERY):
            now = time.monotonic()
            is_rush = now - self._last_cast < _RUSH
            if self.sets_switching:
                sys.setswitchinterval(_SWITCH_IN_A_RUSH if is_rush else _SWITCH_SECONDS)
            if now < (started + max(_LOOK_IN_A_RUSH, 10 * took) if is_rush else due):
                continue
            started = now
            with suppress(Exception):  # Whoever waits for a reading meets the same, and is told.
                look()
            took = time.monotonic() - started
            due = started + 3 * took
