"""`score --json` on a ranked poll of 100,000 ballots, against pandas only reading the file."""

import csv
import sys
import tempfile
from pathlib import Path
from random import Random

import xlsxwriter

from benchmarks.harness import PRINTKIT, compare, measure

BALLOTS, OPTIONS = 100_000, 20
PEER = "import sys, pandas; print(pandas.{reader}(sys.argv[1]).shape)"


def ranked_poll(folder, suffix):
    """Every ballot ranks every option, which is the most that there can be to read."""
    random, codes = Random(1), [f"O{number}" for number in range(1, OPTIONS + 1)]
    (folder / "ballots/P1").mkdir(parents=True)
    (folder / "event.toml").write_text('format = 1\ngame = "deck"\n')
    (folder / "polls.csv").write_text("Poll,Question,Method\nP1,Which?,rank\n")
    options = "".join(f"P1,{code},Option {code}\n" for code in codes)
    (folder / "options.csv").write_text(f"Poll,Option,Text\n{options}")
    rows = [["Voter", *(f"Vote {number}" for number in range(1, OPTIONS + 1))]]
    rows += [[f"V{number}", *random.sample(codes, OPTIONS)] for number in range(BALLOTS)]
    path = folder / f"ballots/P1/ballots.{suffix}"
    if suffix == "csv":
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(rows)
    else:
        with xlsxwriter.Workbook(path) as book:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return path


def main():
    for suffix, reader, runs in (("csv", "read_csv", 9), ("xlsx", "read_excel", 1)):
        with tempfile.TemporaryDirectory() as scratch:
            path = ranked_poll(Path(scratch), suffix)
            ours = (*PRINTKIT, "score", scratch, "--json")
            peer = (sys.executable, "-c", PEER.format(reader=reader), path)
            compare(f"score --json, {BALLOTS:,} ranked ballots, {suffix}", ours, peer, 2.0, runs)
            print(f"  published {measure(*PRINTKIT, 'score', scratch)}")


if __name__ == "__main__":
    main()
