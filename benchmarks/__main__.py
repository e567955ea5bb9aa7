"""Run every benchmark, or those named: python -m benchmarks cards scoring"""

import subprocess
import sys

for name in sys.argv[1:] or (
    "cards",
    "briefings",
    "ballots",
    "scoring",
    "rounds",
    "largest",
    "desk",
    "publishing",
    "phones",
    "scanning",
):
    # A process each, since a child's peak memory starts from its parent's.
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
