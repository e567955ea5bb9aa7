"""A newer registration list: who is new, gone and respelt, to be confirmed."""

from collections.abc import Sequence
from pathlib import Path

from flask import abort, request, url_for
from werkzeug import Response

from printkit.commands.opening import planning
from printkit.desk.pages import done, is_repeat, reason, save
from printkit.desk.screens.new import ROSTERS, kept_roster
from printkit.desk.screens.printing import remake_kit
from printkit.desk.screens.roster import LEAVE, Heading, choices_from, form_answers, headings_of
from printkit.desk.screens.setup import overview, screen, setup_page
from printkit.desk.state import current, desk
from printkit.event.records import digest
from printkit.games.base import Game
from printkit.games.roster import RosterRequest, RosterUpdate
from printkit.live.roles import RUN_EVENT
from printkit.live.roster import CheckedUpdate, check_update
from printkit.problems import NOWHERE, Refusal
from printkit.sheets.limits import MOST_BYTES
from printkit.sheets.registrations.choices import Choices
from printkit.sheets.registrations.columns import NAMES
from printkit.sheets.registrations.people import open_export

_TAKEN = "The list is up to date. History can undo this."


@screen.post("/setup/list/upload", RUN_EVENT, most_bytes=MOST_BYTES)
def upload_list() -> Response:
    _game()
    try:
        return done(url_for("setup.new_list", file=kept_roster()))
    except Refusal as refusal:
        return overview({"roster": reason(refusal)})


@screen.get("/setup/list", RUN_EVENT, wait="everything")
def new_list() -> Response:
    return _page()


@screen.post("/setup/list/preview", RUN_EVENT)
def preview_list() -> Response:
    return _page()


@screen.post("/setup/list", RUN_EVENT, atomic=True)
def take_list() -> Response:
    if is_repeat():
        return done(url_for("setup.show"), _TAKEN)
    return _page(is_confirmed=True)


@screen.post("/setup/list/drop", RUN_EVENT)
def drop_list() -> Response:
    if path := _file():
        path.unlink(missing_ok=True)
    return done(url_for("setup.show"), "Nothing was changed.")


def _page(is_confirmed: bool = False) -> Response:
    wanted, path = _game().roster_columns, _file()
    if path is None:  # Such as by Back, once it has been taken.
        return done(url_for("setup.show"))
    headings: list[Heading] = []
    checked = CheckedUpdate(RosterUpdate(), ())
    with planning(desk.folder) as plan:
        plan.problems.answers = form_answers()
        headings = headings_of(open_export(path, Choices(), plan.problems), wanted)
        checked = check_update(current(), _request(path, headings, wanted), plan.problems)
    update = checked.update
    shown = digest(ascii([update.new, update.gone, update.respelt]).encode())[:16]
    if is_confirmed and plan.ok and request.form.get("shown") != shown:
        plan.problems.error(NOWHERE, "This has changed since it was shown. Look it over again.")
    if is_confirmed and plan.ok:
        for fault in save(checked.entries).errors:
            plan.problems.error(NOWHERE, fault.message)
        if plan.ok:
            path.unlink(missing_ok=True)  # It may hold addresses that the event does not keep.
            return done(url_for("print.show" if remake_kit() else "setup.show"), _TAKEN)
    return setup_page(
        "setup-list.html",
        "overview",
        422 if is_confirmed else 200,
        file=path.name,
        headings=headings,
        uses=[*NAMES, *wanted, (LEAVE, "Something else")],
        update=update,
        shown=shown,
        is_ready=plan.ok and bool(update.edits),
        is_read=not plan.problems.error_count,
        problems=sorted(plan.problems, key=lambda problem: problem.severity != "error"),
    )


def _request(path: Path, headings: Sequence[Heading], wanted: Sequence[str]) -> RosterRequest:
    """A person's field is blank until the Chair says otherwise: `keep`, or `=` and a name."""
    said = {n[4:]: text for n, text in request.form.items() if n.startswith("who-") and text}
    return RosterRequest(
        path,
        choices_from(headings, wanted)._replace(left_out=()),
        {code: text[1:] for code, text in said.items() if text.startswith("=")},
        [code for code, text in said.items() if text == "keep"],
    )


def _game() -> Game:
    game = current().game or abort(409)
    return game if game.roster_columns else abort(404)


def _file() -> Path | None:
    name = request.args.get("file")
    return next((path for path in (desk.folder / ROSTERS).glob("*") if path.name == name), None)
