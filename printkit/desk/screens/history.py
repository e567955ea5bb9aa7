"""Who entered what and when. Undoing it."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from flask import abort, request, url_for
from werkzeug import Response

from printkit.desk import entries
from printkit.desk.keys import CHAIR
from printkit.desk.pages import done, page, reading, save
from printkit.desk.reading import Snapshot
from printkit.desk.rows import tables_of
from printkit.desk.screen import Screen
from printkit.desk.state import desk
from printkit.desk.wording import in_brief, say
from printkit.event.journal import Entry, undone
from printkit.matching import normalise, normalise_heading

screen = Screen("history", "chair", "clock-rotate-left", 60)
_A_PAGE = 50


class HistoryItem(NamedTuple):
    """An entry, with what it takes to put it into words."""

    entry: Entry
    is_undone: bool
    is_secret: bool
    target: Entry | None
    """The entry that it undoes, or whose row it changes."""
    row_name: str


class _Teller:
    def __init__(self, latest: Snapshot) -> None:
        self.entries = desk.store.entries[:]
        self._undone, self._reading = undone(self.entries), latest

    def __call__(self, entry: Entry) -> HistoryItem:
        spec = self._reading.specs.get(normalise_heading(entry.table))
        target = self.entries[int(entry.target) - 1] if entry.target.startswith(" ") else None
        name = ""
        if spec and entry.kind == "change":
            row = self._reading.table(spec).keyed().get(entry.target)
            name = " ".join(row[column.name] for column in spec.columns[:2]) if row else ""
        is_secret = bool(spec and tables_of(self._reading).is_secret(spec))
        return HistoryItem(entry, entry.key in self._undone, is_secret, target, name)

    def lot(self, number: int, whole: bool) -> list[Entry]:
        if not 0 < number <= len(self.entries):
            abort(404)
        chosen = self.entries[number - 1]
        lot = [e for e in self.entries if e.batch == chosen.batch] if whole else [chosen]
        return [entry for entry in lot if entry.key not in self._undone]


@screen.get("/history", CHAIR)
def show() -> Response:
    return _list()


@screen.get("/history/<int:number>", CHAIR)
def undoing(number: int) -> Response:
    tell = _Teller(reading())
    lot = tell.lot(number, "alone" not in request.args)
    trial = desk.store.attempt(_undos(lot))
    return page("undo.html", number=number, lot=list(map(tell, lot)), trial=trial)


@screen.post("/history/<int:number>", CHAIR)
def undo(number: int) -> Response:
    with desk.store.undisturbed():
        tell = _Teller(reading())
        lot = tell.lot(number, "alone" not in request.form)
        trial = save(_undos(lot))
    if not trial.ok or not trial.entries:
        return page("undo.html", 422, number=number, lot=list(map(tell, lot)), trial=trial)
    said = [say("history.undone", count=len(trial.entries)), *in_brief(trial.effects)]
    return done(url_for("history.show"), " ".join(map(str, said)))


def _undos(lot: Sequence[Entry]) -> list[Entry]:
    return [entries.undo(entry) for entry in reversed(lot)]


def _list() -> Response:
    latest = reading()
    tell = _Teller(latest)
    words, table = normalise(request.args.get("find", "")).split(), request.args.get("table")
    start = request.args.get("entry", type=int)
    lots: list[list[Entry]] = []
    for batch, group in groupby(reversed(tell.entries), lambda entry: entry.batch):
        if len(lots) > _A_PAGE:
            break
        lot = list(group)[::-1]
        if (not start or batch <= start) and any(_matches(e, table, words) for e in lot):
            lots.append(lot)
    return page(
        "history.html",
        lots=[(lot, tell) for lot in lots[:_A_PAGE]],
        older=lots[_A_PAGE][0].number if lots[_A_PAGE:] else None,
        tables=sorted({entry.table for entry in tell.entries}),
    )


def _matches(entry: Entry, table: str | None, words: Sequence[str]) -> bool:
    if table and entry.table != table:
        return False
    cells = (entry.number, entry.who, entry.target, *entry.row.values(), *entry.was.values())
    text = " ".join(map(str, cells)).casefold() if words else ""
    return all(word in text for word in words)
