"""Which papers, and whose copies of them, a command was asked for."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from printkit.language import listed, quoted
from printkit.matching import normalise, normalise_heading, slug
from printkit.papers.paper import Paper, Printout
from printkit.problems import Place, Refusal, did_you_mean


class Selection(NamedTuple):
    only: Sequence[str] = ()
    who: Sequence[str] = ()
    export: str = ""
    guides: bool = False


class PrintJob(NamedTuple):
    paper: Paper
    printout: Printout


def paper_named(name: str, papers: Sequence[Paper]) -> Paper:
    """Find a paper by name. A handout also answers to its file's name, unless a paper has it."""
    for paper in papers:
        if normalise_heading(paper.name) == normalise_heading(name):
            return paper
    for paper in papers:
        if "/" in paper.name and paper.name.partition("/")[2] == slug(name.removesuffix(".md")):
            return paper
    names = [paper.name for paper in papers]
    remedy = did_you_mean(name, names) or f" The papers are {listed(names)}."
    raise Refusal(Place("--only"), f"this kit has no paper named {quoted(name)}.{remedy}")


def covers(head: Paper, paper: Paper) -> bool:
    return f"{paper.name}/".startswith(f"{head.name}/")


def reprints(
    jobs: Sequence[PrintJob], who: Sequence[str], absent: Mapping[str, str]
) -> list[PrintJob]:
    everything = [item for job in jobs for item in job.printout.items]
    known = {name for item in everything for name in item.names}
    offered = sorted({name for item in everything if not item.secret for name in item.names})
    for name in who:
        for reason in (
            why for person, why in absent.items() if normalise(person) == normalise(name)
        ):
            raise Refusal(Place("--for"), reason)
        if normalise(name) not in map(normalise, known):
            remedy = did_you_mean(name, offered) or " Give a code, a name or a card's title."
            raise Refusal(Place("--for"), f"nothing here is printed for {quoted(name)}.{remedy}")
    keys = set(map(normalise, who))
    found = []
    for paper, printout in jobs:
        if items := [
            item for item in printout.items if not keys.isdisjoint(map(normalise, item.names))
        ]:
            whose = "reprint" if items[0].secret else slug(" ".join(who))
            name = f"reprints/{(printout.name or paper.name).replace('/', '-')}-{whose}"
            reprint = printout._replace(items=items, name=name, whole=printout.items)
            found.append(PrintJob(paper, reprint))
    return found
