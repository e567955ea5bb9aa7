"""Packing a download's folder into one file."""

import tarfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile


def pack(folder: Path, archive: Path) -> None:
    """Unpacking gives the one folder, which every user of the computer may read."""
    paths = [folder, *sorted(folder.rglob("*"))]
    for path in paths:
        path.chmod(0o755 if path.stat().st_mode & 0o100 else 0o644)
    if archive.suffix == ".zip":
        with ZipFile(
            archive, "w", ZIP_DEFLATED, compresslevel=9, strict_timestamps=False
        ) as zipped:
            for path in paths:
                zipped.write(path, path.relative_to(folder.parent))
    else:
        with tarfile.open(archive, "w:gz", compresslevel=6) as tarred:
            tarred.add(folder, folder.name, filter=_without_owner)


def _without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    return member.replace(uid=0, gid=0, uname="", gname="", deep=False)
