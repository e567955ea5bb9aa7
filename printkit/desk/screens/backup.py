"""Backup: choosing its drive, seeing how old it is, and downloading one."""

import tempfile
from datetime import datetime
from itertools import count
from pathlib import Path

from flask import abort, request, send_file, url_for
from werkzeug import Response

from printkit.desk.pages import done, page, reason
from printkit.desk.screen import Screen
from printkit.desk.state import current, desk
from printkit.event.settings import FILE
from printkit.event.settings_editing import with_settings
from printkit.games.base import Game
from printkit.live.backup.restoring import drives, write_zip
from printkit.live.drafts import Draft, saved_text
from printkit.live.roles import RUN_EVENT
from printkit.matching import slug
from printkit.problems import Refusal

screen = Screen(
    "backup", "Backup", "Before", "hard-drive", 29, lambda game: not game.event.is_practice
)


@screen.get("/backup", RUN_EVENT)
def show() -> Response:
    return _page()


@screen.post("/backup", RUN_EVENT)
def choose() -> Response:
    drive = next((d for d in drives() if str(d) == request.form.get("drive")), None)
    typed = _new_folder(drive) if drive else request.form.get("folder", "").strip().strip('"')
    if not typed:
        return _page("Choose a drive that is connected, or type the path of a new folder.")
    try:
        text = saved_text(desk.folder, FILE)
        draft = Draft(FILE, with_settings(text, "folders", {"backup": typed}), text)
        with desk.live.backup.starting(_game().event, typed):
            draft.save(desk.folder)
            desk.live.refresh()
    except Refusal as refusal:
        return _page(reason(refusal))
    return done(url_for("backup.show"), "The backup is made. The desk keeps it up to date.")


@screen.post("/backup/decline", RUN_EVENT)
def decline() -> Response:
    desk.live.backup.decline()
    return done("/", "There is no backup. You can make one at any time.")


@screen.get("/backup/download", RUN_EVENT, wait="everything")
def download() -> Response:
    game, file = _game(), tempfile.TemporaryFile()  # noqa: SIM115  # The response closes it.
    write_zip(game.event, lambda: current().entries, file)
    file.seek(0)
    name = f"{slug(game.event_title)}-backup-with-secrets-{datetime.now():%Y-%m-%d-%H%M}.zip"
    return send_file(file, as_attachment=True, download_name=name)


def _game() -> Game:
    return current().game or abort(409)


def _new_folder(drive: Path) -> str:
    name = f"printkit-backup-{slug(_game().event_title)[:40]}"
    paths = (drive / (f"{name}-{number}" if number > 1 else name) for number in count(1))
    return next(path for path in paths if not path.exists()).as_posix()


def _page(error: str = "") -> Response:
    return page("backup.html", 422 if error else 200, drives=drives(), error=error)
