"""Logos, pictures and fonts."""

import tempfile
from contextlib import ExitStack
from pathlib import Path

from flask import abort, jsonify, request, url_for
from werkzeug import Response
from werkzeug.datastructures import FileStorage

from printkit.desk import uploads
from printkit.desk.pages import done, in_words, reason, send_within
from printkit.desk.screen import MEGABYTE
from printkit.desk.screens.setup import screen, setup_page
from printkit.desk.state import desk
from printkit.language import listed, quoted
from printkit.live.jobs import PREVIEW
from printkit.live.roles import RUN_EVENT
from printkit.pdf.event_files import BadFileError, EventFiles
from printkit.problems import NOWHERE, Problems, Refusal

KINDS = {
    "pictures": (".png", ".jpg", ".jpeg", ".svg", ".webp", ".gif"),
    "fonts": (".ttf", ".otf", ".ttc"),
}
"""By the folder that they are kept in."""
_MOST_BYTES = 40 * MEGABYTE


def files_of(kind: str) -> list[str]:
    """The samples and guides keep their pictures in art/."""
    folders = (kind, "art") if kind == "pictures" else (kind,)
    return [name for top in folders for name in EventFiles(desk.folder).within(top, KINDS[kind])]


@screen.get("/setup/files", RUN_EVENT)
def files() -> Response:
    return _page("")


@screen.post("/setup/files", RUN_EVENT, most_bytes=_MOST_BYTES)
def upload() -> Response:
    kept, faults = [], []
    for sent in request.files.getlist("file") or [FileStorage()]:
        try:
            name = uploads.safe_name(sent, [suffix for kind in KINDS.values() for suffix in kind])
            kind = next(kind for kind in KINDS if name.endswith(KINDS[kind]))
            data = sent.read()
            job = desk.jobs.start(PREVIEW, name, _try_file, kind, name, data)
            job.wait()
            faults += [in_words(problem.message) for problem in job.problems]
            kept += [uploads.keep(desk.folder, kind, name, data)] if job.ok else []
        except Refusal as refusal:
            faults.append(reason(refusal))
    said = f"Added {listed(kept)}." if kept else ""
    if "for-field" in request.form:
        return jsonify(kept=kept, error=" ".join(faults))
    return _page(" ".join([*faults, said])) if faults else done(url_for("setup.files"), said)


@screen.get("/setup/picture", RUN_EVENT)
def picture() -> Response:
    name = request.args.get("name", "")
    return send_within(desk.folder, name if name in files_of("pictures") else abort(404))


def _try_file(folder: Path, kind: str, name: str, data: bytes) -> None:
    """With what will print it, before it is let into the event."""
    from printkit.pdf.own_fonts import OwnFonts
    from printkit.pdf.pictures import Pictures

    problems = Problems()
    with ExitStack() as stack:
        try:
            scratch = stack.enter_context(tempfile.TemporaryDirectory())
            Path(scratch, name).write_bytes(data)
        except OSError as error:
            raise Refusal(
                NOWHERE,
                (
                    f"The desk’s computer could not store or read this ({error.strerror}). Check "
                    "that its disk has room and is connected, and send it again."
                ),
            ) from None
        if kind == "pictures":
            if not Pictures(Path(scratch), problems).load(name, NOWHERE):
                raise Refusal(NOWHERE, " ".join(problem.message for problem in problems))
            return
        try:
            OwnFonts(EventFiles(Path(scratch))).family(name)
        except BadFileError as fault:
            raise Refusal(NOWHERE, f"{quoted(name)} {fault}") from None


def _page(error: str) -> Response:
    found = {kind: files_of(kind) for kind in KINDS}
    status = 422 if error else 200
    return setup_page("setup-files.html", "files", status, error=error, kinds=KINDS, **found)
