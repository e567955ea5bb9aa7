"""What a command means to write, worked out in full before anything is written."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from printkit.event.records import Records
from printkit.problems import Problems

Progress = Callable[[str, int, int], None]
"""Told what is being done, how many steps are done and how many there are."""

REPRINTS = "reprints"
"""Starts the group of a part of a paper, which is removed when the whole paper changes."""
PRINTED = "print-list"
"""The record of how each file of the kit is to be printed."""


class Output(NamedTuple):
    data: bytes
    group: str
    """Such as `kit/rules`. A plan that remakes a group removes the files that it no longer has."""


@dataclass
class Changes:
    """A plan's files. Only `writing.write` acts on them."""

    records: Records | None = None
    once: dict[Path, bytes] = field(default_factory=dict)
    """Files that are a person's from then on: made if absent, and never replaced."""
    replaced: dict[Path, bytes] = field(default_factory=dict)
    """Files in secret/ that printkit made, and now makes again. They are saved as records are."""
    roots: Mapping[str, Path] = field(default_factory=dict)
    outputs: dict[str, Output] = field(default_factory=dict)
    """By the name of a root, a slash, and the path within it."""
    remade: tuple[str, ...] = ()
    """The groups that this plan makes whole, each with its subgroups."""

    def path(self, name: str) -> Path:
        root, _, rest = name.partition("/")
        return self.roots[root] / rest


@dataclass
class Plan:
    folder: Path
    problems: Problems = field(default_factory=Problems)
    messages: list[str] = field(default_factory=list)
    """What the command has to say, a line each."""
    next_step: str = ""
    results: Mapping[str, Any] | None = None
    """From `score`: what `--json` prints."""
    changes: Changes = field(default_factory=Changes, repr=False)

    @property
    def ok(self) -> bool:
        """Whether there is no error and no open question. A plan with either writes nothing."""
        return not (self.problems.error_count or self.problems.questions)

    @property
    def files(self) -> Mapping[Path, bytes]:
        outputs = {self.changes.path(n): output.data for n, output in self.changes.outputs.items()}
        return self.changes.once | outputs
