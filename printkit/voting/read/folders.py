"""Reads the ballots folder: a folder for each poll, with any number of spreadsheets in it."""

import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from printkit.event.folder import Event
from printkit.event.journal import BALLOTS, Entry
from printkit.language import counted, listed, quoted
from printkit.matching import normalise_heading, slug
from printkit.problems import Answer, Place, Problems, Refusal
from printkit.sheets.files import contents_of, is_spreadsheet, label_of, why_not_read
from printkit.sheets.grid import Sheet
from printkit.sheets.names import is_set_aside
from printkit.voting.ballot import Ballot
from printkit.voting.poll import folder_name
from printkit.voting.read import strays
from printkit.voting.read.entries import check_spares, poll_of, struck_cells, with_entries
from printkit.voting.read.shapes import has_known_names, in_usual_words, read_sheet
from printkit.voting.read.strays import LEAVE_OUT, STRAY, digest_of_files
from printkit.voting.read.timestamps import resolve_dates
from printkit.voting.read.vocabulary import Vocabulary

_UNREADABLE = "no ballots to read"
_COUNT_THEM = Answer("count", "Count them", "move them up, out of this folder.")


def read_ballots(
    event: Event, vocabulary: Vocabulary, skip: Collection[str] = ()
) -> dict[str, list[Ballot]]:
    """Return the ballots by poll. A file or row that cannot be read is reported and left out."""
    folder, label, problems = event.ballots, event.label(event.ballots), event.problems
    if folder.is_file():
        problems.error(Place(label), "this is a file, where the ballots folder belongs. Rename it.")
    read: dict[str, list[list[Ballot]]] = {}
    folders = {folder_name(vocabulary.nouns, poll): poll for poll in vocabulary.polls}
    by_folder = {normalise_heading(name): poll for name, poll in reversed(folders.items())}
    for path in contents_of(folder, label, problems):
        if is_set_aside(path.name) and path.name not in folders:
            continue
        name = label_of(label, path)
        if (poll := _poll_of(event, path, name, vocabulary, by_folder)) and poll not in skip:
            sheets, own = read.setdefault(poll, []), vocabulary.of(poll)
            for file, shown in _files(path, name, problems):
                sheets += _read_file(event, file, shown, poll, own)
    if not skip:
        for poll, ballots in list(strays.stray_ballots(event, vocabulary, read)):
            read.setdefault(poll, []).append(ballots)
    entered = _entries_by_poll(event, vocabulary) if vocabulary.polls else {}
    found = {}
    for poll in vocabulary.polls:
        if poll in read or (poll in entered and poll not in skip):
            found[poll] = resolve_dates(read.get(poll, []))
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


def _poll_of(
    event: Event, path: Path, label: str, vocabulary: Vocabulary, by_folder: Mapping[str, str]
) -> str:
    """Return the poll that a file or folder in ballots/ is for, or "" if it is not read."""
    noun = vocabulary.nouns.poll
    typed, numbered = re.subn(rf"^({noun})0*(?=[0-9]+$)", r"\1", normalise_heading(path.name))
    poll = by_folder.get(typed) or by_folder.get(normalise_heading(slug(path.name)))
    if poll and path.is_dir():
        return poll
    names = [folder_name(vocabulary.nouns, name) for name in vocabulary.polls]
    if not path.is_dir():
        found = f"this file is outside every {noun}'s folder, so it is not counted. Move it"
    elif not _readable_paths(path, label, event.problems):
        return ""
    else:
        is_beyond = numbered and vocabulary.nouns.is_numbered
        beyond = f"this event has {counted(len(names), noun)}"
        found = beyond if is_beyond else f"this is no {noun}'s folder"
        found += ", so the files here are not counted. Move them"
    homes = listed(names, "or", most=8) or f"the folder of a {noun}, once there is one"
    if vocabulary.nouns.is_numbered:
        homes = f"one of {names[0]} to {names[-1]}"
    message = f"{found} into {homes}, or say what to do."
    polls = vocabulary.polls if path.is_dir() or is_spreadsheet(path) else ()
    content = digest_of_files(path)
    return strays.ask_which_poll(Place(label), message, polls, event, vocabulary, content)


def _readable_paths(folder: Path, label: str, problems: Problems) -> list[Path]:
    return [p for p in contents_of(folder, label, problems) if not is_set_aside(p.name)]


def _files(top: Path, label: str, problems: Problems) -> Iterator[tuple[Path, str]]:
    """Yield the files that count for one poll, each with its label."""
    if not top.is_dir():
        yield top, label
    for path in _readable_paths(top, label, problems):
        name = label_of(label, path)
        if path.is_dir():
            if not _readable_paths(path, name, problems):
                continue
            message = "files in a folder within a folder of ballots are not counted."
            about = [path.name, digest_of_files(path)]
            choice = problems.ask(Place(name), message, STRAY, LEAVE_OUT, _COUNT_THEM, about=about)
            if choice == LEAVE_OUT.name:
                continue
        yield from _files(path, name, problems)


def _read_file(
    event: Event, path: Path, label: str, poll: str, vocabulary: Vocabulary
) -> list[list[Ballot]]:
    problems, name = event.problems, [poll, path.name]
    if not is_spreadsheet(path):
        about = [*name, digest_of_files(path)]
        problems.ask(Place(label), why_not_read(path), _UNREADABLE, LEAVE_OUT, about=about)
        return []
    source, sheets = event.files.read(path, label, problems)
    if sheets is None:
        return []
    if not any(sheet.lines or is_set_aside(sheet.name) for sheet in sheets):
        message = "this file is empty. If it should hold ballots, save it again."
        problems.ask(Place(label), message, _UNREADABLE, LEAVE_OUT, about=name)

    def read_one(sheet: Sheet, own: Problems) -> list[Ballot]:
        try:
            return read_sheet(sheet, poll, vocabulary, source, own)
        except Refusal as refusal:
            may_be_notes = not has_known_names(sheet, vocabulary)
            about = [*name, sheet.name, *(sorted(line.cells.items()) for line in sheet.lines)]
            for one in refusal.problems:
                if may_be_notes and one.place.row:
                    own.ask(one.place, one.message, _UNREADABLE, LEAVE_OUT, about=about)
                else:
                    own.add(one)
            return []

    def read(own: Problems) -> list[list[Ballot]]:
        wanted = (sheet for sheet in sheets if not is_set_aside(sheet.name))
        return [read_one(in_usual_words(s, vocabulary.nouns, event.terms), own) for s in wanted]

    return event.files.memoize(label, (source, poll, vocabulary, event.terms.forms), read, problems)
