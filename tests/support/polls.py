"""A small event with polls, written as CSV files."""

import json
import re

from tests.support.cli import run, write_files

VOTERS = "Voter,Name,Weight\nV1,Ann,3\nV2,Bo,\nV3,Cy,\nV4,Di,\nV5,Ed,"
OPTIONS = {"A": "Apples", "B": "Beans", "C": "Corn"}


def event(folder, *polls, voters=VOTERS, files=(), weighted=False):
    """Each poll is its cells from Method on, such as `rank` or `,2,2`. The first is P1.

    Ranked and secret polls leave the voters' weights aside, unless they are to be `weighted`.
    """
    names = [f"P{number}" for number in range(1, len(polls) + 1)]
    polls = [f"{cells}{',' * (4 - cells.count(','))}" for cells in polls]
    polls = [p + (",no" if re.search("rank|yes", p) and not weighted else ",") for p in polls]
    rows = (f"{name},Which crop?,{cells}" for name, cells in zip(names, polls, strict=True))
    options = (f"{name},{code},{text}" for name in names for code, text in OPTIONS.items())
    tables = {
        "event.toml": 'format = 1\ngame = "deck"\n',
        "polls.csv": "\n".join(
            ["Poll,Question,Method,Marks,Winners,Budget,Secret,Weighted", *rows]
        ),
        "options.csv": "\n".join(["Poll,Option,Text", *options]),
        "voters.csv": voters,
    }
    write_files(folder, {name: text for name, text in (tables | dict(files)).items() if text})
    return folder


def cast(folder, *ballots, poll="P1", file="a.csv"):
    """Each ballot is its codes, such as `AB`, for V1, V2 and so on. None is not entered."""
    rows = [f"V{at},{','.join(codes)}" for at, codes in enumerate(ballots, 1) if codes]
    text = "\n".join(["Voter,Vote 1,Vote 2,Vote 3,Vote 4", *rows])
    write_files(folder, {f"ballots/{poll}/{file}": text})


def log(folder, *lines):
    write_files(folder, {"log.csv": "\n".join(["Action,Poll,Option,Holder,Voter", *lines])})


def results(folder):
    return json.loads(run("score", folder, "--json").stdout)


def first(folder):
    return results(folder)["polls"][0]


def votes(folder):
    return {option["code"]: option["votes"] for option in first(folder)["options"]}
