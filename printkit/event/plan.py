"""What a command means to write, worked out in full before anything is written."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from printkit.event.journal import Entry
from printkit.event.records import Records
from printkit.problems import Problems

Progress = Callable[[str, int, int], None]
"""The callback is given the current task, the steps done and the total steps."""

REPRINTS = "reprints"
"""The groups of partial reprints start with this. They go when the whole paper changes."""
PRINTED = "print-list"
"""This record says how each file of the kit is to be printed."""


class Output(NamedTuple):
    data: bytes
    group: str
    """A plan that remakes a group, such as `kit/rules`, removes its outdated files."""


@dataclass
class Changes:
    """These are a plan's files. Only `writing.write` acts on them."""

    records: Records | None = None
    once: dict[Path, bytes] = field(default_factory=dict)
    """These files are made if they are absent, and then belong to the user."""
    replaced: dict[Path, bytes] = field(default_factory=dict)
    """These files are written over, as durably as records."""
    roots: Mapping[str, Path] = field(default_factory=dict)
    outputs: dict[str, Output] = field(default_factory=dict)
    """Each key is the name of a root, a slash, and the path within that root."""
    remade: tuple[str, ...] = ()
    """The plan remakes these groups in full, with their subgroups."""
    entries: Sequence[Entry] = ()
    """These are appended to the journal, as one batch."""
    journal_length: int = 0
    """The journal had this many entries when `entries` were checked."""

    def path(self, name: str) -> Path:
        root, _, rest = name.partition("/")
        return self.roots[root] / rest


@dataclass
class Plan:
    folder: Path
    problems: Problems = field(default_factory=Problems)
    messages: list[str] = field(default_factory=list)
    next_step: str = ""
    results: Mapping[str, Any] | None = None
    changes: Changes = field(default_factory=Changes, repr=False)

    @property
    def ok(self) -> bool:
        """Return whether there is no error or open question. Otherwise nothing is written."""
        return not (self.problems.error_count or self.problems.questions)

    @property
    def files(self) -> Mapping[Path, bytes]:
        outputs = {self.changes.path(n): output.data for n, output in self.changes.outputs.items()}
        return self.changes.once | outputs
