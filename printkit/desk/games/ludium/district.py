"""A delegate's own district on their phone: its IP, and its opening statements."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from flask import abort, redirect, request, url_for
from werkzeug import Response

from printkit.desk.games.ludium.views import view
from printkit.desk.pages import is_repeat, save
from printkit.desk.phones import phone_page
from printkit.desk.screen import Screen
from printkit.desk.screens.vote import crossed, is_anothers_form, owner_mark, refused
from printkit.desk.state import current, who
from printkit.event.journal import Entry
from printkit.games.ludium.game import Ludium
from printkit.games.ludium.views.district import OwnDistrict, Writing, own_district
from printkit.live import entries
from printkit.live.roles import VOTE
from printkit.live.snapshot import Snapshot
from printkit.sheets.cells import tidy

screen = Screen(
    "vote", needs=lambda game: isinstance(game, Ludium) and game.has_phones, refused=refused
)
_LONGEST_CATEGORY = 60
_COLUMNS = "Text", "Category"


class Edit(NamedTuple):
    """A statement as it was sent. They share one form, so that no Save loses another's edit."""

    row: str
    """This is its key in the table, or empty for a new statement."""
    cells: dict[str, str]
    was: dict[str, str]

    def is_overtaken(self, writing: Writing) -> bool:
        """Whether someone else has changed it since this person saw it."""
        now = writing.rows.get(self.row)
        return bool(self.row) and (now is None or any(now[c] != self.was[c] for c in self.was))


@screen.get("/vote/district", VOTE)
def district() -> Response:
    snapshot = current()
    return _page(200, _own(snapshot), saved="saved" in request.args)


@screen.post("/vote/district", VOTE, atomic=True)
def write() -> Response:
    if is_anothers_form():
        return crossed()
    edits = list(_edits())
    own = _own(current())
    fault = "" if is_repeat() else _save(own, edits)
    if fault:
        lost = [edit for edit in edits if not _has_its_field(edit, own.writing)]
        typed = {edit.row: edit.cells for edit in edits if edit not in lost}
        return _page(422, own, fault=fault, typed=typed, lost=[e.cells["Text"] for e in lost])
    return redirect(url_for("vote.district", saved=1), 303)


def _own(snapshot: Snapshot) -> OwnDistrict:
    return view(snapshot.good or abort(409), own_district, who().code) or abort(404)


def _page(status: int, own: OwnDistrict, **values: object) -> Response:
    return phone_page("district.html", status, own=own, owner=owner_mark(), **values)


def _edits() -> Iterator[Edit]:
    """List the statements that differ from what the page showed."""
    names = "row", "text", "category", "was-text", "was-category"
    for row, *texts in zip_longest(*map(request.form.getlist, names), fillvalue=""):
        cells = dict(zip(_COLUMNS, (" ".join(text.split()) for text in texts[:2]), strict=True))
        was = dict(zip(_COLUMNS, map(tidy, texts[2:]), strict=True))
        if any(cells[column] != " ".join(was[column].split()) for column in _COLUMNS):
            yield Edit(row, cells, was)


def _has_its_field(edit: Edit, writing: Writing | None) -> bool:
    """Whether the page can offer it again as it was typed."""
    if not writing:
        return False
    return not edit.is_overtaken(writing) if edit.row else len(writing.rows) < writing.most


def _save(own: OwnDistrict, edits: Sequence[Edit]) -> str:
    """Save all of the edits or none. Return what kept them from being saved, if anything."""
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
        else _adding(own.name, writing, edit.cells)
        for edit in edits
    ]
    return "" if save(made).ok else "failed"


def _adding(name: str, writing: Writing, cells: dict[str, str]) -> Entry:
    if writing.reserved:
        return entries.change(writing.table, writing.reserved[0], cells, writing.reserved[1])
    return entries.add(writing.table, {**cells, "Code": writing.free_code, "District": name})
