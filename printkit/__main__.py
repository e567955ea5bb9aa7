import sys

from printkit import tuning

# This comes before the imports, which make most of a small command's objects.
if {"desk", "--watch"}.intersection(sys.argv):
    tuning.tune_for_all_day()
else:
    tuning.tune_for_one_command()

from printkit.cli import main

if __name__ == "__main__":
    main(prog_name="printkit")
