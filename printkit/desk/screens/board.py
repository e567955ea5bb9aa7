"""The umpire's Board: every tap is one line of the Log. Its divisions are in board_division.py."""

from collections.abc import Mapping
from typing import Any

from flask import abort, request, url_for
from werkzeug import Response

from printkit.desk import entries
from printkit.desk.games.orange_or_lemon.views import view
from printkit.desk.keys import CHAIR
from printkit.desk.pages import done, good_reading, page, reading, request_id, save
from printkit.desk.permissions import OVERRIDE
from printkit.desk.reading import Snapshot
from printkit.desk.screen import Screen
from printkit.desk.screens import publish
from printkit.desk.state import desk
from printkit.desk.trial import FieldError, Validation
from printkit.desk.wording import say
from printkit.event.journal import Entry
from printkit.games.orange_or_lemon.game import OrangeOrLemon
from printkit.games.orange_or_lemon.views.board import board_view


def _urgency(latest: Snapshot) -> int:
    return 80 if latest.good and view(latest.good, board_view).today else 30


screen = Screen(
    "board",
    "chair",
    "table-cells",
    50,
    lambda game: isinstance(game, OrangeOrLemon),
    urgency=_urgency,
)


@screen.get("/board", CHAIR)
def show() -> Response:
    return _page()


@screen.post("/board/line", CHAIR)
def line() -> Response:
    action = _board().actions.get(request.form.get("Action", "")) or abort(400)
    cells = {column: request.form.get(column) for column in (*action.fields, OVERRIDE)}
    trial = save_as_seen([log_line(action.name, cells)])
    if not trial.ok:
        return _page(trial)
    stays = "card" if action.name == "look" else "at"
    where: dict[str, Any] = {stays: cells.get("Card")}
    return done(url_for("board.show", **where))


@screen.post("/board/night", CHAIR)
def night() -> Response:
    """The Log knows of a day only from a line, so a note begins it."""
    day = request.form.get("Day", 0, int) + 1
    trial = save_as_seen([log_line("note", {"Day": day, "Text": say("board.morning", day=day)})])
    return done(url_for("board.show")) if trial.ok else _page(trial)


@screen.post("/board/undo", CHAIR)
def undo() -> Response:
    """Only the line: a vote's slips stay, to be mended and counted again."""
    with desk.store.undisturbed():
        if desk.store.saved(request_id()):
            return done(url_for("board.show"))
        number = request.form.get("entry", type=int)
        found = next((one for one in _board().today if number and one.entry == number), None)
        if found is None:
            return _page(refusal(say("board.not-undone")))
        trial = save([entries.undo(desk.store.entries[found.entry - 1])])
    notice = say("board.undone", line=found.words)
    return done(url_for("board.show"), notice) if trial.ok else _page(trial)


@screen.post("/board/motion", CHAIR)
def motion() -> Response:
    form = request.form
    if not form.get("Text", "").strip():
        return _page(refusal(say("board.no-text"), "Text"))
    with desk.store.undisturbed():
        cells = {column: form.get(column) for column in ("Text", "Proposer", "Day", "Kind")}
        cells["Motion"] = _board().next_motion
        trial = save([entries.add(good_reading().table("Motions").spec, cells)])
    if not trial.ok:
        return _page(trial)
    notice = say("board.motion-added", motion=trial.entries[0].row["Motion"])
    return done(url_for("board.show"), notice)


def log_line(action: str, cells: Mapping[str, object]) -> Entry:
    row = {"Day": request.form.get("Day"), "Action": action, **cells}
    return entries.add(good_reading().table("Log").spec, row)


def save_as_seen(made: list[Entry]) -> Validation:
    """A tap on a page that has been overtaken would do something else than it says."""
    with desk.store.undisturbed():
        if not desk.store.saved(request_id()):
            board, form = _board(), request.form
            card = board.cards.get(form.get("Card", ""))
            if form.get("Day", type=int) != board.day:
                return refusal(say("board.other-day", day=board.day))
            if card and form.get("lane", card.lane.name) != card.lane.name:
                return refusal(say("board.card-moved", card=card.label))
        return save(made)


def refusal(message: object, column: str = "") -> Validation:
    return Validation(errors=[FieldError(str(message), column)])


def _board() -> Any:
    return view(good_reading(), board_view)


def _page(trial: Validation | None = None) -> Response:
    latest, picked = reading(), request.args.get("card", "")
    asked = {"all": "all", "one": picked}.get(request.args.get("faces", ""), "")
    board = view(latest.good, board_view, asked) if latest.good else None
    return page(
        "board.html",
        422 if trial else 200,
        board=board,
        card=board.cards.get(picked) if board else None,
        trial=trial,
        problems=[problem for problem in latest.problems if problem.severity != "note"],
        preview=publish.waiting(),
        publishing=publish.latest_job(),
        sheets=publish.printed("score"),
    )
