"""Keeping an uploaded file. Its sender chooses neither its folder nor, exactly, its name."""

from collections.abc import Collection
from itertools import count
from pathlib import Path, PurePosixPath

from werkzeug.datastructures import FileStorage

from printkit.event import writing
from printkit.event.plan import Plan
from printkit.language import listed, quoted
from printkit.matching import slug
from printkit.problems import NOWHERE, Refusal


def safe_name(upload: FileStorage | None, suffixes: Collection[str]) -> str:
    if not upload or not upload.filename:
        raise Refusal(NOWHERE, "Choose a file.")
    given = PurePosixPath(upload.filename.replace("\\", "/"))
    if given.suffix.lower() not in suffixes:
        kinds = listed(suffixes, "or")
        raise Refusal(
            NOWHERE,
            (f"{quoted(given.name)} is not a kind of file that can be used here. Use {kinds}."),
        )
    return slug(given.stem) + given.suffix.lower()


def keep(folder: Path, within: str, name: str, data: bytes) -> str:
    """Its path in the event. It never replaces another file, and the same is not kept twice."""
    first = folder / within / name
    paths = (first.with_stem(f"{first.stem}-{n}") if n > 1 else first for n in count(1))
    path = next(p for p in paths if not p.exists() or (p.is_file() and p.read_bytes() == data))
    plan = Plan(folder)
    plan.changes.once = {path: data}
    writing.write(plan)
    for problem in plan.problems:
        raise Refusal(problem.place, problem.message)
    return f"{within}/{path.name}"
