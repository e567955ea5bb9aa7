"""The pictures, fonts and layouts that an event names. None comes from outside its folder."""

from collections.abc import Collection
from pathlib import Path

from printkit.matching import normalise_heading
from printkit.problems import did_you_mean

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".svg")


class BadFileError(Exception):
    """A file cannot be used. The message ends a sentence that starts with the file's name."""


class EventFiles:
    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()

    def read(self, name: str, suffixes: Collection[str], example: str) -> bytes:
        """Return a file's bytes, or raise `BadFileError` with a guess among `suffixes`."""
        try:
            path = self._path(name)
            if not path.is_relative_to(self._folder) or ":" in name:
                raise BadFileError(
                    "is outside the event folder. Copy it in, and give its path from there."
                )
            if self._is_secret(path):
                raise BadFileError("is in secret/, which is never printed from. Move it out.")
            return path.read_bytes()
        except (OSError, ValueError, RuntimeError):
            guess = did_you_mean(name, self._near_the_top(suffixes))
            remedy = guess or f" Check its name, such as {example}."
            raise BadFileError(f"is not in the event folder.{remedy}") from None

    def exists(self, name: str) -> bool:
        try:
            return self._path(name).is_file()
        except (OSError, ValueError, RuntimeError):
            return False

    def within(self, folder: str, suffixes: Collection[str]) -> list[str]:
        """List the files under a folder, however its name is capitalised."""
        tops = (path for path in self._folder.glob("*") if normalise_heading(path.name) == folder)
        return self._named([path for top in tops for path in top.rglob("[!.]*")], suffixes)

    def _path(self, name: str) -> Path:
        return (self._folder / name.replace("\\", "/")).resolve()

    def _is_secret(self, path: Path) -> bool:
        folders = path.relative_to(self._folder).parts[:-1]
        return bool(folders) and normalise_heading(folders[0]) == "secret"

    def _near_the_top(self, suffixes: Collection[str]) -> list[str]:
        return self._named([*self._folder.glob("*"), *self._folder.glob("*/*")], suffixes)

    def _named(self, paths: list[Path], suffixes: Collection[str]) -> list[str]:
        found = (p for p in paths if p.suffix.lower() in suffixes and not self._is_secret(p))
        return sorted(path.relative_to(self._folder).as_posix() for path in found)
