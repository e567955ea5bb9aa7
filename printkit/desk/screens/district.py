"""A delegate's own district on their phone: its IP, and its opening statements."""

from typing import Any

from flask import abort, redirect, request, url_for
from werkzeug import Response

from printkit.desk import entries
from printkit.desk.keys import DELEGATE
from printkit.desk.pages import request_id, save
from printkit.desk.phones import phone_page
from printkit.desk.reading import Reading
from printkit.desk.screens.vote import screen
from printkit.desk.state import desk, who
from printkit.event.journal import Entry
from printkit.sheets.cells import tidy

_LONGEST_CATEGORY = 60


@screen.get("/vote/district", DELEGATE)
def district() -> Response:
    latest = desk.store.reading(wait="saved" in request.args)
    return phone_page("district.html", own=_own(latest), saved="saved" in request.args)


@screen.post("/vote/district", DELEGATE)
def write() -> Response:
    with desk.store.undisturbed():
        own = _own(desk.store.reading())
        fault = "" if desk.store.saved(request_id()) else _save(own)
    if fault:
        return phone_page("district.html", 422, own=own, fault=fault, sent=request.form)
    return redirect(url_for("vote.district", saved=1), 303)


def _own(latest: Reading) -> Any:
    good = latest.good or abort(409)
    assert good.game
    return (good.view("district", who().code) if good.game.has_view("district") else None) or abort(
        404
    )


def _save(own: Any) -> str:
    """What kept it from being saved, if anything."""
    form, writing = request.form, own.writing
    cells = {name: " ".join(form.get(name.lower(), "").split()) for name in ("Text", "Category")}
    if not writing:
        return "closed"
    if len(cells["Text"]) > writing.longest or len(cells["Category"]) > _LONGEST_CATEGORY:
        return "long"
    entry: Entry
    if name := form.get("row"):
        row = writing.rows.get(name)
        if row is None or any(tidy(form.get(f"was-{c.lower()}", "")) != row[c] for c in cells):
            return "changed"
        entry = entries.change(writing.table, name, cells, row)
    elif not cells["Text"]:
        return "empty"
    elif len(writing.rows) >= writing.most:
        return "full"
    elif writing.readied:
        entry = entries.change(writing.table, writing.readied[0], cells, writing.readied[1])
    else:
        cells |= {"Code": writing.free_code, "District": own.name}
        entry = entries.add(writing.table, cells)
    return "" if save([entry]).ok else "failed"
