"""A round as a poll: who votes on which list, and what makes a ballot void."""

from collections.abc import Sequence
from dataclasses import replace

from printkit.games.ludium.rules.play import Lists, seats_of
from printkit.games.ludium.rules.setup import Delegate, Setup, Statement
from printkit.games.ludium.settings import Rules
from printkit.games.ludium.wording import say
from printkit.language import Phrase
from printkit.lifecycle.issuing import Issued
from printkit.matching import normalise
from printkit.voting.poll import Nouns, Option, Poll
from printkit.voting.voters import Voter

NOUNS = Nouns("delegate", "statement", "district", "round", asides=("region",))


def options_of(statements: Sequence[Statement]) -> list[Option]:
    return [Option(statement.code, statement.district, statement.text) for statement in statements]


def rules_of(setup: Setup, issued: Issued | None) -> Rules:
    """Return the rules with the limits that a round's ballot printed."""
    return replace(setup.rules, **issued.terms) if issued else setup.rules


def poll_of(setup: Setup, number: int, lists: Lists, issued: Issued | None) -> Poll:
    rules, scope_of = rules_of(setup, issued), setup.scope_of(number)
    seats, is_frozen = seats_of(issued), bool(issued and issued.is_frozen)
    scopes = {normalise(scope): scope for scope in lists}
    creators = {s.code: s.district for statements in lists.values() for s in statements}

    def void_reason(voter: Voter | None, votes: Sequence[str]) -> Phrase | None:
        wanted = rules.votes_per_ballot
        if len(votes) > wanted:
            return say("too-many", votes=len(votes), wanted=wanted)
        if len(votes) < (wanted if rules.short_ballots == "void" else 1):
            return say("too-few", votes=len(votes), wanted=wanted)
        own = list(map(creators.get, votes)).count(voter.group) if voter else 0
        if own > rules.max_own_votes:
            return say("too-many-own", own=own, allowed=rules.max_own_votes)
        return None

    def voter(person: Delegate) -> Voter:
        person, absence, bar = setup.seated(person, seats), "", ""
        scope = scopes.get(normalise(scope_of(person)), "")
        if person.role != "delegate":
            bar = f"{person} is a {person.role}, and has no vote. Check the code."
        elif not setup.district(person.district):
            bar = setup.why_no_district(person.district)
        elif not scope:
            bar = f"{person} is in {person.region}, which had no ballot then. Check the code."
        elif not person.attends(number):
            why = "marked Absent" if person.absent else f"not present in round {number}"
            absence = f"is {why} in Delegates"
        expected = not bar and (normalise(person.code) in seats or not (absence or is_frozen))
        return Voter(person.code, person.name, person.district, scope, 1, expected, absence, bar)

    return Poll(
        NOUNS,
        number,
        str(number),
        {scope: options_of(statements) for scope, statements in lists.items()},
        {person.code: voter(person) for person in setup.seating_order},
        setup.directory,
        rules.votes_per_ballot,
        void_reason,
        is_split=not rules.is_national(number),
        double_entry=rules.double_entry,
        allows_fewer=rules.short_ballots == "count",
        most_own=rules.max_own_votes,
    )
