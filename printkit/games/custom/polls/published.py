"""Which polls stand published, what they rested on, and whether that is still there."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from printkit.event.changes import Cause, Facts, Sources, table_facts, telling
from printkit.event.folder import Event
from printkit.games.custom.polls.tables import LOG, OPTIONS, POLLS, PRIZES, SCORES, VOTERS
from printkit.matching import key
from printkit.problems import NOWHERE, Place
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
        return set(map(key, [*self.polls[name]["missing"], *self._counted(name)]))

    def losses(
        self, polls: Sequence[Poll], entered: Mapping[str, Sequence[Ballot]]
    ) -> Iterator[tuple[Place, str]]:
        event = self._event
        for spec in (SCORES, PRIZES, LOG):
            if spec.name in self._sources:
                now = table_facts(event.tables.table(spec))
                yield from self._sources.lost(spec.name, now, event)
        for name in (name for name in self.polls if name not in entered):
            place = event.tables.table(POLLS).place or NOWHERE
            yield place, f"poll {name} has been published, and is no longer in Polls."
        for poll in (poll for poll in polls if poll.name in self.polls):
            before, here, unplaced = self._counted(poll.name), set(), 0
            for ballot in entered[poll.name]:
                voter = poll.find(ballot.voter)
                code = voter.code if voter else ballot.voter or str(ballot.place)
                here.add(key(code))
                unplaced += not voter and code not in before
            yield from lost_ballots(event, str(poll), before, here, unplaced)

    def of_poll(self, poll: Poll, verdicts: Sequence[Verdict], is_issued: bool) -> list[Cause]:
        """What has changed under a poll since it was last published. This is then forgotten."""
        groups = {"ballots": ballot_facts(verdicts, poll.is_ranked)}
        for spec in (LOG,) if is_issued else (LOG, POLLS, OPTIONS, VOTERS):
            facts = table_facts(self._event.tables.table(spec), ("Poll",))
            own = "" if spec is VOTERS else key(poll.name)
            groups[spec.name] = {name: fact for name, fact in facts.items() if fact.tag == own}
        return self._changes(groups, f" {poll.name}")

    def of_standings(self) -> list[Cause]:
        tables = map(self._event.tables.table, (SCORES, PRIZES, LOG))
        causes = self._changes({t.spec.name: table_facts(t, ("Poll",)) for t in tables})
        return [cause for cause in causes if not cause.tag]

    def save(self, polls: Mapping[str, Mapping[str, Any]]) -> None:
        self._event.records.put(_RECORD, polls)

    def _counted(self, name: str) -> Facts:
        return self._sources.before(f"ballots {name}")

    def _changes(self, groups: Mapping[str, Facts], suffix: str = "") -> list[Cause]:
        causes = [
            cause._replace(group=group)
            for group, facts in groups.items()
            for cause in self._sources.causes(group + suffix, facts)
        ]
        self._sources.save({group + suffix: facts for group, facts in groups.items()})
        return telling(causes)
