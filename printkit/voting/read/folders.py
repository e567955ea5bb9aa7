"""Reads the ballots folder: a folder for each poll, with any number of spreadsheets in it."""

import re
from collections.abc import Collection
from pathlib import Path

from printkit.event.folder import Event
from printkit.event.journal import BALLOTS, Entry
from printkit.language import counted, listed, quoted
from printkit.matching import heading_key, slug
from printkit.problems import Place, Problems, Refusal
from printkit.sheets.files import contents_of, is_spreadsheet, label_of, why_not_read
from printkit.sheets.grid import Sheet
from printkit.sheets.renamed import with_usual_headings
from printkit.sheets.table import whole_number
from printkit.voting.ballot import Ballot
from printkit.voting.poll import Nouns, folder_name
from printkit.voting.read.entries import check_spares, poll_of, struck_cells, with_entries
from printkit.voting.read.headings import Role, bare, poll_named, role_of
from printkit.voting.read.items import ItemReader
from printkit.voting.read.known_names import Vocabulary
from printkit.voting.read.shapes import read_sheet
from printkit.voting.read.timestamps import with_dates_settled

_ROWS_OF_A_HEADER = 20


def read_ballots(
    event: Event, vocabulary: Vocabulary, skip: Collection[str] = ()
) -> dict[str, list[Ballot]]:
    """By the poll's name. A file or row that cannot be read is reported, and left out."""
    folder, label, problems = event.ballots, event.label(event.ballots), event.problems
    if folder.is_file():
        problems.error(Place(label), "this is a file, where the ballots folder belongs. Rename it.")
    read: dict[str, list[list[Ballot]]] = {}
    for path in contents_of(folder, label, problems):
        name = label_of(label, path)
        if (poll := _poll_of(path, name, vocabulary, problems)) and poll not in skip:
            sheets, own = read.setdefault(poll, []), vocabulary.of(poll)
            items = ItemReader(own.wordings)
            for file in contents_of(path, name, problems):
                sheets += _read_file(event, file, label_of(name, file), poll, own, items)
    entered = _entries_by_poll(event, vocabulary)
    found = {}
    for poll in vocabulary.polls:
        if poll in read or (poll in entered and poll not in skip):
            found[poll] = with_dates_settled(read.get(poll, []))
            if poll in entered:
                event.overlay.struck_ballots += struck_cells(found[poll], entered[poll])
                found[poll] = with_entries(found[poll], entered[poll], vocabulary.of(poll).nouns)
                check_spares(found[poll], entered[poll], vocabulary.voters, problems)
    return found


def _entries_by_poll(event: Event, vocabulary: Vocabulary) -> dict[str, list[Entry]]:
    entered: dict[str, list[Entry]] = {}
    for entry in event.overlay.entries_of(BALLOTS):
        entered.setdefault(poll_of(entry, vocabulary.nouns), []).append(entry)
    for poll in entered.keys() - set(vocabulary.polls):
        noun = vocabulary.nouns.poll
        message = f"this ballot is for {noun} {quoted(poll)}, and this event has no such {noun}."
        event.problems.error(entered[poll][0].place, message)
    return entered


def _poll_of(path: Path, label: str, vocabulary: Vocabulary, problems: Problems) -> str:
    """The poll that a folder is for. Anything else is reported, unless it is an empty folder."""
    noun = vocabulary.nouns.poll
    folders = {folder_name(vocabulary.nouns, poll): poll for poll in vocabulary.polls}
    names = list(folders)
    if not path.is_dir():
        problems.error(
            Place(label),
            f"this file is outside every {noun}'s folder, so it is not counted. Move it into its "
            f"{noun}'s folder, such as {names[0]}, or out of the ballots folder.",
        )
        return ""
    typed, numbered = re.subn(rf"^({noun})0*(?=[0-9]+$)", r"\1", heading_key(path.name))
    for name in names:
        if heading_key(name) in (typed, heading_key(slug(path.name))):
            return folders[name]
    if contents_of(path, label, problems):
        beyond = f"this event has {counted(len(names), noun)}"
        cause = (
            beyond if numbered and vocabulary.nouns.is_numbered else f"this is no {noun}'s folder"
        )
        span = f"one of {names[0]} to {names[-1]}"
        homes = span if vocabulary.nouns.is_numbered else listed(names, "or", most=8)
        problems.error(
            Place(label),
            f"{cause}, so the files here are not counted. Move them into {homes}, "
            "or out of the ballots folder.",
        )
    return ""


def _read_file(
    event: Event, path: Path, label: str, poll: str, vocabulary: Vocabulary, items: ItemReader
) -> list[list[Ballot]]:
    """The ballots of each sheet."""
    problems = event.problems
    if path.is_dir():
        if not contents_of(path, label, problems):
            return []
        problems.error(
            Place(label),
            f"files in a folder within a {vocabulary.nouns.poll}'s folder are not counted. "
            "Move them up, or move this folder out of the ballots folder.",
        )
        return []
    if not is_spreadsheet(path):
        problems.error(Place(label), why_not_read(path))
        return []
    source, sheets = event.files.read(path, label, problems)
    if sheets is None:
        return []
    if not any(sheet.lines for sheet in sheets):
        message = "this file is empty. If it should hold ballots, save it again."
        problems.warning(Place(label), message)

    def read(own: Problems) -> list[list[Ballot]]:
        found = []
        nouns = vocabulary.nouns
        headings = [nouns.voter, nouns.option, nouns.group, *nouns.asides]
        for sheet in (with_usual_headings(sheet, headings, event.terms) for sheet in sheets):
            try:
                _check_poll(sheet, poll, vocabulary.nouns)
                found.append(read_sheet(sheet, vocabulary, items, source, own))
            except Refusal as refusal:
                own.extend(refusal.problems)
        return found

    return event.files.kept(label, (source, vocabulary, event.terms.forms), read, problems)


def _check_poll(sheet: Sheet, poll: str, nouns: Nouns) -> None:
    top, noun = sheet.lines[:_ROWS_OF_A_HEADER], nouns.poll
    stamps = [sheet.stamp.get(noun, "")]
    stamps += (poll_named(text, nouns) for line in top for text in line.cells.values())
    for stamp in stamps:
        if _is_another(stamp, poll, nouns):
            raise Refusal(
                Place(sheet.file),
                f"printkit made this workbook for {noun} {stamp}, but it is in the folder of "
                f"{noun} {poll}. Move it to {folder_name(nouns, stamp)}. If its votes are {noun} "
                f"{poll}'s, copy them into that {noun}'s own workbook.",
            )
    for index, header in enumerate(top):
        if any(role_of(text, nouns) is Role.VOTER for text in header.cells.values()):
            for column in (at for at, text in header.cells.items() if bare(text) == bare(noun)):
                for line in sheet.lines[index + 1 :]:
                    if _is_another(typed := line.cells.get(column, ""), poll, nouns):
                        raise Refusal(
                            sheet.place(line.number, column),
                            f"this row is for {noun} {typed}, but its file is in the folder of "
                            f"{noun} {poll}. Give each {noun} a file of its own, "
                            "in its own folder.",
                        )
            break


def _is_another(typed: str, poll: str, nouns: Nouns) -> bool:
    if nouns.is_numbered and poll.isdigit():
        return whole_number(typed) not in (None, int(poll))
    return bare(typed) not in ("", bare(poll))
