"""An archive's ballots, and the few records that its scoring rests on."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from printkit.commands.aliases import Aliases
from printkit.commands.sheet_copies import Grid, ballot_grid
from printkit.event.records import Records
from printkit.lifecycle import published, sources
from printkit.lifecycle.issuing import Issued, by_code
from printkit.matching import normalise
from printkit.problems import Place, Problems
from printkit.voting.answers import Deadline
from printkit.voting.box import BallotBox
from printkit.voting.judging import Verdict, judge
from printkit.voting.poll import Option, Poll, fingerprint

_SHUFFLES = 8
"""Each ballot is offered this many swaps, since some would make one of the two void."""


class ArchivedPoll:
    """This holds the ballots that a poll counted, dealt again among those who cast them."""

    def __init__(self, box: BallotBox, aliases: Aliases, random: Random) -> None:
        self.box, self._aliases = box, aliases
        self.poll = box.poll._replace(name=aliases.redactor.redact(box.poll.name))
        self.verdicts = _shuffled(box.poll, judge(box.poll, box.ballots, Problems()), random)

    @property
    def lone_weights(self) -> int:
        """Count the ballots whose weight no other has, and which could not be swapped."""
        weights = [verdict.voter.weight for verdict in self.verdicts]
        return sum(weights.count(weight) == 1 for weight in {*weights}) if {*weights} - {1} else 0

    def grid(self) -> Grid:
        poll, aliases, rows = self.poll, self._aliases, []
        for at, verdict in enumerate(self.verdicts):
            code = f"{poll} {at}" if poll.takes_anyone else verdict.voter.code
            votes = [*map(aliases.redactor.redact, verdict.votes)]
            row = (
                "" if poll.is_secret else aliases.code_for(code),
                "void" if verdict.void else "",
                [] if verdict.void else votes if poll.is_ranked else sorted(votes),
            )
            rows += [row, row] if poll.double_entry and verdict.handed_in else [row]
        return ballot_grid(poll, sorted(rows, key=lambda row: (len(row[0]), row)))


def _shuffled(poll: Poll, verdicts: Sequence[Verdict], random: Random) -> list[Verdict]:
    """Swap ballots between voters of one list and weight, wherever both ballots stay valid."""
    classes: dict[tuple[str, int], list[Verdict]] = {}
    for verdict in random.sample(verdicts, len(verdicts)):
        classes.setdefault((verdict.voter.scope, verdict.voter.weight), []).append(verdict)

    def fits(ballot: Verdict, holder: Verdict) -> bool:
        return bool(ballot.void) or not poll.void_reason(holder.voter, ballot.votes)

    for own in classes.values():
        for one in [*range(len(own))] * _SHUFFLES:
            first, second = own[one], own[other := random.randrange(len(own))]
            if fits(first, second) and fits(second, first):
                own[one] = first._replace(votes=second.votes, void=second.void)
                own[other] = second._replace(votes=first.votes, void=first.void)
    return [verdict for own in classes.values() for verdict in own]


def archived_records(
    old: Records, issued: Sequence[Issued], polls: Sequence[ArchivedPoll], aliases: Aliases
) -> Iterator[tuple[str, bytes]]:
    """Yield what was printed for each poll, and whom each published one waited for."""
    new, was = Records(Path(old.folder, "no such folder"), Problems()), published.Published(old)
    for one in issued:
        _renamed(one, aliases).save(new)
    publications, facts = {}, {}
    for archived in polls:
        poll, name = archived.poll, archived.box.poll.name
        if name not in was.final or (archived.box.is_open and poll.nouns.is_numbered):
            continue
        then, voted = was.final[name], {normalise(v.voter.code) for v in archived.verdicts}
        expected = (
            [] if poll.is_secret or poll.takes_anyone else [*then.missing, *was.counted(name)]
        )
        codes = {aliases.code_for(code): normalise(code) in voted for code in expected}
        missing = sorted(code for code, has_voted in codes.items() if not has_voted)
        publications[poll.name] = published.Publication(Deadline(), missing, then.expected)
        fact = sources.Fact(0, Place(f"ballots/{poll.folder}/ballots.xlsx"))
        facts[f"{sources.BALLOTS} {poll.name}"] = dict.fromkeys(sorted({*codes} - {*missing}), fact)
    if publications:
        sources.Sources(new).save(facts)
        new.put(published.RECORD, {"polls": publications, "figures": {}})
    return ((f"records/{name}.json", content) for name, content in new.changed.items())


def _renamed(issued: Issued, aliases: Aliases) -> Issued:
    redact = aliases.redactor.redact

    def redacted(value: object) -> object:
        if isinstance(value, Mapping):
            return {redact(key): redacted(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return list(map(redacted, value))
        return redact(value) if isinstance(value, str) else value

    lists = {
        redact(scope): [Option(*map(redact, option)) for option in options]
        for scope, options in issued.lists.items()
    }
    voters = (
        voter._replace(
            code=aliases.code_for(voter.code),
            name=aliases.name_for(voter.code),
            group=redact(voter.group),
            scope=redact(voter.scope),
        )
        for voter in sorted(issued.voters.values(), key=lambda voter: aliases.number(voter.code))
    )
    return replace(
        issued,
        name=redact(issued.name),
        lists=lists,
        fingerprints={normalise(scope): fingerprint(options) for scope, options in lists.items()},
        terms={name: redacted(value) for name, value in issued.terms.items()},
        rests_on={name: redacted(value) for name, value in issued.rests_on.items()},
        voters=by_code(voters),
        serials=(),
    )
