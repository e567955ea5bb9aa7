"""A small event's statements and delegates, for reading ballot files against."""

from printkit.problems import Problems
from printkit.voting.read.folders import read_piles
from printkit.voting.read.vocabulary import Known
from tests.support.spreadsheets import assert_problems, save

KNOWN = Known(
    wordings={
        "101": ["Open a kitchen"],
        "204": ["Feed", "Feed, then teach"],
        "305": ["Join rooms 7, 101 and 204; paint them"],
        "7": ["1,000 trees by 2030"],
    },
    delegates={"d1", "d2", "d3", "ada byron"},
    last_round=3,
)


def piles_of(folder, files, *expected):
    """Each round's entries, after checking that just the expected problems were found."""
    for name, content in files.items():
        save(folder / name, content)
    problems = Problems()
    piles = read_piles(folder, "ballots", KNOWN, problems)
    assert_problems(problems, *expected)
    return piles


def entries_of(folder, content, *expected):
    name = "round-1/a.csv" if isinstance(content, str) else "round-1/a.xlsx"
    return piles_of(folder, {name: content}, *expected)[1]


def votes_of(entries):
    return [(entry.delegate, entry.void or " ".join(entry.votes)) for entry in entries]
