"""Ludium's ballot box, as the scanner sees it."""

from collections.abc import Collection, Sequence

from printkit.event.folder import Event
from printkit.games.ludium.rounds import fingerprint, read_issued
from printkit.games.ludium.rules.setup import Setup
from printkit.matching import key
from printkit.problems import NOWHERE, Refusal
from printkit.voting.ballot_box import ScannedRow, Voter
from printkit.voting.scan.workbook import scanned_workbook
from printkit.voting.validity import void_reason


class LudiumBallotBox:
    """For the latest round that was printed."""

    def __init__(self, event: Event, setup: Setup) -> None:
        issued = read_issued(event.records, setup.rules)
        event.problems.stop_on_errors()
        if not issued:
            raise Refusal(NOWHERE, "no ballots have been printed yet. First run: printkit ballots")
        self.round = max(issued)
        self.folder = event.ballots / f"round-{self.round}"
        self.full_ballot = setup.rules.votes_per_ballot
        scope_of = setup.scope_of(self.round)
        self.voters = [
            Voter(person.code, person.name, scope_of(person))
            for person in setup.people
            if person.role == "delegate" and setup.district(person.district)
        ]
        self._setup = setup
        lists = issued[self.round].lists
        self._fingerprints = {key(scope): fingerprint(found) for scope, found in lists.items()}
        self._statements = [statement for found in lists.values() for statement in found]
        # A printed district that is no longer listed has been renamed in Statements.
        self._creators = {key(s.code): setup.district(s.district) for s in setup.statements}
        for printed in self._statements:
            if district := setup.district(printed.district):
                self._creators[key(printed.code)] = district

    def is_current(self, scope: str, fingerprint: str) -> bool:
        return self._fingerprints.get(key(scope)) == fingerprint

    def void_reason(self, voter: Voter | None, votes: Collection[str]) -> str:
        delegate = voter and self._setup.directory.find(voter.code)
        own = delegate and self._setup.district(delegate.district)
        own_votes = sum(self._creators.get(key(code)) is own for code in votes) if own else 0
        return void_reason(self._setup.rules, len(votes), own_votes)

    def workbook(self, rows: Sequence[ScannedRow], accent: str) -> bytes:
        statements = [(s.code, s.district, s.text) for s in self._statements]
        return scanned_workbook(self.round, rows, statements, self.full_ballot, accent)
