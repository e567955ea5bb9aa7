"""Printing ballots for a made-up list, without an event folder."""

from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import NamedTuple

from printkit.games.ludium.rules.polls import NOUNS
from printkit.papers.layouts.form_map import FormMap
from printkit.papers.press import Press
from printkit.papers.settings import PrintSettings
from printkit.papers.theme import Theme
from printkit.pdf import geometry
from printkit.pdf.fonts import Fonts
from printkit.pdf.pictures import Pictures
from printkit.problems import Problems, Refusal
from printkit.voting.poll import Option, Poll
from printkit.voting.printing.papers import PaperVote, ballot_papers
from printkit.voting.voters import Voter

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


def print_ballots(statements, voters, paper="A4", kind="ballots", style="full", sides=2, **rules):
    """Statements are code, wording and district. Voters are code, name and district."""
    rules = {"votes_per_ballot": 10, "max_own_votes": 7, "short_ballots": "void"} | rules
    options = [Option(code, district, text) for code, text, district in statements]
    people = {code: Voter(code, name, district) for code, name, district in voters}
    poll = Poll(NOUNS, 2, "2", {"Thalo": options}, people, None, rules["votes_per_ballot"], None)
    values = {"round": 2, "scope": "Thalo", "rules": SimpleNamespace(**rules)}
    vote = PaperVote(poll, "Thalo", "Thalo", "thalo", style, list(people.values()), values)
    folder = Path("none")
    theme, problems = Theme("#7A1F3D", "landmark"), Problems()
    press = Press(
        "The Spring Convention",
        theme,
        PrintSettings(paper=geometry.parse_size(paper, geometry.PAPERS), sides=sides),
        folder / "templates",
        ("ludium", "common"),
        Fonts(),
        Pictures(folder, problems),
        problems,
    )
    [wanted] = [found for found in ballot_papers(list) if found.name == kind]
    [printout] = wanted.printouts([vote])
    try:
        results = wanted.layout.render(press, wanted, printout)
    except Refusal as refusal:
        return Printed(b"", None, list(map(str, refusal.problems)))
    for result in results:
        form = next(map(FormMap.from_record, result.records.values()), None)
        return Printed(result.data, form, list(map(str, problems)))
    return Printed(b"", None, list(map(str, problems)))
