"""Timing whole processes in turn with a peer. Each benchmark is a module with a `main()`."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

PRINTKIT = (sys.executable, "-m", "printkit")
# An installed program runs from bytecode, as the peers do, so let the first turn save it.
_ENVIRONMENT = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
_COMPILE = (
    "import sys, typst; typst.compile(sys.argv[1], output=sys.argv[2],"
    " font_paths=[sys.argv[3]], ignore_system_fonts=True, pdf_tags=False)"
)
TYPST = (sys.executable, "-c", _COMPILE)
"""Give it a source file, the PDF to write and a folder of fonts."""


class Cost(NamedTuple):
    cpu: float
    wall: float
    peak_mb: float

    def __str__(self):
        return f"{self.cpu:.2f} s CPU, {self.wall:.2f} s wall, {self.peak_mb:.0f} MB"


def measure(*command):
    """Run a command, which must succeed, and give its cost."""
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), stdout=output, stderr=output, env=_ENVIRONMENT
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            output.seek(0)
            raise SystemExit(f"{command} failed:\n{output.read().decode(errors='replace')}")
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(usage.ru_utime + usage.ru_stime, wall, peak)


def median(costs):
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def compare(job, ours, peer, limit, runs=5, before=lambda: None):
    """Print the ratio of median CPU times. `before` clears what printkit's last run left."""
    pairs = []
    for _ in range(runs + 1):
        before()
        pairs.append((measure(*ours), measure(*peer)))
    # The first turn only warms the caches.
    mine, theirs = (median(costs) for costs in zip(*pairs[1:], strict=True))
    ratio = mine.cpu / theirs.cpu
    verdict = "met" if ratio <= limit else "MISSED"
    print(f"{job}: {ratio:.2f}x, limit {limit}x, {verdict}\n  printkit {mine}\n  peer     {theirs}")
    return ratio
