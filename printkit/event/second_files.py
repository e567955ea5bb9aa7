"""Questions about a second journal or settings file, such as a sync program leaves."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from printkit.event import journal
from printkit.event.settings import FILE
from printkit.language import counted
from printkit.problems import JOURNAL, Answer, Place, Problems, Refusal
from printkit.sheets.files import is_litter
from printkit.sheets.names import is_near, is_set_aside

_LEAVE = Answer("leave", "Leave it out", "delete it, or start its name with _.")
_SQLITES_OWN = ("-journal", "-wal", "-shm")


def ask_about_second_files(
    folder: Path, entries: Sequence[journal.Entry], problems: Problems
) -> None:
    for path in sorted({*folder.glob("records*/*.sqlite*"), *folder.glob("*.toml*")}):
        name = path.relative_to(folder).as_posix()
        if name in (JOURNAL, FILE) or is_set_aside(path.name) or is_litter(path):
            continue
        if path.parent != folder and not name.endswith(_SQLITES_OWN):
            _ask_about_journal(folder, name, entries, problems)
        elif path.is_file() and is_near(path.name.partition(".toml")[0], "event"):
            message = f"this looks like a second {FILE}, and is not read. If it is the right one,"
            message += " put it in the other's place."
            problems.ask(Place(name), message, "second file", _LEAVE, about=[path.read_bytes()])


def _ask_about_journal(
    folder: Path, name: str, entries: Sequence[journal.Entry], problems: Problems
) -> None:
    found, only_there = "It cannot be read.", []
    with suppress(Refusal):
        known = {entry.id for entry in entries}
        only_there = [entry.id for entry in journal.read(folder, name) if entry.id not in known]
        found = "All its entries are in the first."
    if only_there:
        found = f"It has {counted(len(only_there), 'entry', 'entries')} that the first lacks."
        found += f" If it is the right one, put it in the place of {JOURNAL}."
    message = f"this is a second journal of the desk, and is not read. {found}"
    problems.ask(Place(name), message, "second file", _LEAVE, about=[name, *only_there])
