"""Problems in a volunteer's words: people and slips in place of cells, entries and commands."""

from pathlib import PurePosixPath

from printkit.event.journal import ANSWERS, BALLOTS, Entry
from printkit.event.settings import FILE as SETTINGS
from printkit.live.snapshot import Snapshot
from printkit.live.table_editor import table_editor
from printkit.problems import JOURNAL, MessagePart, Place, Reference, Remedy, parts_of
from printkit.sheets.table import Row, TableSpec
from printkit.voting.ballot import Ballot
from printkit.voting.poll import Poll
from printkit.voting.read.entries import ballot_of

_LONGEST_CELL = 40
_UNSAID = ("Slip", "Override", "Time")


def sentence(message: object) -> str:
    """Capitalise a message. It is worded to follow its place, so starts with a small letter."""
    text = str(message)
    return text[:1].upper() + text[1:]


def plain_message(snapshot: Snapshot, message: MessagePart) -> str:
    texts = []
    for part in parts_of(message):
        if isinstance(part, Place | Reference):
            texts.append(place_name(snapshot, part if isinstance(part, Place) else part.place))
        else:
            texts.append(part.desk if isinstance(part, Remedy) else str(part))
    return "".join(texts).strip()


def place_name(snapshot: Snapshot, place: Place) -> str:
    """Name what is at a place. A file is named only if it must be mended outside the desk."""
    if place.file == SETTINGS:
        return "the settings"
    entry = _entry_at(snapshot, place)
    if entry and entry.table == BALLOTS:
        return ballot_name(snapshot, entry)
    if entry and entry.table == ANSWERS:
        return f"the answer “{entry.row.get('Label', '')}”"
    if place.file and snapshot.game and place.sheet != BALLOTS:
        editor = table_editor(snapshot)
        name, row_key = editor.whose(place)
        if spec := editor.find(name or (entry.table if entry else "")):
            if editor.is_secret(spec) or not row_key:
                return f"a row of {spec.name}" if place.row > 1 or entry else spec.name
            return row_name(spec, editor.rows(spec)[row_key])
    if place.file == JOURNAL:
        return "this entry" if place.row else "the desk's entries"
    return _place_in_file(snapshot, place)


def row_name(spec: TableSpec, row: Row) -> str:
    columns = [column.name for column in spec.columns] or list(row.header.titles.values())
    if not spec.dated_by:
        named = ["Name"] if row["Name"] else columns[:2]
        return f"{_cells(row, named) or 'a row'} in {spec.name}"
    said = _cells(row, [column for column in columns if column not in (spec.dated_by, *_UNSAID)])
    slip = f"slip {row['Slip']}" if row["Slip"] else "the slip"
    date = row[spec.dated_by]
    return (
        f"{slip} {said} of {spec.dated_by.lower()} {date}" if date.isdigit() else f"{slip} {said}"
    )


def ballot_name(snapshot: Snapshot, entry: Entry) -> str:
    for index in snapshot.polls.values():
        if index.takes(entry):
            return _whose_ballot(index.poll, ballot_of(entry, index.poll.nouns))
    return "a ballot"


def _entry_at(snapshot: Snapshot, place: Place) -> Entry | None:
    is_entry = place.file == JOURNAL and 0 < place.row <= len(snapshot.entries)
    return snapshot.entries[place.row - 1] if is_entry else None


def _place_in_file(snapshot: Snapshot, place: Place) -> str:
    file = ", ".join(filter(None, (PurePosixPath(place.file).name, place.sheet)))
    if not place.row:
        return f"the file {file}" if PurePosixPath(place.file).suffix else file
    where = f"{'row' if place.column or place.sheet else 'line'} {place.row} of {file}"
    found = [
        (i.poll, b) for i in snapshot.polls.values() for b in i.ballots if b.place[:3] == place[:3]
    ]
    if len(found) == 1:  # A grid has several voters in one row.
        return f"{_whose_ballot(*found[0])} ({where})"
    return where


def _whose_ballot(poll: Poll, ballot: Ballot) -> str:
    voter = poll.find(ballot.voter)
    name = (voter.name if voter else "") or ballot.voter
    return f"{name}'s ballot in {poll}" if name else f"a ballot in {poll}"


def _cells(row: Row, columns: list[str]) -> str:
    texts = [" ".join(row[column].split()) for column in columns if row[column]]
    cut = (text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…" for text in texts)
    return f"“{' · '.join(cut)}”" if texts else ""
