"""Finding and reading templates, sample data and other prose."""

import csv
from collections.abc import Iterable
from pathlib import Path

from printkit.language import TEMPLATES
from printkit.matching import slug
from printkit.problems import Place, Refusal


def builtin_names(folders: Iterable[str]) -> set[str]:
    return {path.name for folder in folders for path in (TEMPLATES / folder).glob("*.*")}


def sample_rows(game: str, table: str) -> list[dict[str, str]]:
    path = TEMPLATES / game / "sample" / f"{slug(table)}.csv"
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def read_prose(path: Path, label: str) -> str:
    """A text file as an editor may have saved it."""
    try:
        data = path.read_bytes()
        if data.startswith((b"\xff\xfe", b"\xfe\xff")):
            return data.decode("utf-16")
        try:
            return data.decode("utf-8-sig")
        except UnicodeDecodeError:
            return data.decode("cp1252")
    except (OSError, UnicodeDecodeError):
        raise Refusal(Place(label), "this file cannot be read. Save it as UTF-8 text.") from None
