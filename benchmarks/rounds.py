"""A 400-person Ludium played through from the terminal: what the room waits for after each round.

python -m benchmarks.rounds [TURNS]
"""

import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.conventions import convention
from benchmarks.harness import PRINTKIT, Cost, measure, median

ROUNDS = 5
BETWEEN_ROUNDS_SECONDS, CHECK_SECONDS = 3, 4
COMPACT = '[print]\nballots = "compact"\nsides = 1\n'


def verdict(figure, limit):
    return "met" if figure <= limit else "MISSED"


def played(scratch):
    """The event after each round's last ballot, with all that earlier rounds printed in place."""
    event = convention(scratch / "event", 400, ROUNDS)
    piles = (event / "ballots").rename(scratch / "piles")
    shutil.copytree(event, scratch / "to-check")
    shutil.copytree(piles / "round-1", scratch / "to-check/ballots/round-1")
    with (event / "event.toml").open("a", encoding="utf-8") as settings:
        settings.write(COMPACT)
    measure(*PRINTKIT, "ballots", event)
    for number in range(1, ROUNDS + 1):
        # The typed piles take the place of the blank entry workbooks.
        folder = event / f"ballots/round-{number}"
        shutil.rmtree(folder)
        (piles / folder.name).rename(folder)
        yield shutil.copytree(event, scratch / f"after-{number}")
        if number < ROUNDS:
            between_rounds(event)


def between_rounds(event):
    return measure(*PRINTKIT, "score", event), measure(*PRINTKIT, "ballots", event)


def report_rounds(scratch, turns):
    costs = {state: [] for state in played(scratch)}
    for _ in range(turns):
        for state, found in costs.items():
            found.append(between_rounds(shutil.copytree(state, scratch / "copy")))
            shutil.rmtree(scratch / "copy")
    print(f"score then compact ballots, limit {BETWEEN_ROUNDS_SECONDS} s:")
    for number, found in enumerate(costs.values(), 1):
        score = median(score for score, _ in found)
        both = median(Cost(a.cpu + b.cpu, a.wall + b.wall, max(a[2], b[2])) for a, b in found)
        met = verdict(both.wall, BETWEEN_ROUNDS_SECONDS)
        print(f"  round {number}: {both}, {met}; score alone {score}")


def report_check(event, turns):
    measure(*PRINTKIT, "draw", event)
    aims = "Text\nReturn the harbour to Koithuo\n"
    (event / "secret/koithuo.csv").write_text(aims, encoding="utf-8")
    cost = median(measure(*PRINTKIT, "check", event) for _ in range(turns))
    print(
        f"check after round 1: {cost}, limit {CHECK_SECONDS} s,", verdict(cost.wall, CHECK_SECONDS)
    )


def main():
    turns = int(sys.argv[1]) if sys.argv[1:] else 3
    with tempfile.TemporaryDirectory() as scratch:
        report_rounds(Path(scratch), turns)
        report_check(Path(scratch, "to-check"), turns)


if __name__ == "__main__":
    main()
