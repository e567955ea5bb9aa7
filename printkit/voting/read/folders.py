"""Reads the ballots folder: a folder for each round, with any number of spreadsheets in it."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path

from printkit.language import counted
from printkit.matching import heading_key
from printkit.problems import Place, Problems, Refusal
from printkit.sheets.files import contents_of, is_spreadsheet, label_of, why_not_read
from printkit.sheets.grid import Sheet
from printkit.sheets.read import read_content, sheets_of
from printkit.sheets.table import whole_number
from printkit.voting.ballot import Entry
from printkit.voting.read.headings import bare, round_named
from printkit.voting.read.items import ItemReader
from printkit.voting.read.shapes import read_pile
from printkit.voting.read.timestamps import with_dates_settled
from printkit.voting.read.vocabulary import Known

_ROUND_FOLDER = re.compile(r"round([0-9]{1,9})")
_ROWS_OF_A_HEADER = 20


def read_piles(
    folder: Path, label: str, known: Known, problems: Problems
) -> dict[int, list[Entry] | None]:
    """Each round's entries. None for a round with a file that could not be read or understood."""
    items = ItemReader(known.wordings)
    files: dict[int, list[tuple[Path, str]]] = {}
    spoilt = set()
    if folder.is_file():
        problems.error(Place(label), "this is a file, where the ballots folder belongs. Rename it.")
    for path in contents_of(folder, label, problems):
        name = label_of(label, path)
        errors = problems.error_count
        if number := _round_of(path, name, known.last_round, problems):
            inside = contents_of(path, name, problems)
            files.setdefault(number, []).extend((file, label_of(name, file)) for file in inside)
            if problems.error_count > errors:
                spoilt.add(number)

    piles: dict[int, list[Entry] | None] = {}
    for number, paths in sorted(files.items()):
        read = [_read_file(path, name, number, known, items, problems) for path, name in paths]
        if number in spoilt or None in read:
            piles[number] = None
        else:
            piles[number] = with_dates_settled([sheet for file in read for sheet in file or ()])
    return piles


def _round_of(path: Path, label: str, last_round: int, problems: Problems) -> int:
    """The round that a folder is for. Anything else is reported, unless it is an empty folder."""
    if not path.is_dir():
        problems.error(
            Place(label),
            "this file is outside every round's folder, so it is not counted. Move it into its "
            "round's folder, such as round-1, or out of the ballots folder.",
        )
        return 0
    match = _ROUND_FOLDER.fullmatch(heading_key(path.name))
    if match and 1 <= int(match[1]) <= last_round:
        return int(match[1])
    if contents_of(path, label, problems):
        cause = (
            f"this event has {counted(last_round, 'round')}"
            if match
            else "this is no round's folder"
        )
        problems.error(
            Place(label),
            f"{cause}, so the files here are not counted. Move them into one of round-1 to "
            f"round-{last_round}, or out of the ballots folder.",
        )
    return 0


def _read_file(
    path: Path, label: str, number: int, known: Known, items: ItemReader, problems: Problems
) -> list[list[Entry]] | None:
    """The entries of each sheet."""
    if path.is_dir():
        if not contents_of(path, label, problems):
            return []
        problems.error(
            Place(label),
            "files in a folder within a round's folder are not counted. "
            "Move them up, or move this folder out of the ballots folder.",
        )
        return None
    if not is_spreadsheet(path):
        problems.error(Place(label), why_not_read(path))
        return None
    content = read_content(path, label, problems)
    sheets = None if content is None else sheets_of(content, label, problems)
    if content is None or sheets is None:
        return None
    if not any(sheet.lines for sheet in sheets):
        problems.warning(
            Place(label), "this file is empty. If it should hold ballots, save it again."
        )
    source = hashlib.sha256(content).hexdigest()
    piles = []
    for sheet in sheets:
        try:
            _check_round(sheet, number)
            piles.append(read_pile(sheet, known, items, source, problems))
        except Refusal as refusal:
            problems.extend(refusal.problems)
    return piles if len(piles) == len(sheets) else None


def _check_round(sheet: Sheet, number: int) -> None:
    top = sheet.lines[:_ROWS_OF_A_HEADER]
    stamps = [sheet.stamp.get("round", "")]
    stamps += (round_named(text) for line in top for text in line.cells.values())
    for stamp in stamps:
        if whole_number(stamp) not in (None, number):
            raise Refusal(
                Place(sheet.file),
                f"printkit made this workbook for round {stamp}, but it is in the folder of round "
                f"{number}. Move it to round-{stamp}. If its votes are round {number}'s, copy "
                "them into that round's own workbook.",
            )
    for index, line in enumerate(top):
        if any(bare(text) == "delegate" for text in line.cells.values()):
            columns = [column for column, text in line.cells.items() if bare(text) == "round"]
            _check_round_column(sheet, index + 1, columns, number)
            break


def _check_round_column(sheet: Sheet, start: int, columns: Sequence[int], number: int) -> None:
    for column in columns:
        for line in sheet.lines[start:]:
            if (typed := whole_number(line.cells.get(column, ""))) not in (None, number):
                raise Refusal(
                    sheet.place(line.number, column),
                    f"this row is for round {typed}, but its file is in the folder of round "
                    f"{number}. Give each round a file of its own, in its own folder.",
                )
