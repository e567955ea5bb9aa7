"""What has been published, and whether all that it rested on is still there."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from printkit.event.changes import (
    SETTINGS,
    Cause,
    Facts,
    Loss,
    Sources,
    setting_facts,
    table_facts,
)
from printkit.event.folder import Event
from printkit.games.ludium import tables
from printkit.games.ludium.rules.play import Play, Round
from printkit.games.ludium.rules.setup import Setup
from printkit.matching import normalise
from printkit.problems import Place
from printkit.voting.answers import Deadline
from printkit.voting.ballot import Ballot
from printkit.voting.losses import ballot_facts, lost_ballots

RECORD = "published"
_MAY_BE_LOST = (
    tables.STATEMENTS, tables.LOG, tables.ROLL_CALLS, tables.WAR_CHESTS, tables.AGENTS,
    tables.KOITHUO,
)  # fmt: skip
"""A person or district that has gone is missed by the rows that name it."""
_ALWAYS_OF_THE_PAST = ("admit", "close")


class Published:
    """An event from before these records were kept has no deadlines, and no known sources."""

    def __init__(self, event: Event) -> None:
        self._event = event
        record: Mapping[str, Any] = event.records.get(RECORD) or {}
        self.deadlines = {int(n): Deadline(*last) for n, last in record.get("final", {}).items()}
        """Of each round that stands published as final."""
        self.withdrawn = {
            int(number): list(map(Cause.from_record, causes))
            for number, causes in record.get("withdrawn", {}).items()
        }
        """What has changed in each round since it was opened again."""
        self.figures: Mapping[str, Any] = record.get("figures", {})
        self.sources = Sources(event.records)

    def has_had(self, number: int) -> bool:
        return self._event.records.get(f"results-{number}") is not None

    def table_facts(self) -> dict[str, Facts]:
        table = self._event.tables.table
        return {
            spec.name: table_facts(table(spec), ("Round", "Action") if spec is tables.LOG else ())
            for spec in tables.TABLES
        }

    def facts(self, play: Play, rounds: Sequence[Round]) -> dict[str, Facts]:
        rules, prices = play.setup.rules, play.setup.prices
        ballots = {f"ballots {past.number}": ballot_facts(past.verdicts) for past in rounds}
        settings = setting_facts(self._event, rules=rules, prices=prices)
        return {SETTINGS: settings, **self.table_facts(), **ballots}

    def losses(
        self, setup: Setup, entered: Mapping[int, Sequence[Ballot]], relied_on: Sequence[int]
    ) -> Iterator[Loss]:
        for spec in _MAY_BE_LOST:
            # An issued list stands without its statements' rows. Other rows count once published.
            by_row = spec is not tables.STATEMENTS and self._event.records.get(RECORD)
            lost = self.sources.lost_rows if by_row else self.sources.lost_sheets
            yield from lost(self._event.tables.table(spec), self._event)
        for number, ballots in entered.items():
            yield from self._shortfall(number, len(ballots))
        for number in relied_on:
            people = [setup.directory.find(ballot.voter) for ballot in entered.get(number, ())]
            here = {normalise(person.code) for person in people if person}
            counted_then = self.sources.before(f"ballots {number}")
            unknown = people.count(None)
            yield from lost_ballots(self._event, f"round {number}", counted_then, here, unknown)

    def _shortfall(self, number: int, entered: int) -> Iterator[Loss]:
        """An event from before sources were kept knows only how many ballots it counted."""
        name, event = f"results-{number}", self._event
        if event.records.formats.get(name) == 1 and f"ballots {number}" not in self.sources:
            then = sum(event.records.get(name)["figures"]["Valid ballots"].values())
            folder = event.label(event.ballots)
            if then > entered and not event.ballots.exists():
                yield Loss(Place(folder), "published rounds rest on this folder, which has gone.")
            elif then > entered:
                found = (
                    f"round {number} was published with {then} valid ballots, and has {entered}."
                )
                yield Loss(Place(f"{folder}/round-{number}"), found)

    def warn_of_backdating(self, play: Play) -> None:
        if not self.deadlines:
            return
        now = table_facts(self._event.tables.table(tables.LOG), ("Round", "Action"))
        current = play.open_round.number if play.open_round else "end"
        for cause in self.sources.causes(tables.LOG.name, now):
            number, _, action = cause.tag.partition("|")
            is_past = number.isdigit() and int(number) in self.deadlines
            if cause.how == "new" and is_past and action not in _ALWAYS_OF_THE_PAST:
                self._event.problems.warning(
                    cause.place,
                    f"this line is dated into round {number}, which has been published. If it is"
                    f" no correction, change its Round to {current}.",
                    "correction",
                )
