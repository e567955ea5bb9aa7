"""A round as a poll: who votes on which list, and what makes a ballot void."""

from collections.abc import Mapping, Sequence

from printkit.games.ludium.rules.setup import Delegate, Setup, Statement
from printkit.games.ludium.wording import say
from printkit.language import Phrase
from printkit.voting.poll import Nouns, Option, Poll
from printkit.voting.voters import Voter

NOUNS = Nouns("delegate", "statement", "district", "round", asides=("region",))


def options_of(statements: Sequence[Statement]) -> list[Option]:
    return [Option(statement.code, statement.district, statement.text) for statement in statements]


def poll_of(setup: Setup, number: int, lists: Mapping[str, Sequence[Statement]]) -> Poll:
    rules, scope_of = setup.rules, setup.scope_of(number)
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
        absence = bar = ""
        if person.role != "delegate":
            bar = f"{person} is a {person.role}, and has no vote. Check the code."
        elif not setup.district(person.district):
            bar = setup.why_no_district(person.district)
        elif not person.attends(number):
            why = "marked Absent" if person.absent else f"not present in round {number}"
            absence = f"is {why} in Delegates"
        return Voter(person.code, person.name, person.district, scope_of(person), 1, absence, bar)

    return Poll(
        NOUNS,
        number,
        str(number),
        {scope: options_of(statements) for scope, statements in lists.items()},
        {p.code: voter(p) for p in dict.fromkeys((*setup.delegates, *setup.people))},
        setup.directory,
        rules.votes_per_ballot,
        void_reason,
        is_split=not rules.is_national(number),
        double_entry=rules.double_entry,
    )
