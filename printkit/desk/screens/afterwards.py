"""Afterwards: the report, next year's event, an archive, and deleting the original."""

from pathlib import Path

from flask import abort, request, url_for
from werkzeug import Response

from printkit import api
from printkit.desk.channel import is_own_computer
from printkit.desk.pages import done, page, reason
from printkit.desk.screen import Screen
from printkit.desk.screens.events import switch_to
from printkit.desk.screens.new import title_fault
from printkit.desk.state import current, desk, published
from printkit.live import deleting
from printkit.live.event_folders import unused_folder
from printkit.live.roles import RUN_EVENT
from printkit.matching import normalise
from printkit.problems import NOWHERE, Refusal
from printkit.sheets.files import is_litter

screen = Screen(
    "afterwards",
    "Afterwards",
    "In the chair",
    "box-archive",
    90,
    lambda game: not game.event.is_practice,
)
REPORT_FILES = ("score/report", "score/attendance")
_LANE = "archive"
_CONFIRMATION = "delete"


@screen.get("/afterwards", RUN_EVENT)
def show() -> Response:
    return _page({})


@screen.post("/afterwards/next", RUN_EVENT, atomic=True)
def next_event() -> Response:
    title, game = (
        " ".join(request.form.get("title", "").split()),
        current().known_game or abort(409),
    )
    if fault := title_fault(title) if title else "Give the new event a title.":
        return _page({"title": fault})
    if not is_own_computer():
        abort(403, "own-computer")
    if desk.is_closed:  # The same form was sent twice, and the first has been served.
        return done("/")
    plan = api.new(game.event.basics.game, unused_folder(title), like=desk.folder, title=title)
    api.write(plan)
    if not plan.ok:
        said = (f"{p.place}: {p.message}" for p in plan.problems if p.severity == "error")
        return _page({"title": " ".join(said)})
    notice = " ".join(["This is the new event. Bring in its people.", *plan.messages])
    return switch_to(lambda: plan.folder, url_for("setup.show"), notice)


@screen.post("/afterwards/archive", RUN_EVENT, atomic=True)
def archive() -> Response:
    running = desk.jobs.latest(_LANE)
    if not running or running.finished:
        new = unused_folder(f"{desk.folder.resolve().name} archive")
        desk.jobs.start(_LANE, "Archive", api.archive, new)
    return done(url_for("afterwards.show", _anchor="archive"))


@screen.get("/afterwards/delete", RUN_EVENT)
def confirm_delete() -> Response:
    return _delete_page("")


@screen.post("/afterwards/delete", RUN_EVENT, atomic=True)
def delete() -> Response:
    if desk.is_closed:
        return done("/")
    if normalise(request.form.get("confirmation", "")) != _CONFIRMATION:
        return _delete_page(f"Nothing was deleted. Type the word {_CONFIRMATION} to go on.")
    try:
        original, kept = desk.folder, _checked_archive()
    except Refusal:
        return _delete_page("")
    # The desk lets go of the folder first, or it would write its notes into it again.
    response = switch_to(lambda: kept, url_for("afterwards.show"))
    if not desk.is_closed:
        return response
    notice = "The original is deleted. This is its archive."
    if not deleting.delete_event(original):
        notice = f"Some of {original} is in use, and is still there. Delete the rest by hand."
    return done(url_for("afterwards.show"), notice)


def _archive() -> Path | None:
    """Return the folder of the latest archive. Its settings are its last file."""
    job = desk.jobs.latest(_LANE)
    return job.files[-1].parent if job and job.ok and job.files else None


def _checked_archive() -> Path:
    if not (kept := _archive()):
        raise Refusal(NOWHERE, "Make the archive first.")
    deleting.check_deletable(desk.folder, kept)
    return kept


def _page(errors: dict[str, str]) -> Response:
    return page(
        "afterwards.html",
        422 if errors else 200,
        errors=errors,
        report=published().files(*REPORT_FILES),
        job=desk.jobs.latest(_LANE),
        archive=_archive(),
    )


def _delete_page(error: str) -> Response:
    try:
        _checked_archive()
    except Refusal as refusal:
        return _page({"delete": reason(refusal)})
    folder = desk.folder.resolve()
    return page(
        "afterwards-delete.html",
        422 if error else 200,
        error=error,
        word=_CONFIRMATION,
        folder=folder,
        contents=sorted(path.name for path in folder.iterdir() if not is_litter(path)),
        archive=_archive(),
        elsewhere=deleting.kept_elsewhere((current().known_game or abort(409)).event),
        report=published().files(*REPORT_FILES),
    )
