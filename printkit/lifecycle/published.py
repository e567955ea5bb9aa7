"""The record of what stands published."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from printkit.event.records import Records
from printkit.lifecycle.sources import BALLOTS, Cause, Facts, Sources
from printkit.voting.answers import Deadline

RECORD = "published"


class Publication(NamedTuple):
    """A poll that has been published as final."""

    deadline: Deadline | None = None
    """The deadline is None once the results are withdrawn."""
    missing: Sequence[str] = ()
    """The codes of those who were expected and did not vote."""
    expected: int = 0
    causes: Sequence[Cause] = ()
    """What has changed since it opened again."""


class Published:
    def __init__(self, records: Records) -> None:
        record = records.get(RECORD) or {}
        self.exists = bool(record)
        self.polls: dict[str, Publication] = {}
        for name, (last, missing, expected, stored) in record.get("polls", {}).items():
            causes = list(map(Cause.from_record, stored))
            self.polls[name] = Publication(last and Deadline(*last), missing, expected, causes)
        self.final = {name: poll for name, poll in self.polls.items() if poll.deadline}
        self.figures: Mapping[str, Any] = record.get("figures", {})
        """Whatever else the game keeps to compare with."""
        self.minimums: Mapping[str, int] = record.get("minimums", {})
        """For a group that has no sources, how many rows or ballots it is known to have had."""
        self.sources = Sources(records)

    def counted(self, poll: str) -> Facts:
        """Return the ballots that a poll counted, by their voters' codes."""
        return self.sources.before(f"{BALLOTS} {poll}")
