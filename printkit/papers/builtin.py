"""Finding and reading templates, sample data and other prose."""

import csv
from collections.abc import Iterable, Mapping
from pathlib import Path

from printkit.decoding import decode
from printkit.language import TEMPLATES
from printkit.matching import slug
from printkit.problems import Place, Refusal
from printkit.retrying import retried


def builtin_names(folders: Iterable[str]) -> set[str]:
    return {path.name for folder in folders for path in (TEMPLATES / folder).glob("*.*")}


def sample_rows(game: str, table: str) -> list[dict[str, str]]:
    path = TEMPLATES / game / "sample" / f"{slug(table)}.csv"
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def read_prose(path: Path, label: str, drafts: Mapping[str, str] = {}) -> str:
    if label in drafts:
        return drafts[label]
    try:
        return decode(retried(path.read_bytes), label)
    except OSError as error:
        raise Refusal(Place(label), f"this file cannot be read: {error.strerror}.") from None
