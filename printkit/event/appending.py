"""Saving a command's entries in the journal, which a running desk may be writing to as well."""

import secrets
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from printkit.event import acknowledged, journal
from printkit.event.journal import BALLOTS, FLOOR_TABLES, Entry
from printkit.problems import JOURNAL, Place, Refusal

SENDER = "Terminal"


def append_entries(folder: Path, entries: Sequence[Entry], checked_at: int) -> None:
    """Save all or none. `checked_at` is the journal's length when they were checked."""
    batch_id = secrets.token_hex(16)
    now = datetime.now().astimezone().isoformat(timespec="seconds")
    noted, saved = acknowledged.read(folder), journal.read(folder)
    while True:
        if len(saved) < checked_at or _could_upset(saved[checked_at:], entries):
            message = "the event was changed at the desk meanwhile. Run this command again."
            raise Refusal(Place(JOURNAL), message)
        first = len(saved) + 1
        numbered = [
            entry._replace(
                number=first + at,
                id=f"{batch_id}\t{at}" if at else batch_id,
                batch=first,
                who=SENDER,
                time=now,
            )
            for at, entry in enumerate(entries)
        ]
        try:
            journal.append(folder, numbered)
            break
        except Refusal:
            saved = journal.read(folder)
            if len(saved) < first:  # The desk has not just taken these numbers.
                raise
    acknowledged.write(folder, noted.updated([*saved, *numbered]))


def _could_upset(later: Sequence[Entry], entries: Sequence[Entry]) -> bool:
    """A ballot holds whatever else changes, unless its voter is struck out."""
    if all(entry.table in FLOOR_TABLES for entry in entries):
        return False
    strikes = any(entry.kind == "strike" for entry in entries)
    harmless = FLOOR_TABLES if strikes else (BALLOTS, *FLOOR_TABLES)
    return any(entry.table not in harmless for entry in later)
