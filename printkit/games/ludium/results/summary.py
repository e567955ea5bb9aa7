"""What `score` says at the terminal. Others may be looking, so it is given no secret."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from printkit.games.ludium.results.reports import RoundReport
from printkit.games.ludium.rules.play import Play, Round
from printkit.games.ludium.rules.prizes import Ending
from printkit.games.ludium.rules.setup import NATIONAL
from printkit.language import counted, listed
from printkit.lifecycle.revisions import Change

_MOST_NAMED = 20


def in_brief(changes: Sequence[Change]) -> str:
    # A statement's code needs parting from its figures.
    told = (f"{c.whose}{'' if c.kind == 'ip' else ':'} {c.before} → {c.after}" for c in changes)
    return listed(told, most=_MOST_NAMED)


def revision_lines(report: RoundReport) -> Iterator[str]:
    if report.changes:
        yield f"Round {report.number} has changed, and is now at revision {report.revision}."
    yield from change_lines(report.changes, "  ")


def change_lines(
    changes: Sequence[Change], start: str = "Changed since it was published. "
) -> Iterator[str]:
    for figure, alike in groupby(changes, lambda change: change.figure):
        yield f"{start}{figure}: {in_brief(list(alike))}"


def state_of_play(play: Play, shown: Ending, lacking: str) -> Iterator[str]:
    if not play.counted_rounds:
        yield "No ballot has been entered yet."
    else:
        yield from _round(play.counted_rounds[-1])
    if play.waiting_lines:
        waiting = counted(play.waiting_lines, "Log line is", "Log lines are")
        yield f"{waiting} waiting for a later round."
    yield from _elections(play)
    if play.platform and play.platform.tied:
        tied, places = play.platform.tied, play.platform.open_places
        yield (
            f"The national platform is not settled: {listed(s.code for s in tied)} tie for"
            f" {counted(places, 'place')}. For each that goes through, write a Log line such as:"
            f" Round end, Action tiebreak, Statement {tied[0].code}."
        )
    elif play.platform:
        codes = listed(statement.code for statement in play.platform.statements)
        yield f"The national platform is settled: {codes}."
    if lacking == "Agents":
        yield "The prizes wait: Koithuo has statements but no Agents. Run printkit draw."
    elif lacking:
        yield "The prizes wait: there are Agents, but the secret Koithuo table has no statements."
    if shown.star:
        yield f"The Shining Star of Light goes to {shown.star}."
    if shown.chalice:
        yield f"The Chalice of Saethryd goes to {shown.chalice}."


def next_step(play: Play) -> str:
    current = play.open_round
    if current is None:
        return "see DIR/output/control/script.pdf for what to read out, and anything still awaited."
    if current.half_typed:
        return "finish that row. If the ballot really is short, run: printkit score DIR"
    if current.has_ballot:
        return "enter the missing ballots, or close the round in the Log. Then score again."
    if not any(current.lists.values()):
        return "type the statements into Statements, then run: printkit ballots DIR"
    if current.issued:
        return f"enter the round {current.number} ballots, then run: printkit score DIR"
    return f"print the round {current.number} ballots with: printkit ballots DIR"


def _round(past: Round) -> Iterator[str]:
    yield f"Round {past.number} is {'final' if past.final else 'PROVISIONAL'}."
    for verdict in past.half_typed[:_MOST_NAMED]:
        votes = f"{len(verdict.votes)} of {past.poll.most_votes} votes"
        yield f"  It waits for {verdict.place}, which has {votes} and may be half typed."
    for tally in past.tallies:
        absent = tally.not_entered
        parts = f"{len(tally.valid)} valid + {len(tally.void)} void + {len(absent)} missing"
        yield f"  {tally.scope}: {tally.expected} expected = {parts}"
        for ballot in tally.void[:_MOST_NAMED]:
            yield f"    Void: {ballot.voter}, {ballot.void} ({ballot.place})"
        if len(tally.void) > _MOST_NAMED:
            yield f"    The rest are listed in output/control/round-{past.number}/audit.pdf"
        for label, people in (("Missing", absent), ("Typed only once", tally.typed_once)):
            if people:
                yield f"    {label}: {listed(people, most=_MOST_NAMED)}"


def _elections(play: Play) -> Iterator[str]:
    for scope, election in play.elections.items():
        winner = election.winner
        if winner and scope == NATIONAL:
            yield f"The Speaker is {winner.name} of {winner.district}."
        elif winner and not play.speaker:
            yield f"{scope}'s Regional Nominee is {winner.name} of {winner.district}."
        elif not winner and election.ballots:
            last = election.ballots[-1]
            state = f"waits for {listed(last.awaited, most=_MOST_NAMED)}"
            state = state if last.awaited else "elected nobody, so another is due"
            yield f"Roll call, {scope}: ballot {last.number} {state}."
