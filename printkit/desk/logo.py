"""The event's logo, for the room's screen and for phones."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from printkit.commands.opening import open_game, planning
from printkit.desk.pages import game_now
from printkit.desk.state import desk


class LogoFile(NamedTuple):
    data: bytes
    kind: str
    is_light: bool
    edition: str


def logo_now() -> LogoFile | None:
    game = game_now()
    if game and (name := game.event.look.logo):
        with suppress(OSError, ValueError):
            changed = (desk.folder / name.replace("\\", "/")).stat().st_mtime_ns
            return _logo(desk.folder, name, changed)
    return None


@lru_cache(maxsize=1)
def _logo(folder: Path, name: str, changed: int) -> LogoFile | None:
    """`name` and `changed` only tell the cache when to look again."""
    from printkit.commands.look import look_of

    with planning(folder) as plan:
        if found := look_of(open_game(plan)).logo:
            kind = found.data_uri.removeprefix("data:").partition(";")[0]
            return LogoFile(found.picture.data, kind, bool(found.plate), str(changed))
    return None
