"""The files that make up an event, for a copy of it that stands alone."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from printkit.event.folder import Event
from printkit.event.settings import FILE, parse_toml
from printkit.event.settings_editing import with_settings
from printkit.sheets.files import is_litter


def _raise(error: OSError) -> None:
    """A folder that cannot be read must not pass for an empty one."""
    raise error


def event_files(
    event: Event, on_error: Callable[[OSError], None] = _raise
) -> Iterator[tuple[str, Path]]:
    """Yield each file with its name in a copy, which holds the ballots and no output."""
    own_ballots = event.folder / "ballots"
    skipped = {event.folder / "output", event.outputs["public"], own_ballots, event.ballots}
    for root, prefix in ((event.folder, ""), (event.ballots, "ballots/")):
        if root == own_ballots and not root.exists():
            continue
        for top, folders, names in os.walk(root, onerror=on_error, followlinks=True):
            inner = (Path(top, name) for name in sorted(folders))
            folders[:] = [path.name for path in inner if not (is_litter(path) or path in skipped)]
            for path in (Path(top, name) for name in sorted(names)):
                if not is_litter(path):
                    yield prefix + path.relative_to(root).as_posix(), path


def without_folders(settings: str) -> str:
    """Drop the settings that name this computer's folders."""
    names = parse_toml(settings, FILE).get("folders", {})
    return with_settings(settings, "folders", dict.fromkeys(names)) if names else settings
