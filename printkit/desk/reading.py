"""The event as it was read once, with a given list of entries."""

import threading
import time
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from printkit.cards.table import CARDS
from printkit.commands.opening import open_game, planning
from printkit.event.journal import NOT_IN_SHEETS, Entry
from printkit.event.plan import Plan
from printkit.event.settings import FILE
from printkit.event.voice import PHRASES
from printkit.games.base import Game
from printkit.games.slips import Slips
from printkit.matching import normalise_heading
from printkit.problems import Problem
from printkit.sheets.parsed import ParsedFiles
from printkit.sheets.table import Table, TableSpec
from printkit.voting.box import BallotBox
from printkit.voting.judging import DIFFER
from printkit.voting.people import People

_MOST_VIEWS = 64
T = TypeVar("T")


class Snapshot:
    """Threads share it. Whatever asks more of the game does so under `lock`."""

    def __init__(
        self, folder: Path, files: ParsedFiles, entries: Sequence[Entry], stamp: Hashable
    ) -> None:
        self.entries, self.stamp = entries, stamp
        self._files = files
        self._entered = dict.fromkeys(entry.table for entry in entries)
        self.has_event = (folder / FILE).exists()
        self.game: Game | None = None
        """None while event.toml is missing or has errors."""
        self.boxes: Mapping[str, BallotBox] = {}
        self.people: People | None = None
        self.lock = threading.RLock()
        self._views: dict[Hashable, Any] = {}
        started, is_finished = time.thread_time(), False
        with planning(folder) as plan:
            plan.problems.passing = [DIFFER]  # They are settled from the boxes.
            self.game = open_game(plan, files, entries)
            for spec in self.specs.values():
                self.table(spec)
            self.people = self.game.people
            self.game.read()
            self.boxes = {box.poll.name: box for box in self.game.boxes()}
            is_finished = True
        self.seconds = time.thread_time() - started
        self.files = files.frozen()
        self.problems: Sequence[Problem] = list(plan.problems)
        self.questions = plan.problems.questions
        """They hold up publishing and printing, but not the reading."""
        self.errors = [p for p in self.problems if p.severity == "error" and not p.answers]
        self.ok = is_finished and not self.errors
        self.last_good: Snapshot | None = None
        """When this one has errors: the latest that had none."""

    @property
    def good(self) -> "Snapshot | None":
        return self if self.ok else self.last_good

    @property
    def specs(self) -> Mapping[str, TableSpec]:
        """The tables that take entries, by `normalise_heading`."""
        if not self.game:
            return {}
        # A sheet of the event's own, such as a deck's Towns, joins them once it has an entry.
        names = (name for name in self._entered if name not in NOT_IN_SHEETS)
        own = (PHRASES if name == PHRASES.name else TableSpec(name, "") for name in names)
        return {normalise_heading(s.name): s for s in (*own, CARDS, *self.game.tables)}

    def reopened(self, plan: Plan) -> Game:
        """A game of its own, for a command that changes its records or adds to its problems."""
        return open_game(plan, self._files, self.entries)

    def table(self, spec: TableSpec | str) -> Table:
        """With the entries laid over it. It is there also when the event has errors."""
        assert self.game
        spec = self.specs[normalise_heading(spec)] if isinstance(spec, str) else spec
        with self.lock:
            return self.game.event.tables.table(spec)

    def results(self) -> Mapping[str, Any]:
        assert self.game
        with self.lock:
            if "results" not in self._views:
                self._views["results"] = self.game.results()
            found: Mapping[str, Any] = self._views["results"]
            return found

    @cached_property
    def slips(self) -> Slips | None:
        with self.lock:
            return self.game.slips(self.ok) if self.game else None

    def memoize(self, name: Hashable, compute: Callable[[], T]) -> T:
        """Compute a value once for this snapshot. Threads share it, so never change it."""
        with self.lock:
            if name not in self._views:
                if len(self._views) >= _MOST_VIEWS:
                    self._views.clear()
                self._views[name] = compute()
            found: T = self._views[name]
            return found
