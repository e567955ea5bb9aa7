"""The summit sample. It is only files: with game = "deck" they print the same."""

import csv
from collections.abc import Callable
from pathlib import Path

from printkit.games.base import NewOptions, Rows, Starter
from printkit.games.custom.game import Deck
from printkit.language import TEMPLATES
from printkit.papers.theme import Theme
from printkit.problems import Problems
from printkit.sheets.table import TableSpec, whole_number
from printkit.sheets.write import with_rows

_SAMPLE, _PLAYED = TEMPLATES / "summit" / "sample", TEMPLATES / "summit" / "played"
_SHEETS = "Players Teams Roles Sessions Prices Notes Map Cards Voters Polls Options Scores Prizes"
_HINT = "The files in handouts/ and layouts/ print these columns by name."


class Summit(Deck):
    title = "The Low Water Summit"
    summary = "A negotiation, with briefings and cards. A start for a game of your own."
    theme = Theme("#17606B", "water")

    @classmethod
    def starter(cls, options: NewOptions, problems: Problems) -> Starter:
        declared = {spec.name: spec for spec in cls.tables}
        tables = [
            (declared.get(name, TableSpec(name, _HINT)), _rows(_SAMPLE / f"{name.lower()}.csv"))
            for name in _SHEETS.split()
        ]
        paths = sorted(_SAMPLE.glob("*/*.*"))
        files = {path.relative_to(_SAMPLE).as_posix(): path.read_bytes() for path in paths}
        return Starter(cls.title, "printkit kit DIR", tables, files)

    @classmethod
    def play_sample(cls, folder: Path, run: Callable[[str], None]) -> None:
        run("kit")
        run("ballots")
        for pile in sorted(_PLAYED.glob("ballots/*/*.csv")):
            entries = folder / "ballots" / pile.parent.name / "entry.xlsx"
            entries.write_bytes(with_rows(entries.read_bytes(), "Ballots", _rows(pile), "Voter"))
        workbook, scores = folder / "event.xlsx", _rows(_PLAYED / "scores.csv")
        workbook.write_bytes(with_rows(workbook.read_bytes(), "Scores", scores))
        run("score")


def _rows(path: Path) -> Rows:
    with path.open(encoding="utf-8", newline="") as file:
        return [
            {name: text if (n := whole_number(text)) is None else n for name, text in row.items()}
            for row in csv.DictReader(file)
        ]
