"""Finding drives and backups, making a zip of an event, and carrying on from either."""

import os
import shutil
import string
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from printkit.event import acknowledged, journal
from printkit.event.contents import event_files
from printkit.event.folder import Event
from printkit.event.journal import Entry
from printkit.event.settings import FILE
from printkit.live.backup.mirror import contents_of, files_to_copy, saved_note
from printkit.live.backup.notes import MANIFEST, Link, mark_opened, read_manifest, write_note
from printkit.problems import NOWHERE, Refusal

_MOUNTS = ("Volumes/*", "media/*", "media/*/*", "run/media/*/*", "mnt/*")
_NO_EVENT = "This is not a backup of an event. Choose the zip or the folder that the desk made."


def drives() -> list[Path]:
    """List the drives that can be written to, other than the one that holds the home folder."""
    if os.name == "nt":
        roots = [Path(f"{letter}:/") for letter in string.ascii_uppercase[2:]]
    else:
        roots = [path for pattern in _MOUNTS for path in Path("/").glob(pattern)]
    found = []
    for root in roots:
        with suppress(OSError):
            is_apart = root.stat().st_dev != Path.home().stat().st_dev
            if is_apart and os.path.ismount(root) and os.access(root, os.W_OK):
                found.append(root)
    return found


def find_backups() -> list[Path]:
    found = (path.parent for drive in drives() for path in drive.glob(f"*/{MANIFEST}"))
    return [folder for folder in found if (folder / FILE).is_file()]


def write_zip(event: Event, entries: Callable[[], Sequence[Entry]], file: IO[bytes]) -> None:
    with (
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        tempfile.TemporaryDirectory() as name,
    ):
        for name_in_zip, path in files_to_copy(event_files(event)).items():
            if name_in_zip.encode(errors="replace").decode() != name_in_zip:
                raise Refusal(NOWHERE, f"A zip cannot hold the name {name_in_zip!a}. Rename it.")
            with archive.open(name_in_zip, "w", force_zip64=True) as member:
                member.writelines(contents_of(name_in_zip, path))
        # The entries are taken last, so that every record finds those that it rests on.
        scratch, saved = Path(name), entries()
        if saved:
            journal.append(scratch, saved)
            acknowledged.write(scratch, saved_note(event.folder, saved))
        for path in scratch.glob("*/*"):
            archive.write(path, path.relative_to(scratch).as_posix())


def restore(source: Path, into: Path) -> None:
    """Make the new event folder `into` from a backup's folder or zip. It is whole or absent."""
    if into.exists():
        raise Refusal(NOWHERE, f"There is already an event named {into.name}.")
    try:
        into.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".", dir=into.parent) as scratch:
            copy = _copy(source, Path(scratch, "event"))
            journal.read(copy)
            manifest = read_manifest(copy)
            (copy / MANIFEST).unlink(missing_ok=True)
            write_note(copy, Link(opened_before=manifest.opened if manifest else ""))
            copy.rename(into)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise Refusal(NOWHERE, "This zip is damaged or incomplete. Download it again.") from None
    except OSError as error:
        cause = error.strerror or "a file could not be read"
        remedy = "Check that its drive is connected, and that this computer has room."
        raise Refusal(NOWHERE, f"The backup could not be copied ({cause}). {remedy}") from None
    with suppress(OSError):  # A stick that is locked still serves.
        mark_opened(source, in_place=False)


def _copy(source: Path, copy: Path) -> Path:
    if source.is_dir():
        if not (source / FILE).is_file():
            raise Refusal(NOWHERE, _NO_EVENT)
        # Not copytree, which would carry a locked stick's permissions along.
        for path in filter(Path.is_file, source.rglob("*")):
            (copied := copy / path.relative_to(source)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copied)
        return copy
    with zipfile.ZipFile(source) as archive:
        if sum(one.file_size for one in archive.infolist()) > shutil.disk_usage(copy.parent).free:
            raise Refusal(NOWHERE, "This computer has no room for the backup. Make some.")
        archive.extractall(copy)
    # A person may have zipped the event's folder, and not its contents.
    settings = next(iter([*copy.glob(FILE), *copy.glob(f"*/{FILE}")]), None)
    if not settings:
        raise Refusal(NOWHERE, _NO_EVENT)
    return settings.parent
