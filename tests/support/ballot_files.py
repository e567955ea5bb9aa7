"""A small event's statements and delegates, for reading ballot files against."""

from dataclasses import replace

from printkit.event.folder import Event
from printkit.problems import Problems
from printkit.voting.poll import Nouns
from printkit.voting.read.folders import read_ballots
from printkit.voting.read.vocabulary import Vocabulary
from tests.support.spreadsheets import assert_problems, save

KNOWN = Vocabulary(
    Nouns("delegate", "statement", "district", "round", ("region",)),
    wordings={
        "101": ["Open a kitchen"],
        "204": ["Feed", "Feed, then teach"],
        "305": ["Join rooms 7, 101 and 204; paint them"],
        "7": ["1,000 trees by 2030"],
    },
    voters={"d1": "D1", "d2": "D2", "d3": "D3", "ada byron": "D1"},
    polls=["1", "2", "3"],
)


def read(folder, problems, vocabulary=KNOWN):
    event = Event(save(folder / "event.toml", "").parent, problems)
    return read_ballots(event, vocabulary)


def piles_of(folder, files, *expected):
    """Each round's ballots, after checking that just the expected problems were found."""
    for name, content in files.items():
        save(folder / "ballots" / name, content)
    problems = Problems()
    piles = read(folder, problems)
    assert_problems([replace(problem, answers=()) for problem in problems], *expected)
    return {int(number): ballots for number, ballots in piles.items()}


def entries_of(folder, content, *expected):
    name = "round-1/a.csv" if isinstance(content, str) else "round-1/a.xlsx"
    return piles_of(folder, {name: content}, *expected)[1]


def votes_of(ballots):
    return [(ballot.voter, ballot.void or " ".join(ballot.votes)) for ballot in ballots]
