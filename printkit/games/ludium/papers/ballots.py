"""A round's ballots: one for each delegate present, a few spares, and the list as text."""

from collections.abc import Iterator
from functools import partial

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


def _ballots(spare: bool, run: BallotRun) -> Iterator[Printout]:
    for name, issued in _files(run, "spare-ballots" if spare else "ballots"):
        choices = [Choice(s.code, s.text, s.district) for s in issued.statements]
        question = Question(run.round, issued.scope, issued.fingerprint, choices)
        shared = {"question": question, "round": run.round, "scope": issued.scope}
        shared |= {"rules": run.rules, "spare": spare}
        holders = [Holder(voter.code, voter.name, voter.district) for voter in issued.voters]
        items = [Item(shared | {"holder": h}, f"{h.code} {h.name}", h[:2]) for h in holders]
        if spare:
            numbers = range(1, max(_FEWEST_SPARES, len(holders) // _VOTERS_PER_SPARE) + 1)
            items = [Item(shared | {"holder": Holder(spare=n)}, f"Spare {n}") for n in numbers]
        scope = "National" if issued.scope == NATIONAL else issued.scope
        yield Printout(items, name, f"Round {run.round} {'spare ' * spare}ballot · {scope}")


def _online_forms(run: BallotRun) -> Iterator[Printout]:
    for name, issued in _files(run, "online-form"):
        yield Printout([Item({"statements": issued.statements})], name)


def _files(run: BallotRun, stem: str) -> list[tuple[str, BallotList]]:
    names = slugs(issued.scope for issued in run.lists)
    return [(f"round-{run.round}/{stem}-{names[issued.scope]}", issued) for issued in run.lists]


_named, _spares = partial(_ballots, False), partial(_ballots, True)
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
