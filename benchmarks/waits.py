"""What the room waits for, and how it grows with ten times the delegates."""

import shutil
import tempfile
from pathlib import Path

from benchmarks.conventions import convention
from benchmarks.harness import PRINTKIT, measure, median


def written(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 2**20


def report(job, folder, runs, *command):
    """Each run starts from a fresh copy, so that it writes everything."""
    costs = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as scratch:
            copy = Path(shutil.copytree(folder, Path(scratch, "event")))
            costs.append(measure(*PRINTKIT, *command, copy))
            size = written(copy / "output")
    print(f"{job}: {median(costs)}, {size:.1f} MB written")


def main():
    print(f"--help: {median([measure(*PRINTKIT, '--help') for _ in range(5)])}")
    for delegates, runs in ((400, 3), (4000, 1)):
        for rounds in (1, 5):
            with tempfile.TemporaryDirectory() as scratch:
                folder = convention(Path(scratch), delegates, rounds)
                where = f"{delegates:,} delegates"
                report(f"score after round {rounds}, {where}", folder, runs, "score")
                report(f"ballots for round {rounds + 1}, {where}", folder, runs, "ballots")
                if rounds == 1:
                    measure(*PRINTKIT, "draw", folder)
                    aims = "Text\nReturn the harbour to Koithuo\n"
                    (folder / "secret/koithuo.csv").write_text(aims, encoding="utf-8")
                    report(f"kit, {where}", folder, runs, "kit")
                    report(f"check, {where}", folder, runs, "check")


if __name__ == "__main__":
    main()
