"""Keeping uploaded scans, and the work that is done on them in another process."""

import hashlib
import os
import secrets
import shutil
from collections.abc import Mapping, Sequence
from contextlib import chdir
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, TYPE_CHECKING, Any

from printkit import commands
from printkit.commands.opening import open_game, planning
from printkit.event.folder import Event
from printkit.event.plan import Changes, Plan, Progress
from printkit.matching import slug
from printkit.papers.layouts.form_map import FormMap
from printkit.retrying import retried
from printkit.sheets.files import is_litter
from printkit.voting.scan.findings import DecodedPage

if TYPE_CHECKING:
    from printkit.voting.scan.pages import PageImages

SUFFIXES = (".pdf", ".jpg", ".jpeg", ".heic", ".heif", ".png", ".tif", ".tiff", ".bmp", ".webp")
_RECORD = "uploads"


def scans_folder(event: Event) -> Path:
    """Never among the ballots, where every file must be a spreadsheet."""
    usual = event.folder / "scans"
    return event.folder / "uploads" if usual.resolve() == event.ballots.resolve() else usual


def kept_files(event: Event) -> dict[str, int]:
    """Their sizes, by their paths in the event's folder."""
    folder = scans_folder(event)
    paths = (path for path in sorted(folder.glob("*")) if path.is_file() and not is_litter(path))
    return {f"{folder.name}/{path.name}": path.stat().st_size for path in paths}


def keep(event: Event, name: str, content: IO[bytes]) -> str:
    """Its name is only a hint. The same file sent twice is kept once."""
    given, folder = PurePosixPath(name.replace("\\", "/")), scans_folder(event)
    folder.mkdir(exist_ok=True)
    unfinished = folder / f".{secrets.token_hex(8)}"
    try:
        with unfinished.open("w+b") as file:
            shutil.copyfileobj(content, file)
            file.seek(0)
            mark = hashlib.file_digest(file, "sha256").hexdigest()[:10]
            os.fsync(file.fileno())
        path = folder / f"{slug(given.stem)[:40]}-{mark}{given.suffix.lower()}"
        if not path.exists():
            retried(partial(unfinished.replace, path))
    finally:
        unfinished.unlink(missing_ok=True)
    return f"{folder.name}/{path.name}"


def runs(event: Event) -> Sequence[Mapping[str, Any]]:
    """Each has its `files`, its `messages`, and `troubles` as a place and a message."""
    return event.records.get(_RECORD) or ()


def read_files(folder: Path, names: Sequence[str], progress: Progress) -> Plan:
    """The scan command, with an account of its pages that outlasts the desk."""
    folder = folder.absolute()
    # The records name each file by its path in the folder.
    with chdir(folder), planning(folder) as plan:
        commands.scan.scan_files(plan, open_game(plan), list(map(Path, names)), progress)
    records = plan.changes.records
    troubles = [problem for problem in plan.problems if problem.severity == "warning"]
    if not (plan.ok or plan.changes.once) and {t.place.file for t in troubles} >= set(names):
        # Not one could be opened, which is all that there is to say of them.
        plan = Plan(folder, changes=Changes(records, roots=plan.changes.roots))
    if records:
        own = [t for t in troubles if t.place.file in names]
        run = {
            "files": names,
            "messages": plan.messages,
            "troubles": [(str(trouble.place), trouble.message) for trouble in own],
        }
        records.put(_RECORD, [*(records.get(_RECORD) or ()), run])
    return plan


def picture(
    folder: Path, form: Mapping[str, FormMap], page: DecodedPage, codes: Sequence[str]
) -> "PageImages | None":
    from printkit.voting.scan.pages import images_of  # Only a worker loads OpenCV.

    return images_of(form, folder, page, codes)
