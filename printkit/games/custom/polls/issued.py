"""What was printed for each poll, and what counts when the tables have been edited since."""

import json
import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from printkit.event.records import Records, digest
from printkit.games.custom.polls.terms import NOUNS, SCOPE, SECRET_NOUNS, PollSpec, Proposal
from printkit.games.custom.polls.wording import say
from printkit.language import Phrase, listed
from printkit.matching import normalise
from printkit.problems import Answer, Place, Problems
from printkit.voting.poll import Option, Poll
from printkit.voting.voters import Directory, Voter

_RECORD = re.compile(r"poll-([0-9]+)")
_NO_NAMES = "this poll is secret, so no entry may say whose it is. Type its serial, or nothing."
_EDITED = "edited after printing"
_AS_PRINTED = Answer("printed", "Count it as printed", "put back what was there.")
_AS_NOW = Answer(
    "now",
    "Count it as it is now",
    "run printkit ballots --reissue, or if it has ballots, rename it and their folder.",
)


class Issued(NamedTuple):
    number: int
    """In the ballots' QR codes. It stays when the polls are put in another order."""
    terms: PollSpec
    voters: Sequence[Voter]
    serials: Sequence[str] = ()
    """A secret poll's, spares included. Nothing says who got which."""
    printing: int = 1

    @property
    def fingerprint(self) -> str:
        return digest(json.dumps(self.terms).encode())[:16]

    def save(self, records: Records) -> None:
        voters = [(voter.code, voter.name, voter.weight) for voter in self.voters]
        record = {"terms": self.terms._asdict(), "voters": voters, "serials": self.serials}
        records.put(f"poll-{self.number}", record | {"printing": self.printing})


def read_issued(records: Records) -> dict[str, Issued]:
    """By the `key` of the poll's name."""
    found = {}
    for match in filter(None, map(_RECORD.fullmatch, records.formats)):
        record = records.get(match[0])
        options = [Proposal(*option) for option in record["terms"]["options"]]
        terms = PollSpec(**record["terms"] | {"options": options})
        voters = [Voter(code, name, "", SCOPE, weight) for code, name, weight in record["voters"]]
        found[normalise(terms.name)] = Issued(
            int(match[1]), terms, voters, record["serials"], record["printing"]
        )
    return found


def terms_that_count(typed: PollSpec, place: Place, issued: Issued, problems: Problems) -> PollSpec:
    printed = issued.terms._replace(name=typed.name)
    then, now = (terms._replace(options=sorted(terms.options)) for terms in (printed, typed))
    if then == now:
        return printed
    # The ballots in the room cannot become secret or ranked, or stop being so.
    can_change = (then.is_ranked, then.is_secret) == (now.is_ranked, now.is_secret)
    table = "Polls" if then.options == now.options else "Options"
    message = f"poll {typed.name} has changed in {table} since its ballots were printed."
    if not can_change:
        message += f" To vote in the new way, {_AS_NOW.edit}"
    answers = (_AS_PRINTED, _AS_NOW) if can_change else (_AS_PRINTED,)
    choice = problems.ask(place, message, _EDITED, *answers, about=[then, now])
    return typed if choice == _AS_NOW.name else printed


def with_weights_that_count(
    issued: Issued, place: Place, voters: Sequence[Voter], problems: Problems
) -> Issued:
    weights = {normalise(voter.code): voter.weight for voter in voters}
    now = [
        voter._replace(weight=weights.get(normalise(voter.code), voter.weight))
        for voter in issued.voters
    ]
    edited = [new for new, old in zip(now, issued.voters, strict=True) if new != old]
    if not (edited and issued.terms.is_weighted):
        return issued
    choice = problems.ask(
        place,
        f"the Weight of {listed(edited, most=5)} has changed since the ballots of poll"
        f" {issued.terms.name} were printed.",
        _EDITED,
        _AS_PRINTED,
        _AS_NOW,
        about=[issued.number, issued.printing, *edited],
    )
    return issued._replace(voters=now) if choice == _AS_NOW.name else issued


def roll_of(
    voters: Sequence[Voter], issued: Issued | None, expected: Collection[str] | None = None
) -> list[Voter]:
    """Today's voters, with the weights that were printed, and those who have since left.

    `expected` has the `key` of each that a published poll waited for.
    """
    roll = list(voters)
    if issued:
        then = {normalise(voter.code): voter for voter in issued.voters}
        roll = [v._replace(weight=then.pop(normalise(v.code), v).weight) for v in voters]
        # If the whole table has gone, nobody has left.
        roll += [voter._replace(expected=not voters) for voter in then.values()]
    if expected is not None:
        roll = [voter._replace(expected=normalise(voter.code) in expected) for voter in roll]
    return roll


def poll_of(terms: PollSpec, roll: Sequence[Voter], issued: Issued | None) -> Poll:
    def void_reason(voter: Voter | None, votes: Sequence[str]) -> Phrase | None:
        if len(votes) > terms.marks:
            return say("too-many", marks=len(votes), allowed=terms.marks)
        return None if votes else say("unmarked")

    serials = issued.serials if issued else ()
    voters = (
        roll if terms.is_weighted else [v._replace(weight=1) if v.weight != 1 else v for v in roll]
    )
    if terms.is_secret:
        # A number may be somebody's code and a serial too.
        named = [voter for voter in roll if not normalise(voter.code).isdigit()]
        voters = [voter._replace(expected=False, bar=_NO_NAMES) for voter in named]
        voters += [Voter(serial, "", "", SCOPE, expected=False) for serial in serials]
    options = [
        Option(code, "" if terms.budget is None else str(say("cost", cost=f"{cost:,}")), text)
        for code, text, cost in terms.options
    ]
    return Poll(
        SECRET_NOUNS if terms.is_secret else NOUNS,
        issued.number if issued else 0,
        terms.name,
        {SCOPE: options},
        {voter.code: voter for voter in voters},
        Directory(voters, "Voters"),
        terms.marks,
        void_reason,
        fingerprints={SCOPE: issued.fingerprint} if issued else {},
        is_ranked=terms.is_ranked,
        is_secret=terms.is_secret,
        takes_anyone=not (serials if terms.is_secret else roll),
        allows_fewer=True,
        question=terms.question,
    )
