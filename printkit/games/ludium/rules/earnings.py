"""What a count pays to the creators and sponsors of its statements."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from printkit.games.ludium.rules.setup import Statement
from printkit.games.ludium.rules.state import StatementStatus
from printkit.games.ludium.rules.tally import Result, Tally, tally_of
from printkit.games.ludium.wording import say
from printkit.problems import Place
from printkit.voting.counting import Count
from printkit.voting.postings import Posting


class Stake(NamedTuple):
    """Who stands to earn from a statement on the ballot, each with the line that says so."""

    statement: Statement
    created: Place
    sponsors: Mapping[str, Place]
    power: Place | None

    @classmethod
    def of(cls, statement: Statement, status: StatementStatus) -> "Stake":
        return cls(statement, status.statement.place, dict(status.sponsors), status.power)


def earnings(
    count: Count, stakes: Sequence[Stake], bonus: int, number: int
) -> tuple[Tally, list[Posting]]:
    tally = tally_of(
        count,
        [stake.statement for stake in stakes],
        {s.code: bonus if power else 0 for s, _, _, power in stakes},
        {s.code: [d for d in sponsors if d != s.district] for s, _, sponsors, _ in stakes},
    )
    paid = zip(tally.results, stakes, strict=True)
    return tally, [p for one in paid for p in _postings(*one, tally.votes, number)]


def _postings(result: Result, stake: Stake, all_votes: int, number: int) -> Iterator[Posting]:
    code = result.statement.code
    earners = [(result.statement.district, say("created", code=code), stake.created)]
    earners += [(d, say("sponsored", code=code), stake.sponsors[d]) for d in result.sponsors]
    for holder, role, place in earners:
        if result.ip:
            share = say("share", role=role, votes=result.votes, of=all_votes)
            yield Posting(holder, "ip", result.ip, number, share, place, code)
        if result.bonus:
            power = say("power", role=role)
            yield Posting(holder, "ip", result.bonus, number, power, stake.power or place, code)
