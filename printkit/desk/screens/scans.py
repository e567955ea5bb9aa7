"""Dropping in scans, and accounting for their pages. `doubts` settles what was unclear."""

from pathlib import PurePosixPath

from flask import abort, request, url_for
from werkzeug import Response

from printkit.desk.pages import done, page, save
from printkit.desk.polls import has_polls
from printkit.desk.screen import MEGABYTE, Screen
from printkit.desk.state import current, desk
from printkit.event.folder import Event
from printkit.event.journal import SCANS, Entry
from printkit.language import counted, listed, quoted
from printkit.live import scans as scanning
from printkit.live.doubtful_scans import dealt_with, waiting
from printkit.live.jobs import report_progress
from printkit.live.roles import KEEP_SCORE
from printkit.voting.scan.batches import MARK
from printkit.voting.scan.unread import Unread

screen = Screen("scans", "Scans", "On the floor", "camera", 34, needs=has_polls)

_LANE = "scan"
_MOST_MEGABYTES_AT_ONCE = 200
_MOST_MEGABYTES_KEPT = 10_000


@screen.get("/scans", KEEP_SCORE)
def show() -> Response:
    return _page(200)


@screen.post("/scans", KEEP_SCORE, most_bytes=_MOST_MEGABYTES_AT_ONCE * MEGABYTE)
def upload() -> Response:
    event = _event()
    files = {file: file.filename for file in request.files.getlist("files") if file.filename}
    others = [n for n in files.values() if PurePosixPath(n).suffix.lower() not in scanning.SUFFIXES]
    size = sum(scanning.kept_files(event).values()) + (request.content_length or 0)
    if not files:
        return _page(422, "Choose the files first.")
    if size > _MOST_MEGABYTES_KEPT * MEGABYTE:
        full = f"The scans folder would hold over {_MOST_MEGABYTES_KEPT // 1000} GB."
        return _page(422, f"{full} Move the scans of earlier rounds out of it.")
    try:
        kept = [
            scanning.keep(event, n, file.stream) for file, n in files.items() if n not in others
        ]
    except OSError as error:
        unsaved = f"These files could not be saved ({error.strerror})."
        return _page(422, f"{unsaved} Make room on the disk, and send them again.")
    if kept:
        _read(kept)
    if others:
        return _page(
            422,
            (
                f"Not taken: {listed([quoted(name) for name in others[:5]])}. Only PDFs and "
                "pictures are read."
            ),
        )
    return done(url_for("scans.show"))


@screen.post("/scans/read", KEEP_SCORE)
def read() -> Response:
    if names := _unread(_event()):
        _read(names)
    return done(url_for("scans.show"))


@screen.post("/scans/noted", KEEP_SCORE)
def noted() -> Response:
    troubles = _troubles(_event())
    marks = [mark for mark in request.form.getlist("mark") if mark in troubles]
    validation = save([Entry(table=SCANS, row={"Page": troubles[m][0], MARK: m}) for m in marks])
    return done(url_for("scans.show")) if validation.ok else abort(409)


def _event() -> Event:
    return (current().known_game or abort(409)).event


def _read(names: list[str]) -> None:
    desk.jobs.start(
        _LANE, f"Reading {counted(len(names), 'file')}", scanning.read_files, names, report_progress
    )


def _unread(event: Event) -> list[str]:
    seen = {name for run in scanning.runs(event) for name in run["files"]}
    return [name for name in scanning.kept_files(event) if name not in seen]


def _troubles(event: Event) -> dict[str, list[str]]:
    """List by their marks the unread pages that nobody has dealt with."""
    every = (trouble for run in scanning.runs(event) for trouble in run["troubles"])
    marked, gone = {Unread(*trouble).mark: trouble for trouble in every}, dealt_with(current())
    return {mark: trouble for mark, trouble in marked.items() if mark not in gone}


def _page(status: int, error: object = "") -> Response:
    job = desk.jobs.latest(_LANE)
    is_busy = bool(job and not job.finished)
    snapshot = current()  # It has all that a job found, once that job has ended.
    event = (snapshot.known_game or abort(409)).event
    return page(
        "scans.html",
        status,
        error=error,
        job=job if is_busy or (job and not job.ok) else None,
        is_busy=is_busy,  # The job may end before the page is drawn, which then lacks its finds.
        unread=[] if is_busy else _unread(event),
        waiting=waiting(snapshot),
        troubles=_troubles(event),
        runs=scanning.runs(event),
        suffixes=",".join(scanning.SUFFIXES),
        most=_MOST_MEGABYTES_AT_ONCE,
    )
