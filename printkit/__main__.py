import gc
import sys

# A command's objects nearly all last until it ends, so the collector looks at each only once.
# Cycles that outlive that look are never freed, which a process that runs all day cannot afford.
if not {"desk", "--watch"}.intersection(sys.argv):
    gc.callbacks.append(lambda phase, _: gc.freeze() if phase == "stop" else None)

from printkit.cli import main

if __name__ == "__main__":
    main(prog_name="printkit")
