"""Peak memory at 4,000 delegates in 1,000 districts, with nothing printed before."""

import subprocess
import sys
import tempfile

from benchmarks.harness import PRINTKIT, measure

MOST_MB = 500
# In a process of its own, since a child's peak memory starts from its parent's.
MAKE = """
import pathlib, sys
from benchmarks.conventions import convention
convention(pathlib.Path(sys.argv[1]), 4000, int(sys.argv[2]), districts=1000)
"""


def main():
    for command, rounds in (("score", 5), ("kit", 0), ("ballots", 0)):
        with tempfile.TemporaryDirectory() as scratch:
            subprocess.run([sys.executable, "-c", MAKE, scratch, str(rounds)], check=True)
            cost = measure(*PRINTKIT, command, scratch)
        verdict = "met" if cost.peak_mb < MOST_MB else "MISSED"
        print(f"{command} after {rounds} rounds: {cost}, limit {MOST_MB} MB, {verdict}", flush=True)


if __name__ == "__main__":
    main()
