"""Print: the kit as a checklist, and any one person's papers again."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from flask import abort, request, url_for
from werkzeug import Response

from printkit import api, commands
from printkit.desk.pages import done, page
from printkit.desk.previews import in_worker
from printkit.desk.screen import Screen
from printkit.desk.state import current, desk, who
from printkit.event.plan import PRINTED
from printkit.event.settings import FILE as SETTINGS
from printkit.live.jobs import Job, report_progress
from printkit.live.roles import KEEP_SCORE, RUN_EVENT
from printkit.live.snapshot import Snapshot
from printkit.live.table_editor import table_editor
from printkit.matching import unaccented
from printkit.sheets.files import is_litter

screen = Screen("print", "Print", "Before", "print", 20, remedies=["kit"])

_KIT, _REPRINT = "kit", "reprint"
_MOST_FOUND, _MOST_IN_A_FOLDER = 8, 60
_PIXELS = 220


@screen.get("/print", KEEP_SCORE)
def show() -> Response:
    now, game = current(), current().known_game or abort(409)
    record = game.event.records.get(PRINTED) or {"files": {}}
    files, changed = _files(), record.get("changed", ())
    listed = [
        {**details, "name": name, "path": files.pop(name), "is_changed": name in changed}
        for name, details in record["files"].items()
        if name in files
    ]
    folders: dict[str, list[Path]] = {}
    for name, path in files.items():
        folders.setdefault(name.rpartition("/")[0], []).append(path)
    values: dict[str, Any] = {}
    if who().is_chair and now.game:
        tables = table_editor(now)
        values |= {
            "edited": _in_words(tables.edited_since(record)) if listed else [],
            "is_undrawn": tables.is_undrawn,
            "has_cards": "public/cards.pdf" in record["files"],
            "kit_job": _latest(_KIT, now),
            "reprint_job": _latest(_REPRINT, now),
            "found": _found(now, request.args.get("q", "")),
        }
    shown = {"most_found": _MOST_FOUND, "most": _MOST_IN_A_FOLDER, "stamp": _stamp}
    return page("print.html", listed=listed, folders=folders, **shown, **values)


@screen.post("/print/kit", RUN_EVENT)
def kit() -> Response:
    running = desk.jobs.latest(_KIT)
    if not running or running.finished:
        desk.jobs.start(_KIT, "The kit", api.kit, progress=report_progress)
    return done(url_for("print.show"))


@screen.post("/print/again", RUN_EVENT)
def reprint() -> Response:
    name, paper = request.form.get("who", ""), request.form.get("paper", "")
    label, papers = _printed_for(current()).get(name) or abort(404)
    only = [paper if paper in papers else abort(404)] if paper else list(papers)
    desk.jobs.start(_REPRINT, label, api.kit, progress=report_progress, only=only, who=[name])
    return done(url_for("print.show", q=request.form.get("q") or None))


@screen.post("/print/other", RUN_EVENT)
def other() -> Response:
    if "shop" in request.form:
        desk.jobs.start(
            _REPRINT, "Cards for a print shop", api.kit, progress=report_progress, export="single"
        )
    else:
        desk.jobs.start(_REPRINT, "Printer test", api.calibrate)
    return done(url_for("print.show"))


@screen.get("/print/picture", KEEP_SCORE)
def picture() -> Response:
    path = _files().get(request.args.get("name", "")) or abort(404)
    response = Response(
        in_worker(commands.preview.first_page, path, _PIXELS) or abort(404), mimetype="image/png"
    )
    response.headers["Cache-Control"] = "private, max-age=86400"  # Its address has its file's time.
    return response


def _in_words(sources: list[str]) -> list[object]:
    return ["the settings" if name == SETTINGS else name for name in sources]


def _latest(lane: str, now: Snapshot) -> Job[object] | None:
    """Put a job's errors first, and drop the event's warnings, which every page counts."""
    job = desk.jobs.latest(lane)
    if not job or not job.finished:
        return job
    shown = (p for p in job.problems if p.severity == "error" or p not in now.problems)
    ordered = sorted(shown, key=lambda p: (p.severity != "error", bool(p.answers)))
    return replace(job, problems=ordered)


def _files() -> dict[str, Path]:
    """List what this person may open, by its audience and path."""
    roots = (current().known_game or abort(409)).event.outputs
    return {
        f"{audience}/{path.relative_to(root).as_posix()}": path
        for audience, root in roots.items()
        if audience == "public" or who().is_chair
        for path in sorted(root.rglob("*.*"))
        if path.is_file() and not is_litter(path) and path.resolve().is_relative_to(root.resolve())
    }


def _stamp(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return 0


def _found(now: Snapshot, search: str) -> list[tuple[str, str, Mapping[str, str]]]:
    words = unaccented(search).split()
    return [
        (name, label, papers)
        for name, (label, papers) in (_printed_for(now).items() if words else ())
        if all(word in unaccented(label) for word in words)
    ]


def _printed_for(now: Snapshot) -> Mapping[str, tuple[str, Mapping[str, str]]]:
    if not now.game:
        return {}
    sources = table_editor(now).sources(), now.game.event.problems.answers
    return _asked_of_worker(desk.folder, str(sources))


@lru_cache(maxsize=1)
def _asked_of_worker(folder: Path, sources: str) -> Mapping[str, tuple[str, Mapping[str, str]]]:
    return in_worker(commands.preview.printed_for)
