"""The sample Convention, and the four days of it that the demo plays."""

import tomllib
from collections.abc import Callable
from pathlib import Path

from printkit.language import TEMPLATES
from printkit.papers.builtin import sample_rows
from printkit.sheets.table import TableSpec
from printkit.sheets.write import with_rows

_FOLDER = TEMPLATES / "orange-or-lemon" / "sample"

_Rows = list[dict[str, str | int]]


def sample_event() -> tuple[str, dict[str, _Rows]]:
    """Return the sample's title, and the rows of each table that is filled in before play."""
    tables = tomllib.loads((_FOLDER / "event.toml").read_text(encoding="utf-8"))
    return tables.pop("title"), tables


def play_sample(folder: Path, run: Callable[[str], None], *typed: TableSpec) -> None:
    run("kit")
    run("ballots")
    workbook = folder / "event.xlsx"
    for spec in typed:
        workbook.write_bytes(with_rows(workbook.read_bytes(), spec.name, _played(spec)))
    run("score")


def _played(spec: TableSpec) -> _Rows:
    return [
        {column: int(cell) if cell.isdigit() else cell for column, cell in row.items() if cell}
        for row in sample_rows("orange-or-lemon", spec.name)
    ]
