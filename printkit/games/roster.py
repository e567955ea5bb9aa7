"""A newer registration list: what the host says about it, and what a game makes of it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from printkit.games.preparation import RowEdit
from printkit.sheets.registrations.choices import Choices


class RosterRequest(NamedTuple):
    path: Path
    choices: Choices = Choices()
    same: Mapping[str, str] = {}
    """This maps a person's code or name to their name on the list, or to "" if they have gone."""
    keep: Sequence[str] = ()
    """These people stay although the list lacks them."""
    whole: bool | None = None
    """Whether it is the whole list, or only adds people. None leaves it to be asked."""


class PersonChange(NamedTuple):
    code: str
    name: str
    detail: str
    """Their seat, their new name, or why they stay."""


class RosterUpdate(NamedTuple):
    """Only `secret_edits` may depend on a secret table."""

    new: Sequence[PersonChange] = ()
    gone: Sequence[PersonChange] = ()
    respelt: Sequence[PersonChange] = ()
    kept: Sequence[PersonChange] = ()
    """These people are not on the list, and stay."""
    notes: Sequence[str] = ()
    edits: Sequence[RowEdit] = ()
    secret_edits: Sequence[RowEdit | None] = ()
    """There is one for each secret role, so that their number shows nothing. None is no change."""
    report: Sequence[str] = ()
    """How the file was read, a sentence each."""
    settings: bytes = b""
    """A blank event's first list gets a plan. This is event.toml with that plan."""
