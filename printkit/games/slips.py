"""What `Game.slips` gives, from which the desk makes a form for each Log action."""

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
    groups: Sequence[tuple[Phrase | str, Sequence[str]]]
    """Headings for the actions. One that is under none comes last."""
    chairs_actions: Collection[str]
    scorekeepers_tables: Collection[TableSpec]
    """The tables beside the Log that a scorekeeper may add to."""
    switched_off: Collection[str] = ()
    """The actions that this event does without."""
    now: str = ""
    dates: Offers = ()
    """The rounds or days that a line may have."""
    offers: Mapping[str, Offers] = field(default_factory=dict)
    """The offers by a field's kind. Any other kind is typed."""
    suggestions: Mapping[str, str] = field(default_factory=dict)
    """What a field starts out with, by its kind."""
