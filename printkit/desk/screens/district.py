"""A delegate's own district on their phone: its IP, and its opening statements."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from flask import abort, redirect, request, url_for
from werkzeug import Response

from printkit.desk import entries
from printkit.desk.games.ludium.views import view
from printkit.desk.keys import DELEGATE
from printkit.desk.pages import request_id, save
from printkit.desk.phones import phone_page
from printkit.desk.reading import Snapshot
from printkit.desk.screens.vote import crossed, is_anothers_form, owner_mark, screen
from printkit.desk.state import desk, who
from printkit.event.journal import Entry
from printkit.games.ludium.game import Ludium
from printkit.games.ludium.views.district import own_district
from printkit.sheets.cells import tidy

_LONGEST_CATEGORY = 60
_COLUMNS = "Text", "Category"


class Edit(NamedTuple):
    """A statement as it was sent. They share one form, so that no Save loses another's edit."""

    row: str
    """Its key in the table. Empty for a new one."""
    cells: dict[str, str]
    was: dict[str, str]

    def is_overtaken(self, writing: Any) -> bool:
        """Whether someone else has changed it since this person saw it."""
        now = writing.rows.get(self.row)
        return bool(self.row) and (now is None or any(now[c] != self.was[c] for c in self.was))


@screen.get("/vote/district", DELEGATE)
def district() -> Response:
    latest = desk.store.reading(wait="saved" in request.args)
    return _page(200, _own(latest), saved="saved" in request.args)


@screen.post("/vote/district", DELEGATE)
def write() -> Response:
    if is_anothers_form():
        return crossed()
    edits = list(_edits())
    with desk.store.undisturbed():
        own = _own(desk.store.reading())
        fault = "" if desk.store.saved(request_id()) else _save(own, edits)
    if fault:
        lost = [edit for edit in edits if not _has_its_field(edit, own.writing)]
        typed = {edit.row: edit.cells for edit in edits if edit not in lost}
        return _page(422, own, fault=fault, typed=typed, lost=[e.cells["Text"] for e in lost])
    return redirect(url_for("vote.district", saved=1), 303)


def _own(latest: Snapshot) -> Any:
    good = latest.good or abort(409)
    assert good.game
    return (
        view(good, own_district, who().code) if isinstance(good.game, Ludium) else None
    ) or abort(404)


def _page(status: int, own: Any, **values: object) -> Response:
    return phone_page("district.html", status, own=own, owner=owner_mark(), **values)


def _edits() -> Iterator[Edit]:
    """Those that differ from what the page showed."""
    names = "row", "text", "category", "was-text", "was-category"
    for row, *texts in zip_longest(*map(request.form.getlist, names), fillvalue=""):
        cells = dict(zip(_COLUMNS, (" ".join(text.split()) for text in texts[:2]), strict=True))
        was = dict(zip(_COLUMNS, map(tidy, texts[2:]), strict=True))
        if any(cells[column] != " ".join(was[column].split()) for column in _COLUMNS):
            yield Edit(row, cells, was)


def _has_its_field(edit: Edit, writing: Any) -> bool:
    """Whether the page can offer it again as it was typed."""
    if not writing:
        return False
    return not edit.is_overtaken(writing) if edit.row else len(writing.rows) < writing.most


def _save(own: Any, edits: Sequence[Edit]) -> str:
    """What kept them from being saved, if anything. It is all or none."""
    writing, new = own.writing, [edit.cells for edit in edits if not edit.row]
    if not writing:
        return "closed"
    longest = {"Text": writing.longest, "Category": _LONGEST_CATEGORY}
    if any(len(edit.cells[column]) > longest[column] for edit in edits for column in longest):
        return "long"
    if any(edit.is_overtaken(writing) for edit in edits):
        return "changed"
    if not edits or any(not cells["Text"] for cells in new):
        return "empty" if new or not writing.rows else ""
    if len(new) > 1 or (new and len(writing.rows) >= writing.most):
        return "full"
    made = [
        entries.change(writing.table, edit.row, edit.cells, writing.rows[edit.row])
        if edit.row
        else _adding(own, edit.cells)
        for edit in edits
    ]
    return "" if save(made).ok else "failed"


def _adding(own: Any, cells: dict[str, str]) -> Entry:
    writing = own.writing
    if writing.readied:
        return entries.change(writing.table, writing.readied[0], cells, writing.readied[1])
    return entries.add(writing.table, {**cells, "Code": writing.free_code, "District": own.name})
