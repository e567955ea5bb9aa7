"""Keeping the cells that name a person true, when names and codes change."""

from collections.abc import Iterator, Mapping, Sequence

from printkit.event.folder import Event
from printkit.games.ludium import tables
from printkit.games.preparation import RowEdit
from printkit.matching import normalise
from printkit.voting.people import NAME_CHANGES
from printkit.voting.voters import Directory, Voter

_COLUMNS = (tables.DISTRICTS, "Nominee"), (tables.ROLL_CALLS, "Vote"), (tables.LOG, "With")
_NAME_A_PERSON = ("advisor", "admit")
"""In the Log's other lines, With is a statement or a district."""


def repointed(
    event: Event, changed: Mapping[str, Voter], newcomers: Sequence[Voter] = ()
) -> Iterator[RowEdit]:
    """Edit each cell that would no longer find its person. `changed` goes by their old codes."""
    people = [Voter(row["Code"], row["Name"]) for row in event.tables.table(tables.DELEGATES)]
    before = Directory(people, "")
    after = Directory([*(changed.get(one.code, one) for one in people), *newcomers], "")
    for spec, column in _COLUMNS:
        for key, row in event.tables.table(spec).keyed().items():
            was = before.find(row[column])
            if not was or (spec == tables.LOG and normalise(row["Action"]) not in _NAME_A_PERSON):
                continue
            now = changed.get(was.code, was)
            if after.find(row[column]) != now:
                is_by_code = normalise(row[column]) == normalise(was.code)
                text = now.code if is_by_code or after.find(now.name) != now else now.name
                yield RowEdit(spec, key, {column: text})


def noted_name_change(event: Event, was: str, now: str) -> Iterator[RowEdit]:
    """A file of ballots may name its voters, and cannot be edited, so the old name must hold."""
    if normalise(was) != normalise(now) and any(event.ballots.glob("*/[!._]*")):
        yield RowEdit(NAME_CHANGES, "", {"Was": was, "Now": now})
