"""The two notes by which an event and its backup know each other.

Their names start with a dot, so that nothing watches or copies them.
"""

import json
import os
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from printkit.retrying import retried

FORMAT = 1
MANIFEST = ".printkit-backup.json"
LINK = "secret/.backup.json"


class Manifest(NamedTuple):
    """This lies in the backup."""

    token: str
    """It changes whenever files are copied, so an older copy of the event does not know it."""
    files: Mapping[str, Sequence[str]] = {}
    """Each file has the digests of the contents that printkit may have left in it."""
    opened: str = ""
    """This is when a desk first carried on from the backup. It is never written to again."""
    opened_in_place: bool = False


class Link(NamedTuple):
    """This lies in the event."""

    folder: str = ""
    tokens: Sequence[str] = ()
    """The backup has one of these. There are two while it is being changed."""
    declined: bool = False
    opened_before: str = ""
    """The event came from a backup that another desk had already carried on from at this time."""


def read_manifest(backup: Path) -> Manifest | None:
    stored = _read(backup / MANIFEST, Manifest._fields)
    return Manifest._make(stored) if stored else None


def read_link(folder: Path) -> Link:
    stored = _read(folder / LINK, Link._fields)
    return Link._make(stored) if stored else Link()


def write_note(folder: Path, note: Manifest | Link) -> None:
    content = json.dumps({"format": FORMAT, **note._asdict()}).encode()
    path = make_way(folder, MANIFEST if isinstance(note, Manifest) else LINK)
    staged = path.with_suffix(".tmp")
    with staged.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    retried(partial(staged.replace, path))


def make_way(folder: Path, name: str) -> Path:
    """Make a file's folders, but never `folder` itself, whose drive may just have gone."""
    for parent in reversed(PurePosixPath(name).parents[:-1]):
        (folder / parent).mkdir(exist_ok=True)
    return folder / name


def mark_opened(backup: Path, in_place: bool) -> str:
    """Tell the first desk to keep off this backup. Return when another desk opened it, if any."""
    manifest = read_manifest(backup)
    if not manifest or (in_place and manifest.opened_in_place):
        return ""
    opened = manifest.opened or f"{datetime.now():%H:%M on %Y-%m-%d}"
    is_in_place = in_place or manifest.opened_in_place
    write_note(backup, manifest._replace(opened=opened, opened_in_place=is_in_place))
    return manifest.opened


def _read(path: Path, fields: Sequence[str]) -> list[object]:
    try:
        stored = json.loads(path.read_bytes())
        return [stored[name] for name in fields] if stored["format"] == FORMAT else []
    except (FileNotFoundError, NotADirectoryError, ValueError, KeyError, TypeError):
        return []
