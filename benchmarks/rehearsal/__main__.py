"""python -m benchmarks.rehearsal [PRINTKIT]

PRINTKIT is an installed `printkit` command. Without it, the checkout is used.
"""

import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.harness import PRINTKIT
from benchmarks.rehearsal.event import FULL
from benchmarks.rehearsal.play import rehearse

if sys.argv[1:]:
    os.environ.pop("PYTHONPATH", None)  # It could put the checkout before what is installed.
folder, start = Path(tempfile.mkdtemp(prefix="rehearsal-")), time.perf_counter()
print(f"{FULL.people} simulated delegates in {folder}, which is kept if anything fails.")
rehearse(folder, FULL, sys.argv[1:] or PRINTKIT)
print(f"Every figure agrees with the plain count. It took {time.perf_counter() - start:.0f} s.")
shutil.rmtree(folder)
