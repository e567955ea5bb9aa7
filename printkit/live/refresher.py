"""Scoring in the background, without starving those who send ballots."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

_CHECK_EVERY = 0.4
_LULL = 1.5
_RUSH, _REFRESH_IN_A_RUSH = 0.25, 4
"""A room of phones needs the processor more than the Chair needs each new count."""


class Refresher:
    def __init__(self, refresh: Callable[[], object]) -> None:
        self._last_ballot = self._last_cast = 0.0
        self._stopped = threading.Event()
        threading.Thread(target=self._repeat, args=[refresh], daemon=True).start()

    def note_ballot(self) -> None:
        self._last_ballot = time.monotonic()

    def note_phone(self) -> None:
        self._last_cast = time.monotonic()

    @property
    def has_ballots_coming(self) -> bool:
        return time.monotonic() - self._last_ballot < _LULL

    def stop(self) -> None:
        self._stopped.set()

    def _repeat(self, refresh: Callable[[], object]) -> None:
        """Sleep three times as long as the last refresh took, so that requests are not starved."""
        due = started = took = 0.0
        while not self._stopped.wait(_CHECK_EVERY):
            now = time.monotonic()
            is_rush = now - self._last_cast < _RUSH
            if now < (started + max(_REFRESH_IN_A_RUSH, 10 * took) if is_rush else due):
                continue
            started = now
            with suppress(Exception):  # The next request that refreshes meets it, and is told.
                refresh()
            took = time.monotonic() - started
            due = started + 3 * took
