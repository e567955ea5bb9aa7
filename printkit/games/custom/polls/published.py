"""Which polls stand published, what they rested on, and whether that is still there."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from printkit.event.changes import Cause, Facts, Loss, Sources, is_taken_back, table_facts, telling
from printkit.event.folder import Event
from printkit.games.custom.polls.standings import lines_of_scores
from printkit.games.custom.polls.tables import LOG, OPTIONS, POLLS, PRIZES, SCORES, VOTERS
from printkit.language import counted
from printkit.matching import normalise
from printkit.problems import NOWHERE, Place
from printkit.sheets.table import Table, TableSpec
from printkit.voting.answers import Deadline
from printkit.voting.ballot import Ballot
from printkit.voting.judging import Verdict
from printkit.voting.losses import ballot_facts, lost_ballots
from printkit.voting.poll import Poll

_RECORD = "published-polls"


class Published:
    def __init__(self, event: Event) -> None:
        self._event = event
        self.polls: dict[str, Mapping[str, Any]] = dict(event.records.get(_RECORD) or {})
        """By name: the last form answer that it counted, who was missing, and how many voted."""
        self._sources = Sources(event.records)

    def deadline(self, name: str) -> Deadline | None:
        return Deadline(*self.polls[name]["last"]) if name in self.polls else None

    def expected(self, name: str) -> set[str] | None:
        """Later changes to Voters leave a published poll as it is."""
        if name not in self.polls:
            return None
        return set(map(normalise, [*self.polls[name]["missing"], *self.counted(name)]))

    def lost_rows(self, spec: TableSpec) -> Iterator[Loss]:
        return self._sources.lost_rows(self._table(spec), self._event)

    def lost_polls(self, names: Collection[str]) -> Iterator[Loss]:
        for name in (name for name in self.polls if name not in names):
            place = self._event.tables.table(POLLS).place or NOWHERE
            yield Loss(place, f"poll {name} has been published, and is no longer in Polls.")

    def lost_terms(self, poll: Poll) -> Iterator[Loss]:
        """The rows that a published poll rested on, if no record of its printing has them."""
        event = self._event
        for spec in (OPTIONS, VOTERS) if poll.name in self.polls and not poll.number else ():
            group, table = f"{spec.name} {poll.name}", event.tables.table(spec)
            struck = event.overlay.struck_rows.get(spec.name, ())
            now = table_facts(replace(table, rows=[*table, *struck]))
            before = self._sources.before(group)
            gone = [
                cause.place
                for cause in self._sources.causes(group, now)
                if cause.how == "gone" and not is_taken_back(before[cause.key], event)
            ]
            if gone:
                rows = f"{counted(len(gone), 'row')} of {spec.name}"
                yield Loss(Place(*gone[0][:2]), f"this has lost {rows} that a published poll had.")

    def lost_ballots(self, poll: Poll, ballots: Sequence[Ballot]) -> Iterator[Loss]:
        if poll.name not in self.polls:
            return
        before, here = self.counted(poll.name), set()
        then, unknown = set(map(normalise, before)), []
        for ballot in ballots:
            voter = poll.find(ballot.voter)
            here.add(code := normalise(voter.code if voter else ballot.label))
            if not voter and code not in then:
                unknown.append(ballot)
        if poll.takes_anyone:  # A new name is a new voter, unless it is typed over one that went.
            rows = {fact.place for code, fact in before.items() if normalise(code) not in here}
            unknown = [b for b in unknown if not b.voter or b.place._replace(column=0) in rows]
        yield from lost_ballots(self._event, str(poll), before, here, len(unknown))

    def of_poll(self, poll: Poll, verdicts: Sequence[Verdict], is_issued: bool) -> list[Cause]:
        """What has changed under a poll since it was last published. This is then forgotten."""
        groups = {"ballots": ballot_facts(verdicts, poll.is_ranked)}
        for spec in (LOG,) if is_issued else (LOG, POLLS, OPTIONS, VOTERS):
            facts = table_facts(self._event.tables.table(spec), ("Poll",))
            own = "" if spec is VOTERS else normalise(poll.name)
            groups[spec.name] = {name: fact for name, fact in facts.items() if fact.tag == own}
        return self._changes(groups, f" {poll.name}")

    def of_standings(self) -> list[Cause]:
        tables = map(self._table, (SCORES, PRIZES, LOG))
        causes = self._changes({t.spec.name: table_facts(t, ("Poll",)) for t in tables})
        return [cause for cause in causes if not cause.tag]

    def save(self, polls: Mapping[str, Mapping[str, Any]]) -> None:
        self._event.records.put(_RECORD, polls)

    def counted(self, name: str) -> Facts:
        return self._sources.before(f"ballots {name}")

    def _table(self, spec: TableSpec) -> Table:
        """Nothing rests on a total, which changes and moves with every line that is added."""
        if spec is SCORES:
            return lines_of_scores(self._event, self._event.problems.empty_copy())
        return self._event.tables.table(spec)

    def _changes(self, groups: Mapping[str, Facts], suffix: str = "") -> list[Cause]:
        causes = [
            cause._replace(group=group)
            for group, facts in groups.items()
            for cause in self._sources.causes(group + suffix, facts)
        ]
        self._sources.save({group + suffix: facts for group, facts in groups.items()})
        return telling(causes)
