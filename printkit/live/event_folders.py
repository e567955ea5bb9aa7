"""The organiser's own events, a folder each in Documents/printkit."""

from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

import platformdirs

from printkit.commands.opening import game_name
from printkit.event.settings import FILE, Basics, SettingsFile
from printkit.games import game_class
from printkit.live import keys
from printkit.matching import slug
from printkit.problems import JOURNAL, Problems, Refusal


class ListedEvent(NamedTuple):
    folder: Path
    title: str
    game: str
    emblem: str
    changed: datetime


def events_folder() -> Path:
    return platformdirs.user_documents_path() / "printkit"


def lobby_folder() -> Path:
    """Return the folder that the desk has open while no event is. It holds only the Chair's key."""
    return platformdirs.user_data_path("printkit", appauthor=False) / "lobby"


def unused_folder(name: str) -> Path:
    first = events_folder() / slug(name)
    folders = (first.with_name(f"{first.name}-{n}") if n > 1 else first for n in count(1))
    return next(folder for folder in folders if not folder.exists())


def list_events(also: Path) -> list[ListedEvent]:
    """List the events and the folder `also`, the latest changed first."""
    folders = {also.resolve()} - {lobby_folder().resolve()}
    with suppress(FileNotFoundError):
        folders |= {path.resolve() for path in events_folder().iterdir() if path.name[0] != "."}
    events = filter(None, map(_listed, folders))
    return sorted(events, key=lambda event: event.changed, reverse=True)


def _listed(folder: Path) -> ListedEvent | None:
    times = []
    for name in (FILE, JOURNAL, keys.FILE):
        with suppress(OSError):
            times.append((folder / name).stat().st_mtime)
    if not times:
        return None
    changed = datetime.fromtimestamp(max(times))
    try:
        basics = SettingsFile(folder, Problems()).section("", Basics)
        game = game_class(game_name(basics.game))
    except (Refusal, OSError):
        return ListedEvent(folder, folder.name, "Not set up", "pen", changed)
    return ListedEvent(folder, basics.title or game.title, game.title, game.theme.emblem, changed)
