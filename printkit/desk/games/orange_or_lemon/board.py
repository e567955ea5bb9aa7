"""The umpire's Board: every tap is one line of the Log. Its divisions are in division.py."""

from collections.abc import Mapping
from typing import Any

from flask import abort, request, url_for
from werkzeug import Response

from printkit.desk.games.orange_or_lemon.views import view
from printkit.desk.pages import done, is_repeat, last_good, page, save
from printkit.desk.screen import Screen
from printkit.desk.screens import publish
from printkit.desk.state import current, published
from printkit.event.journal import Entry
from printkit.games.orange_or_lemon.game import OrangeOrLemon
from printkit.games.orange_or_lemon.views.board import Board, board_view
from printkit.live import entries
from printkit.live.roles import OVERRIDE, RUN_EVENT
from printkit.live.snapshot import Snapshot
from printkit.live.validation import FieldError, Validation


def _urgency(snapshot: Snapshot) -> int:
    return 80 if snapshot.good and view(snapshot.good, board_view).today else 30


screen = Screen(
    "board",
    "Board",
    "In the chair",
    "table-cells",
    50,
    lambda game: isinstance(game, OrangeOrLemon),
    urgency=_urgency,
    remedies=["ballots", "publish"],
)


@screen.get("/board", RUN_EVENT)
def show() -> Response:
    return _page()


@screen.post("/board/line", RUN_EVENT, atomic=True)
def line() -> Response:
    action = _board().actions.get(request.form.get("Action", "")) or abort(400)
    cells = {column: request.form.get(column) for column in (*action.fields, OVERRIDE)}
    validation = save_as_seen([log_line(action.name, cells)])
    if not validation.ok:
        return _page(validation)
    stays = "card" if action.name == "look" else "at"
    where: dict[str, Any] = {stays: cells.get("Card")}
    return done(url_for("board.show", **where))


@screen.post("/board/night", RUN_EVENT, atomic=True)
def night() -> Response:
    """The Log knows of a day only from a line, so a note begins it."""
    day = request.form.get("Day", 0, int) + 1
    validation = save_as_seen([log_line("note", {"Day": day, "Text": f"Day {day} begins."})])
    return done(url_for("board.show")) if validation.ok else _page(validation)


@screen.post("/board/undo", RUN_EVENT, atomic=True)
def undo() -> Response:
    """Undo only the line: a vote's slips stay, to be mended and counted again."""
    if is_repeat():
        return done(url_for("board.show"))
    number = request.form.get("entry", type=int)
    found = next((one for one in _board().today if number and one.entry == number), None)
    if found is None:
        return _page(refusal("That line is no longer in today’s Log. Look in History."))
    validation = save([entries.undo(current().entries[found.entry - 1])])
    notice = f"Undone: {found.words}"
    return done(url_for("board.show"), notice) if validation.ok else _page(validation)


@screen.post("/board/motion", RUN_EVENT, atomic=True)
def motion() -> Response:
    form = request.form
    if not form.get("Text", "").strip():
        return _page(refusal("Type the words of the motion.", "Text"))
    cells = {column: form.get(column) for column in ("Text", "Proposer", "Day", "Kind")}
    cells["Motion"] = _board().next_motion
    validation = save([entries.add(last_good().table("Motions").spec, cells)])
    if not validation.ok:
        return _page(validation)
    notice = f"{validation.entries[0].row['Motion']} is on the order paper."
    return done(url_for("board.show"), notice)


def log_line(action: str, cells: Mapping[str, object]) -> Entry:
    row = {"Day": request.form.get("Day"), "Action": action, **cells}
    return entries.add(last_good().table("Log").spec, row)


def save_as_seen(made: list[Entry]) -> Validation:
    """A tap on a page that has been overtaken would do something else than it says."""
    if not is_repeat():
        board, form = _board(), request.form
        card = board.cards.get(form.get("Card", ""))
        if form.get("Day", type=int) != board.day:
            return refusal(f"Nothing was saved, because it is now day {board.day}. Look again.")
        if card and form.get("lane", card.lane.name) != card.lane.name:
            moved = f"{card.label} has moved since you picked it"
            return refusal(f"Nothing was saved, because {moved}. Look again.")
    return save(made)


def refusal(message: object, column: str = "") -> Validation:
    return Validation(errors=[FieldError(str(message), column)])


def _board() -> Board:
    return view(last_good(), board_view)


def _page(validation: Validation | None = None) -> Response:
    snapshot, picked = current(), request.args.get("card", "")
    asked = {"all": "all", "one": picked}.get(request.args.get("faces", ""), "")
    board = view(snapshot.good, board_view, asked) if snapshot.good else None
    return page(
        "orange-or-lemon/board.html",
        422 if validation else 200,
        board=board,
        card=board.cards.get(picked) if board else None,
        validation=validation,
        problems=[problem for problem in snapshot.problems if problem.severity != "note"],
        preview=publish.preview(),
        publishing=publish.latest_job(),
        sheets=published().files("score"),
    )
