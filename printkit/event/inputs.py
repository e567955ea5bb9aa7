"""Telling when a file that people keep has been saved."""

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from printkit.event.folder import Event
from printkit.event.records import digest
from printkit.event.settings import FILE
from printkit.matching import normalise_heading
from printkit.problems import JOURNAL, Problems, Refusal
from printkit.sheets.files import contents_of, is_litter
from printkit.sheets.names import is_near

HANDOUTS = "handouts"
WATCHING = "Watching for saved files."
"""`--watch` prints this after each run, so a file that holds it is the terminal's output."""
_Stamp = tuple[str, int, int]
_ISSUED = ("ballots-*.json", "poll-*.json")
_REWRITTEN = "desk-saved.json"
"""The desk writes this file with every entry, and no figure or paper depends on it."""
_TREES = ("secret", "templates")
"""Scoring reads these and ballots to any depth, and other folders only at their top."""
_TEXT_SOURCES = (HANDOUTS, "layouts", "templates", normalise_heading("stocks.toml"))
_ARTWORK_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".ttf", ".ttc", ".otf")


class Inputs:
    """This watches an event's input files, which never include what `score` writes.

    Any file may be a table, or a stray one that raises a question, so none is picked by name.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._settings: tuple[int, ...] | None = None
        self._ballots, self._outputs = folder / "ballots", list[Path]()

    def state(self, journal: bool = True, records: str = "") -> frozenset[_Stamp]:
        """Return a stamp for each input. `records` is a pattern for the records to watch."""
        folder = self._folder
        if (settings := stamp_of(folder / FILE)) != self._settings:
            self._settings = settings
            self._ballots, self._outputs = _ballots_and_outputs(folder)
        unread = {self._ballots, *self._outputs, folder / "records", folder / "scans"}
        files = [*_files(folder, unread, False), *_files(self._ballots)]
        for path in set(folder.glob("*")) - unread:
            if not is_litter(path):
                is_deep = normalise_heading(path.name) in _TREES or is_named_like_ballots(path.name)
                files += _files(path, unread, is_deep)
        patterns = (*([records] if records else _ISSUED), "*.sqlite")
        stored = {str(path) for one in patterns for path in folder.glob(f"records/{one}")}
        return _stamps([*files, *(stored if journal else stored - {str(folder / JOURNAL)})])


def kit_inputs(folder: Path) -> frozenset[_Stamp]:
    """Return a stamp for nearly every file, since a kit may use a picture from anywhere."""
    ballots, outputs = _ballots_and_outputs(folder)
    return _stamps(_files(folder, {ballots, *outputs, folder / "ballots", folder / "records"}))


@lru_cache(maxsize=1000)
def is_named_like_ballots(name: str) -> bool:
    return is_near(name, "ballots")


def _ballots_and_outputs(folder: Path) -> tuple[Path, list[Path]]:
    with suppress(Refusal, OSError):
        event = Event(folder, Problems(), entries=())
        return event.ballots, [folder / "output", *event.outputs.values()]
    return folder / "ballots", [folder / "output"]


def _files(tree: Path, unread: Collection[Path] = (), is_deep: bool = True) -> Iterator[str]:
    for top, folders, names in os.walk(tree):
        folders[:] = [n for n in folders if is_deep and n[0] != "." and Path(top, n) not in unread]
        yield from (f"{top}{os.sep}{name}" for name in names if _is_user_file(name))


@lru_cache(maxsize=10_000)
def _is_user_file(name: str) -> bool:
    return name != _REWRITTEN and not is_litter(Path(name))


def handout_folders(event: Event) -> list[Path]:
    """Find the handouts folder in any spelling, so that all systems behave alike."""
    paths = contents_of(event.folder, "", event.problems)
    return [path for path in paths if normalise_heading(path.name) == HANDOUTS and path.is_dir()]


def artwork(folder: Path) -> dict[str, str]:
    """Map the path of each template, handout, layout, stock, picture and font to a digest."""
    found = {}
    for stamp in sorted(kit_inputs(folder)):
        path = Path(stamp[0]).relative_to(folder)
        top = normalise_heading(path.parts[0])
        if top in _TEXT_SOURCES or (top != "scans" and path.suffix.lower() in _ARTWORK_SUFFIXES):
            with suppress(OSError):
                found[path.as_posix()] = _fingerprint(stamp)
    return found


@lru_cache(maxsize=10_000)
def _fingerprint(stamp: _Stamp) -> str:
    """Digest the file's contents, since copying a folder gives its files new times."""
    return digest(Path(stamp[0]).read_bytes())[:16]


def stamp_of(path: Path) -> tuple[int, ...]:
    """Return a value that changes when the file is written, or () if there is no file."""
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_mtime_ns, status.st_size
    return ()


def _stamps(paths: Iterable[str]) -> frozenset[_Stamp]:
    found = []
    for path in paths:
        with suppress(OSError):
            status = os.stat(path)  # noqa: PTH116
            stamp = path, status.st_mtime_ns, status.st_size
            found.append((path, 0, 0) if _is_terminal_output(stamp) else stamp)
    return frozenset(found)


@lru_cache(maxsize=10_000)
def _is_terminal_output(stamp: _Stamp) -> bool:
    """Recognise redirected output, which grows with each run and must not be watched."""
    path = Path(stamp[0])
    if path.suffix.lower() not in (".txt", "") or not path.is_file():
        return path.suffix.lower() in (".log", ".out")
    with path.open("rb") as file:
        start = file.read(1 << 20).replace(b"\0", b"")  # PowerShell writes UTF-16.
    return not start or WATCHING.encode() in start
