"""Telling when a file that people keep has been saved."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from printkit.event.folder import Event
from printkit.event.records import digest
from printkit.event.settings import FILE
from printkit.matching import heading_key
from printkit.problems import JOURNAL, Problems, Refusal
from printkit.sheets.files import SUFFIXES, contents_of, is_litter

HANDOUTS = "handouts"
_Stamp = tuple[str, int, int]
_GROWING = (".txt", ".log", ".out")
"""At the top of the folder, one of these may be a copy of the terminal's output."""
_FOLDERS = ("log", "secret", "statements", "templates", "votes")
_WORDED = (HANDOUTS, "layouts", "templates", heading_key("stocks.toml"))
_DRAWN = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".ttf", ".ttc", ".otf")


class Inputs:
    """An event's inputs, which never include what `score` writes."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._settings: list[_Stamp] | None = None
        self._ballots = folder / "ballots"

    def state(self, journal: bool = True, records: str = "ballots-*.json") -> frozenset[_Stamp]:
        settings = list(_stamps(self._folder / FILE))
        if settings != self._settings:
            self._settings = settings
            with suppress(Refusal, OSError):
                self._ballots = Event(self._folder, Problems(), entries=()).ballots
        # Only spreadsheets at the top, where a copy of the terminal's output may be growing.
        files = [p for p in self._folder.glob("*") if p.suffix.lower() in set(SUFFIXES) - {".txt"}]
        files += self._folder.glob(f"records/{records}")
        files += [self._folder / JOURNAL] * journal
        # Folders are found by any spelling, as the tables in them are.
        trees = [p for p in self._folder.glob("*") if heading_key(p.name) in _FOLDERS]
        for tree in (self._ballots, *trees):
            files += [Path(top, name) for top, _, names in os.walk(tree) for name in names]
        return frozenset(settings).union(*(_stamps(p) for p in files if not is_litter(p)))


def kit_inputs(folder: Path) -> frozenset[_Stamp]:
    """A kit may draw on a picture or font anywhere in the event."""
    unread = {folder / "output", folder / "records", folder / "ballots"}
    with suppress(Refusal, OSError):
        event = Event(folder, Problems(), entries=())
        unread |= {event.ballots, *event.outputs.values()}
    files = []
    for top, folders, names in os.walk(folder):
        folders[:] = [n for n in folders if Path(top, n) not in unread and not n.startswith(".")]
        files += [
            Path(top, name) for name in names if not name.endswith(_GROWING * (top == str(folder)))
        ]
    return frozenset().union(*(_stamps(path) for path in files if not is_litter(path)))


def handout_folders(event: Event) -> list[Path]:
    """By any spelling, so that the folder means the same on every system."""
    paths = contents_of(event.folder, "", event.problems)
    return [path for path in paths if heading_key(path.name) == HANDOUTS and path.is_dir()]


def artwork(folder: Path) -> dict[str, str]:
    """A fingerprint of each template, handout, layout, stock, picture and font, by its path."""
    found = {}
    for stamp in sorted(kit_inputs(folder)):
        path = Path(stamp[0]).relative_to(folder)
        top = heading_key(path.parts[0])
        if top in _WORDED or (top != "scans" and path.suffix.lower() in _DRAWN):
            with suppress(OSError):
                found[path.as_posix()] = _fingerprint(stamp)
    return found


@lru_cache(maxsize=10_000)
def _fingerprint(stamp: _Stamp) -> str:
    """Of the contents, since copying a folder gives its files new times."""
    return digest(Path(stamp[0]).read_bytes())[:16]


def stamp_of(path: Path) -> tuple[int, ...]:
    """Changes when the file is written or replaced. Empty while there is none."""
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_mtime_ns, status.st_size
    return ()


def _stamps(path: Path) -> Iterator[_Stamp]:
    with suppress(OSError):
        status = path.stat()
        yield str(path), status.st_mtime_ns, status.st_size
