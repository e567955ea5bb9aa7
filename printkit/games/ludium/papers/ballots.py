"""A round's ballots, and its lists as text for an online form."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from printkit.games.ludium.rounds import BallotRun
from printkit.games.ludium.rules.setup import NATIONAL, Setup
from printkit.games.ludium.wording import say
from printkit.matching import slugs
from printkit.papers.paper import Item, Printout, PublicPaper
from printkit.voting.printing.papers import PaperVote, ballot_papers, online_forms
from printkit.voting.printing.sides import ListSize
from printkit.voting.voters import Voter


def first_lists(setup: Setup) -> list[ListSize]:
    """Round 1, once every district has written its statements."""
    sizes = []
    for scope in setup.scopes(1):
        voters = [d for d in setup.delegates if d.attends(1) and setup.scope_of(1)(d) == scope]
        tables = len({voter.district for voter in voters})
        options = tables * setup.rules.statements_per_district
        sizes.append(ListSize.estimated(len(voters), tables, options))
    return sizes


@lru_cache(maxsize=1)  # So that a round's papers share the text that they set.
def _votes(run: BallotRun) -> list[PaperVote]:
    files = slugs(issued.scope for issued in run.lists)
    return [
        PaperVote(
            run.poll,
            issued.scope,
            str(say("national")) if issued.scope == NATIONAL else issued.scope,
            files[issued.scope],
            run.style,
            [Voter(person.code, person.name, person.district) for person in issued.voters],
            {"round": run.round, "scope": issued.scope, "rules": run.rules},
            issued.fingerprint,
            issued.colour,
        )
        for issued in run.lists
    ]


def _online_forms(run: BallotRun) -> Iterator[Printout]:
    files = slugs(issued.scope for issued in run.lists)
    for issued in run.lists:
        name = f"{run.poll.folder}/online-form-{files[issued.scope]}"
        yield Printout([Item({"statements": issued.statements})], name)


PAPERS: Sequence[PublicPaper[BallotRun]] = (*ballot_papers(_votes), online_forms(_online_forms))
