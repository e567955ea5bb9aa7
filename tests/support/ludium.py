"""A convention small enough to score by hand.

North: Oak (O1, O2; statements 11, 12, 13) and Elm (E1, E2; 21, 22, 23).
South: Ash (A1, A2; 31, 32, 33) and Fir (F1, F2; 41, 42, 43).
Each district's first delegate is its nominee. A ballot has two votes, at most one for its own.
"""

import json
import shutil
from pathlib import Path

from tests.support.cli import write_files

EXAMPLES = Path(__file__).parent.parent / "examples"
LOG_HEADER = "Round,Action,District,Statement,With,Amount,Text,Override,Time"

REGIONS = {"Oak": "North", "Elm": "North", "Ash": "South", "Fir": "South"}
RULES = {
    "regional_rounds": 2,
    "national_rounds": 2,
    "votes_per_ballot": 2,
    "max_own_votes": 1,
    "regional_platform": 3,
    "national_platform": 2,
    "statements_per_district": 3,
}
# In each region: 3, 2, 2 and 1 votes of 8, so 38, 25, 25 and 13 IP. 13, 23, 33 and 43 get none.
REGIONAL = "O1 11 21, O2 11 22, E1 11 21, E2 12 22, A1 31 41, A2 31 42, F1 31 41, F2 32 42"
# 11: 6 votes, 31: 4, 21: 3, 41: 1, 22: 1, 42: 1, of 16. So 38, 25, 19, 7, 7 and 7 IP.
NATIONAL = "O1 11 31, O2 11 21, E1 11 21, E2 11 22, A1 11 31, A2 31 41, F1 11 42, F2 31 21"
ELECTIONS = ("North,declared,,O1", "South,declared,,A1")
OVERRIDES = {
    name: ["Allowed by Override"] * n
    for name, n in (("ludium-finished", 4), ("ludium-mid-round", 2))
}


class Convention:
    def __init__(self, folder, **rules):
        self.folder = Path(folder)
        self.settings(**rules)
        self.table(
            "districts",
            "District,Region,Nominee",
            *(f"{d},{r},{d[0]}1" for d, r in REGIONS.items()),
        )
        self.table(
            "delegates",
            "Code,Name,District,Role,Absent,From,Until",
            *(
                f"{d[0]}{n},{name} {d}ley,{d},,,,"
                for d in REGIONS
                for n, name in ((1, "Ann"), (2, "Bob"))
            ),
        )
        self.table(
            "statements",
            "Code,District,Text",
            *(f"{i}{n},{d},Plan {n} of {d}" for i, d in enumerate(REGIONS, 1) for n in (1, 2, 3)),
        )
        self.table("log", LOG_HEADER)

    def __fspath__(self):
        return str(self.folder)

    __str__ = __fspath__

    def __truediv__(self, name):
        return self.folder / name

    def settings(self, more="", **rules):
        lines = (f"{name} = {json.dumps(value)}" for name, value in {**RULES, **rules}.items())
        text = "\n".join(['game = "ludium"', "[rules]", *lines, more])
        write_files(self.folder, {"event.toml": text})
        return self

    def table(self, name, *lines):
        write_files(self.folder, {f"{name}.csv": "\n".join(lines) + "\n"})
        return self

    def add(self, name, *lines):
        with (self.folder / f"{name}.csv").open("a", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in lines)
        return self

    def edit(self, name, old, new):
        path = self.folder / f"{name}.csv"
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new), encoding="utf-8")
        return self

    def log(self, *lines):
        return self.add("log", *lines)

    def vote(self, number, ballots, file="pile"):
        """`ballots` is such as "O1 11 21, O2 11 22"."""
        rows = (",".join(ballot.split()) for ballot in ballots.split(","))
        return self.table(
            f"ballots/round-{number}/{file}", "Delegate,Vote 1,Vote 2,Vote 3,Void", *rows
        )

    def play(self, rounds=4):
        for number in range(1, rounds + 1):
            ballots = REGIONAL if number <= 2 else NATIONAL
            # Two delegates trade places, so that no file repeats an earlier round's.
            if number % 2 == 0:
                ballots = ballots.replace("O1", "#").replace("O2", "O1").replace("#", "O2")
            self.vote(number, ballots)
        return self

    def roll_calls(self, *rows):
        return self.table("roll-calls", "Election,Ballot,District,Vote", *rows)

    def elect(self, speaker="O1"):
        return self.roll_calls(*ELECTIONS, f"national,declared,,{speaker}")

    def koithuo(self, agents, *matches):
        self.table("secret/agents", "Delegate", *agents.split())
        return self.table(
            "secret/koithuo", "Text,Match", *(f"Free the harbour,{m}" for m in matches)
        )

    def chests(self, **crowns):
        return self.table("war-chests", "Holder,Crowns", *(f"{h},{n}" for h, n in crowns.items()))


def tally(results, number, scope="North"):
    [found] = [t for t in results["rounds"][number - 1]["tallies"] if t["scope"] == scope]
    return found


def column(results, number, figure, scope="North"):
    return {row["code"]: row[figure] for row in tally(results, number, scope)["statements"]}


def example(name, folder):
    return Path(shutil.copytree(EXAMPLES / name, Path(folder, name)))
