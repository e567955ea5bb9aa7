"""Dropping in scans, and accounting for their pages. `doubts` settles what was unclear."""

from pathlib import PurePosixPath

from flask import abort, request, url_for
from werkzeug import Response

from printkit.desk import scanning
from printkit.desk.doubtful import dealt_with, waiting
from printkit.desk.keys import SCOREKEEPER
from printkit.desk.pages import done, game_now, page, reading, save
from printkit.desk.polls import has_polls
from printkit.desk.screen import MEGABYTE, Screen
from printkit.desk.state import desk
from printkit.desk.wording import say
from printkit.event.folder import Event
from printkit.event.journal import SCANS, Entry
from printkit.language import quoted
from printkit.voting.scan.batches import MARK
from printkit.voting.scan.unread import Unread

screen = Screen("scans", "floor", "camera", 34, needs=has_polls)

_LANE = "scan"
_MOST_MEGABYTES_AT_ONCE = 200
_MOST_MEGABYTES_KEPT = 10_000


@screen.get("/scans", SCOREKEEPER)
def show() -> Response:
    return _page(200)


@screen.post("/scans", SCOREKEEPER, most_bytes=_MOST_MEGABYTES_AT_ONCE * MEGABYTE)
def upload() -> Response:
    event = _event()
    files = {file: file.filename for file in request.files.getlist("files") if file.filename}
    others = [n for n in files.values() if PurePosixPath(n).suffix.lower() not in scanning.SUFFIXES]
    size = sum(scanning.kept_files(event).values()) + (request.content_length or 0)
    if not files:
        return _page(422, say("scans.no-file"))
    if size > _MOST_MEGABYTES_KEPT * MEGABYTE:
        return _page(422, say("scans.full", most=_MOST_MEGABYTES_KEPT // 1000))
    try:
        kept = [
            scanning.keep(event, n, file.stream) for file, n in files.items() if n not in others
        ]
    except OSError as error:
        return _page(422, say("scans.not-kept", cause=error.strerror))
    if kept:
        _read(kept)
    if others:
        return _page(422, say("scans.no-scan", names=[quoted(name) for name in others[:5]]))
    return done(url_for("scans.show"))


@screen.post("/scans/read", SCOREKEEPER)
def read() -> Response:
    if names := _unread(_event()):
        _read(names)
    return done(url_for("scans.show"))


@screen.post("/scans/noted", SCOREKEEPER)
def noted() -> Response:
    troubles = _troubles(_event())
    marks = [mark for mark in request.form.getlist("mark") if mark in troubles]
    trial = save([Entry(table=SCANS, row={"Page": troubles[m][0], MARK: m}) for m in marks])
    return done(url_for("scans.show")) if trial.ok else abort(409)


def _event() -> Event:
    return (reading().game or game_now() or abort(409)).event


def _read(names: list[str]) -> None:
    desk.jobs.start(_LANE, say("scans.job", count=len(names)), scanning.read_files, names)


def _unread(event: Event) -> list[str]:
    seen = {name for run in scanning.runs(event) for name in run["files"]}
    return [name for name in scanning.kept_files(event) if name not in seen]


def _troubles(event: Event) -> dict[str, list[str]]:
    """By their marks, those that nobody has dealt with."""
    every = (trouble for run in scanning.runs(event) for trouble in run["troubles"])
    marked, gone = {Unread(*trouble).mark: trouble for trouble in every}, dealt_with()
    return {mark: trouble for mark, trouble in marked.items() if mark not in gone}


def _page(status: int, error: object = "") -> Response:
    job = desk.jobs.latest(_LANE)
    is_busy = bool(job and not job.finished)
    # Once a job has ended, only a fresh reading has what it found.
    latest = desk.store.reading(wait=False) if is_busy else desk.store.reading()
    event = (latest.game or game_now() or abort(409)).event
    return page(
        "scans.html",
        status,
        error=error,
        job=job if is_busy or (job and not job.ok) else None,
        is_busy=is_busy,  # The job may end before the page is drawn, which then lacks its finds.
        unread=[] if is_busy else _unread(event),
        waiting=waiting(latest),
        troubles=_troubles(event),
        runs=scanning.runs(event),
        suffixes=",".join(scanning.SUFFIXES),
        most=_MOST_MEGABYTES_AT_ONCE,
    )
