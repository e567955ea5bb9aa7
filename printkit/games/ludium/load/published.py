"""What has been published, and whether all that it rested on is still there."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from printkit.event.changes import (
    SETTINGS,
    Cause,
    Fact,
    Facts,
    Sources,
    fingerprint_of,
    setting_facts,
    table_facts,
)
from printkit.event.folder import Event
from printkit.games.ludium import tables
from printkit.games.ludium.rules.play import Play, Round
from printkit.games.ludium.rules.setup import Setup
from printkit.language import counted, listed
from printkit.matching import key
from printkit.problems import JOURNAL, Place
from printkit.voting.answers import Deadline
from printkit.voting.ballot import Ballot

RECORD = "published"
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
        ballots = {f"ballots {past.number}": _ballot_facts(past) for past in rounds}
        settings = setting_facts(self._event, rules=rules, prices=prices)
        return {SETTINGS: settings, **self.table_facts(), **ballots}

    def losses(
        self, setup: Setup, entered: Mapping[int, Sequence[Ballot]], relied_on: Sequence[int]
    ) -> Iterator[tuple[Place, str]]:
        """One ballot or row that has gone is a correction. Several at once are an accident."""
        for spec in (tables.STATEMENTS, tables.LOG, tables.ROLL_CALLS, tables.WAR_CHESTS):
            if spec.name in self.sources:
                now = table_facts(self._event.tables.table(spec))
                yield from self.sources.lost(spec.name, now, self._event)
        for number, ballots in entered.items():
            yield from self._shortfall(number, len(ballots))
        for number in relied_on:
            people = [setup.directory.find(ballot.voter) for ballot in entered.get(number, ())]
            here = {key(person.code) for person in people if person}
            counted_then = self.sources.before(f"ballots {number}")
            gone = {code: fact for code, fact in counted_then.items() if key(code) not in here}
            if (self._event.folder / JOURNAL).exists():  # Entries go only by being undone.
                gone = {code: fact for code, fact in gone.items() if fact.place.file != JOURNAL}
            files: dict[str, list[str]] = {}
            # A ballot whose voter is mistyped is still there, and gets an error of its own.
            for code, fact in gone.items() if len(gone) - people.count(None) > 1 else ():
                files.setdefault(fact.place.file, []).append(code)
            for file, codes in files.items():
                lost = f"{counted(len(codes), 'ballot')} that round {number} counted"
                there = (self._event.folder / file).exists()
                state = "is no longer here" if len(codes) == 1 else "are no longer here"
                state = state if there else "went with this file, which has gone"
                yield Place(file), f"{lost} {state}: {listed(codes, most=20)}."

    def _shortfall(self, number: int, entered: int) -> Iterator[tuple[Place, str]]:
        """An event from before sources were kept knows only how many ballots it counted."""
        name, event = f"results-{number}", self._event
        if event.records.formats.get(name) == 1 and f"ballots {number}" not in self.sources:
            then = sum(event.records.get(name)["figures"]["Valid ballots"].values())
            folder = event.label(event.ballots)
            if then > entered + 1 and not event.ballots.exists():
                yield Place(folder), "published rounds rest on this folder, which has gone."
            elif then > entered + 1:
                found = (
                    f"round {number} was published with {then} valid ballots, and has {entered}."
                )
                yield Place(f"{folder}/round-{number}"), found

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
                )


def _ballot_facts(past: Round) -> Facts:
    return {
        verdict.voter.code: Fact(
            fingerprint_of(*sorted(verdict.votes), verdict.handed_in),
            verdict.place._replace(column=0),
        )
        for verdict in past.verdicts
    }
