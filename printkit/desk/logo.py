"""The event's logo, for the room's screen and for phones."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from printkit import commands
from printkit.commands.opening import open_game, planning
from printkit.desk.state import current, desk


class LogoFile(NamedTuple):
    data: bytes
    kind: str
    is_light: bool
    edition: str


def logo_now() -> LogoFile | None:
    game = current().known_game
    if game and (name := game.event.look.logo):
        with suppress(OSError, ValueError):
            changed = (desk.folder / name.replace("\\", "/")).stat().st_mtime_ns
            return _logo(desk.folder, name, changed)
    return None


@lru_cache(maxsize=1)
def _logo(folder: Path, name: str, changed: int) -> LogoFile | None:
    """`name` and `changed` only tell the cache when to look again."""
    with planning(folder) as plan:
        if found := commands.look.look_of(open_game(plan)).logo:
            kind = found.data_uri.removeprefix("data:").partition(";")[0]
            return LogoFile(found.picture.data, kind, bool(found.plate), str(changed))
    return None
