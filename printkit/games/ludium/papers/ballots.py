"""A round's ballots: one for each delegate present, a few spares, and the list as text."""

from collections.abc import Iterator

from printkit.games.ludium.rounds import BallotList, BallotRun
from printkit.games.ludium.rules.setup import NATIONAL
from printkit.matching import slugs
from printkit.papers.layouts.form import Form, Holder, Question
from printkit.papers.layouts.form_rows import Choice
from printkit.papers.layouts.non_pdf import PlainText
from printkit.papers.paper import Item, Paper, Printout

_FEWEST_SPARES = 3
_VOTERS_PER_SPARE = 20

_BALLOT = Form("ballot-correction.md", captions=("Name", "District", "Delegate code"))


def _named(run: BallotRun) -> Iterator[Printout]:
    names = slugs(issued.scope for issued in run.lists)
    for issued in run.lists:
        shared = _context(run, issued, spare=False)
        items = [
            Item(
                shared | {"holder": Holder(voter.code, voter.name, voter.district)},
                f"{voter.code} {voter.name}",
                (voter.code, voter.name),
            )
            for voter in issued.voters
        ]
        name = f"round-{run.round}/ballots-{names[issued.scope]}"
        yield Printout(items, name, _title(run, issued, "ballot"))


def _spares(run: BallotRun) -> Iterator[Printout]:
    names = slugs(issued.scope for issued in run.lists)
    for issued in run.lists:
        shared = _context(run, issued, spare=True)
        count = max(_FEWEST_SPARES, len(issued.voters) // _VOTERS_PER_SPARE)
        items = [
            Item(shared | {"holder": Holder(spare=number)}, f"Spare {number}")
            for number in range(1, count + 1)
        ]
        name = f"round-{run.round}/spare-ballots-{names[issued.scope]}"
        yield Printout(items, name, _title(run, issued, "spare ballot"))


def _online_forms(run: BallotRun) -> Iterator[Printout]:
    names = slugs(issued.scope for issued in run.lists)
    for issued in run.lists:
        name = f"round-{run.round}/online-form-{names[issued.scope]}"
        yield Printout([Item({"statements": issued.statements})], name)


def _title(run: BallotRun, issued: BallotList, kind: str) -> str:
    scope = "National" if issued.scope == NATIONAL else issued.scope
    return f"Round {run.round} {kind} · {scope}"


def _context(run: BallotRun, issued: BallotList, spare: bool) -> dict[str, object]:
    choices = [Choice(s.code, s.text, s.district) for s in issued.statements]
    return {
        "question": Question(run.round, issued.scope, issued.fingerprint, choices),
        "round": run.round,
        "scope": issued.scope,
        "rules": run.rules,
        "spare": spare,
    }


PAPERS = (
    Paper("ballots", "Ballots", "ballots", "public", _BALLOT, _named, "ballot.md"),
    Paper("spare-ballots", "Spare ballots", "ballots", "public", _BALLOT, _spares, "ballot.md"),
    Paper(
        "online-form",
        "Online form",
        "ballots",
        "public",
        PlainText(),
        _online_forms,
        "online-form.txt",
    ),
)
