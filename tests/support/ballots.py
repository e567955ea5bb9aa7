"""Printing ballots for a made-up list, without an event folder."""

from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import NamedTuple

from printkit.games.ludium.papers.ballots import PAPERS
from printkit.papers.layouts.form_map import FormMap
from printkit.papers.press import Press
from printkit.papers.settings import PrintSettings
from printkit.papers.theme import Theme
from printkit.pdf import geometry
from printkit.pdf.fonts import Fonts
from printkit.pdf.pictures import Pictures
from printkit.problems import Problems

DISTRICTS = ("Oakham", "Elm Cross", "Ashby Vale", "Birchmoor")
_VERBS = ("Fund", "Open", "Repair", "Protect", "Double", "Guarantee", "Publish plans for")
_THINGS = (
    "night buses", "public libraries", "school kitchens", "river paths", "tenants' advice centres",
    "apprenticeships in every trade", "flood defences", "community-owned wind farms",
)  # fmt: skip
_TERMS = (
    "", " by 2040", " in every town of the region", ", paid for by a levy on empty buildings",
    " within five years, and let residents vote on where the money goes",
)  # fmt: skip


def wording(random):
    return f"{random.choice(_VERBS)} {random.choice(_THINGS)}{random.choice(_TERMS)}."


def statements(count):
    random = Random(count)
    return [
        (str(101 + index), wording(random), DISTRICTS[index * len(DISTRICTS) // count])
        for index in range(count)
    ]


def voters(count):
    return [(f"D{n}", f"Voter {n}", DISTRICTS[(n - 1) % 4]) for n in range(1, count + 1)]


class Printed(NamedTuple):
    pdf: bytes
    map: FormMap
    problems: list[str]


def print_ballots(statements, voters, paper="A4", spare=False, folder=Path("none"), **rules):
    """Statements are code, wording and district. Voters are code, name and district."""
    issued = SimpleNamespace(
        scope="Thalo",
        fingerprint="f1",
        statements=[SimpleNamespace(code=c, text=t, district=d) for c, t, d in statements],
        voters=[SimpleNamespace(code=c, name=n, district=d) for c, n, d in voters],
    )
    rules = {"votes_per_ballot": 10, "max_own_votes": 7, "short_ballots": "void"} | rules
    run = SimpleNamespace(round=2, rules=SimpleNamespace(**rules), lists=[issued])
    theme, problems = Theme("#7A1F3D", "landmark"), Problems()
    press = Press(
        "The Spring Convention",
        theme,
        PrintSettings(paper=geometry.parse_size(paper, geometry.PAPERS)),
        folder / "templates",
        ("ludium", "common"),
        Fonts(),
        Pictures(folder, problems),
        problems,
    )
    kind = PAPERS[spare]
    [printout] = kind.printouts(run)
    for result in kind.layout.render(press, kind, printout):
        [record] = result.records.values()
        return Printed(result.data, FormMap.from_record(record), list(map(str, problems)))
    return Printed(b"", None, list(map(str, problems)))
