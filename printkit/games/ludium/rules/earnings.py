"""What a count pays to the creators and sponsors of its statements."""

from collections.abc import Iterator, Sequence

from printkit.games.ludium.rules.setup import Statement
from printkit.games.ludium.rules.state import State, StatementStatus
from printkit.games.ludium.rules.tally import Result, Tally, influence
from printkit.games.ludium.wording import say
from printkit.matching import normalise
from printkit.voting.counting import Count
from printkit.voting.postings import Posting, ranks


def pay(count: Count, statements: Sequence[Statement], state: State) -> Tally:
    """Work out what each statement earns, and add it to the state's postings."""
    votes, results = [count.received[statement.code] for statement in statements], []
    for statement, received, rank in zip(statements, votes, ranks(votes), strict=True):
        status = state.statuses[normalise(statement.code)]
        bonus = state.setup.prices.power_ip if status.power and count.valid else 0
        sponsors = [district for district in status.sponsors if district != statement.district]
        ip = influence(received, count.votes)
        result = Result(statement, received, rank, ip, bonus, sponsors)
        state.postings += _postings(result, status, count.votes, state.round)
        results.append(result)
    return Tally(**vars(count), results=results)


def _postings(
    result: Result, status: StatementStatus, votes: int, number: int
) -> Iterator[Posting]:
    code = result.statement.code
    earners = [(result.statement.district, say("created", code=code), status.statement.place)]
    earners += [(d, say("sponsored", code=code), status.sponsors[d]) for d in result.sponsors]
    for holder, role, place in earners:
        if result.ip:
            share = say("share", role=role, votes=result.votes, of=votes)
            yield Posting(holder, "ip", result.ip, number, share, place, code)
        if result.bonus:
            power = say("power", role=role)
            yield Posting(holder, "ip", result.bonus, number, power, status.power or place, code)
