"""Which files in a folder are spreadsheets, and which are only litter."""

import os
from pathlib import Path

from printkit.problems import Place, Problems

TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", *TEXT_SUFFIXES)
FOREIGN_SUFFIXES = {
    ".numbers": "In Numbers, use File > Export To > Excel.",
    ".gsheet": "It is only a link. In Google Sheets, use File > Download > Microsoft Excel.",
    ".xlsb": "Save it as .xlsx.",
    ".xltx": "Save it as .xlsx.",
    ".fods": "Save it as .ods or .xlsx.",
    ".ots": "Save it as .ods or .xlsx.",
    ".icloud": "It is still in iCloud. Download it in the Finder.",
}
"""Files with these suffixes cannot be read as they are. Each has its remedy."""

_SYSTEM_NAMES = {"thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "__macosx", "$recycle.bin"}


def is_litter(path: Path) -> bool:
    """Return whether a program left this file, as it does a lock, a thumbnail cache or a backup."""
    name = path.name.lower()
    if name.endswith(".icloud"):
        return False
    return (
        name in _SYSTEM_NAMES
        or name.startswith((".", "~$"))
        or name.endswith(("~", ".tmp", ":zone.identifier"))
    )


def label_of(folder_label: str, path: Path) -> str:
    name = path.name.encode(errors="replace").decode()
    return f"{folder_label}/{name}" if folder_label else name


def contents_of(folder: Path, label: str, problems: Problems) -> list[Path]:
    """Return the files and folders that a person put in `folder`, which may be absent."""
    try:
        paths = sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name))
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        if os.path.isfile(folder):  # noqa: PTH113  # Wine gives another error for listing a file.
            return []
        problems.error(
            Place(label or "."),
            f"this folder cannot be opened ({error.strerror}). Check that you may read it.",
        )
        return []
    names = {path.name for path in paths}
    kept = [path for path in paths if not is_litter(path)]
    for path in kept:
        # Excel may drop the first two letters of a long name to make room for its prefix.
        if names & {f"~${path.name}", f"~${path.name[2:]}", f".~lock.{path.name}#"}:
            problems.note(
                Place(label_of(label, path)),
                "this file is open in a spreadsheet program. Only what has been saved is read.",
                "file is open",
            )
    return kept


def is_spreadsheet(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and not path.is_dir()


def why_not_read(path: Path) -> str:
    remedy = FOREIGN_SUFFIXES.get(
        path.suffix.lower(), "Save it as .xlsx, .ods or .csv, or move it out of this folder."
    )
    return f"printkit cannot read this kind of file. {remedy}"
