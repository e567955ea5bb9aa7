"""Deleting an event's folder once it has been archived, with any practice of it."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

import platformdirs

from printkit.event.folder import Event
from printkit.event.inputs import Inputs
from printkit.event.settings import FILE, Folders
from printkit.live.backup.notes import read_link
from printkit.live.practice import discard, practice_of
from printkit.problems import NOWHERE, Refusal


def check_deletable(folder: Path, archive: Path) -> None:
    """Raise `Refusal` unless the archive is up to date, and the folder holds this event alone."""
    folder = folder.resolve()
    if not (archive / FILE).is_file() or archive.resolve().is_relative_to(folder):
        raise Refusal(NOWHERE, "The archive has been moved or deleted. Make it again first.")
    made, now = (archive / FILE).stat().st_mtime_ns, time.time_ns()
    if any(made < changed <= now for _, changed, _ in Inputs(folder).state()):
        raise Refusal(NOWHERE, "The event has changed since it was archived. Archive it again.")
    shared = (
        Path.home(),
        platformdirs.user_documents_path(),
        platformdirs.user_desktop_path(),
        platformdirs.user_downloads_path(),
    )
    remedy = "Delete the event's files by hand."
    if os.path.ismount(folder) or any(path.resolve().is_relative_to(folder) for path in shared):
        raise Refusal(NOWHERE, f"This folder is not the event's alone. {remedy}")
    for top, _, names in os.walk(folder):
        if FILE in names and Path(top) != folder:
            raise Refusal(NOWHERE, f"This folder also holds another event, in {top}. {remedy}")


def kept_elsewhere(event: Event) -> dict[str, Path]:
    """Return the event's folders that lie outside it, which still hold names afterwards."""
    found = {"ballots": event.ballots, "public": event.outputs["public"]}
    backup = event.settings.section("folders", Folders).backup or read_link(event.folder).folder
    if backup:
        with suppress(RuntimeError):  # No user has that name.
            found["backup"] = event.folder / Path(backup).expanduser()
    own = event.folder.resolve()
    return {what: p.resolve() for what, p in found.items() if not p.resolve().is_relative_to(own)}


def delete_event(folder: Path) -> bool:
    """Return whether all of it has gone. A link is removed, and what it leads to stays."""
    real = folder.resolve()
    discard(practice_of(real))
    shutil.rmtree(real, ignore_errors=True)
    return not real.exists()
