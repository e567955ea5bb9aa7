"""The round's list as text, to paste into an online form."""

from collections.abc import Iterator

from printkit.games.ludium.rounds import BallotRun
from printkit.matching import slugs
from printkit.papers.layouts.non_pdf import PlainText
from printkit.papers.paper import Item, Paper, Printout


def _lists(run: BallotRun) -> Iterator[Printout]:
    names = slugs(found.scope for found in run.lists)
    for found in run.lists:
        name = f"round-{run.round}/online-form-{names[found.scope]}"
        yield Printout([Item({"statements": found.statements})], name)


PAPERS = (
    Paper(
        "online-form", "Online form", "ballots", "public", PlainText(), _lists, "online-form.txt"
    ),
)
