"""What a game's `slips` view gives, from which the desk makes a form for each Log action."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from printkit.action_log import Actions
from printkit.language import Phrase
from printkit.sheets.table import TableSpec

Offers = Sequence[tuple[str, Phrase | str]]
"""What may be typed, each with its label."""


@dataclass(frozen=True)
class Slips:
    log: TableSpec
    actions: Actions[Any]
    groups: Sequence[tuple[Phrase, Sequence[str]]]
    """Headings for the actions. One that is under none comes last."""
    chairs_actions: Collection[str]
    scorekeepers_tables: Collection[TableSpec]
    """Those beside the Log that a scorekeeper may add to."""
    switched_off: Collection[str] = ()
    """The actions that this event does without."""
    now: str = ""
    dates: Offers = ()
    """The rounds or days that a line may have."""
    offers: Mapping[str, Offers] = field(default_factory=dict)
    """By a field's kind. Any other kind is typed."""
    suggestions: Mapping[str, str] = field(default_factory=dict)
    """By a field's kind, what it starts out with."""
