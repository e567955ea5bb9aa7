"""One editor for every table, made from its declaration."""

from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import urlencode

from flask import abort, request, url_for
from werkzeug import Response

from printkit import commands
from printkit.commands.printable import is_name
from printkit.desk.pages import done, in_words, is_repeat, save
from printkit.desk.previews import in_worker, preview_page
from printkit.desk.screens.setup import screen, setup_page, tables_now
from printkit.desk.screens.setup_files import KINDS, files_of
from printkit.event.journal import Entry
from printkit.event.overlay import CONFLICT
from printkit.games.preparation import ANY_PAPER, Cells
from printkit.language import counted, listed, quoted
from printkit.live.renaming import Mentions, mentions
from printkit.live.roles import RUN_EVENT
from printkit.live.table_editor import TableEditor
from printkit.live.validation import Validation, malformed
from printkit.matching import normalise
from printkit.sheets.cells import tidy
from printkit.sheets.table import Row, TableSpec, whole_number

PAGE = 50
_PLACE_IN_LIST = ("q", "of", "only", "page", "shown")
_MOST_COLUMNS = 6
_FITS_ANYWHERE = 40


@screen.get("/setup/table", RUN_EVENT)
def table() -> Response:
    return _list(*_table(), {})


@screen.post("/setup/table", RUN_EVENT)
def fill_in() -> Response:
    """Fill in many reserved rows at once."""
    tables, spec = _table()
    column = tables.preparation.reserved.get(spec.name) or abort(404)
    typed = {n[5:]: text for n, text in request.form.items() if n[:5] == "fill-" and tidy(text)}
    made = [
        tables.changing(spec, at, {column: text}, {column: ""})[0]
        for at, text in typed.items()
        if at in tables.rows(spec)
    ]
    if len(made) < len(typed):
        return _list(
            tables,
            spec,
            {"": "This row is no longer there. Someone has just changed or removed it."},
        )
    validation = save(made)
    if not validation.ok:
        errors = {made[fault.entry].target: fault.message for fault in validation.errors}
        return _list(tables, spec, errors)
    return done(_list_url(spec), f"Saved {counted(len(made), 'row')}." if made else "")


@screen.get("/setup/row", RUN_EVENT)
def row() -> Response:
    tables, spec = _table()
    at = _row_key(tables, spec)
    if at and at not in tables.rows(spec):
        return done(
            _list_url(spec), "This row is no longer there. Someone has just changed or removed it."
        )
    if _is_covered(tables, spec):
        return _covered(spec)
    if at:
        found = tables.rows(spec)[at]
        cells = {column.name: str(found[column.name]) for column in tables.columns(spec)}
        columns = {found.place(name): name for name in cells}
        own = [p for p in tables.problems.get((spec.name, at), ()) if p.severity == "error"]
        errors = {columns.get(p.place, ""): in_words(p.message) for p in own}
        return _form(tables, spec, cells, cells, errors, 200)
    cells = tables.first_cells(spec)
    if grouping := _grouping(tables, spec):
        cells[grouping] = request.args.get("of", "")
    return _form(tables, spec, cells, {}, {}, 200)


@screen.post("/setup/row", RUN_EVENT)
def save_row() -> Response:
    tables, spec = _table()
    at, (cells, was) = _row_key(tables, spec), _typed(tables, spec)
    if is_repeat():
        return done(_list_url(spec), "Saved.")
    if at and at not in tables.rows(spec):
        return _form(
            tables,
            spec,
            cells,
            was,
            {"": "This row is no longer there. Someone has just changed or removed it."},
        )
    now = {c: str(tables.rows(spec)[at][c]) for c in cells} if at else {}
    errors = _overtaken(cells, was, now) or _lacking(spec, cells)
    made = [] if errors else _entries(tables, spec, at, cells, was)
    named = mentions(tables, spec, made) if at and made else None
    if named and (named.conditions or named.rewordings or named.lines):
        reword = request.form.get("reword")
        if places := named.conditions or (named.lines if reword == "yes" else ()):
            why = (
                f"The name {quoted(named.old)} is also in {listed(list(map(str, places)))}, "
                "which the desk does not edit. Change it there first."
            )
            errors = {"": str(why)}
        elif reword not in ("yes", "no"):
            return _form(tables, spec, cells, was, {}, named=named)
        elif reword == "yes":
            made += named.rewordings
    errors = errors or _unprintable(tables, spec, at, made)
    validation = Validation() if errors else save(made)
    if errors := errors or _by_field(validation, cells):
        # What another person has changed meanwhile is now seen, and is kept unless retyped.
        kept = {c: now[c] if at and tidy(text) == was[c] else text for c, text in cells.items()}
        return _form(tables, spec, kept, now, errors)
    notice = ["Saved.", *(fault.message for fault in validation.warnings[:1])]
    if others := [e for e in made[1:] if not tables.is_secret(tables.find(e.table) or spec)]:
        notice.insert(
            1,
            (
                f"The new name is also in {counted(len(others), 'other row')}."
                if at
                else f"Readied {counted(len(others), 'row')} to go with it."
            ),
        )
    return done(_onward(tables, spec, at), " ".join(map(str, notice)))


@screen.post("/setup/row/strike", RUN_EVENT)
def strike() -> Response:
    tables, spec = _table()
    at, (cells, was) = _row_key(tables, spec), _typed(tables, spec)
    if at not in tables.rows(spec):
        return done(_list_url(spec), "Struck out. History can bring it back.")
    now = {c: str(tables.rows(spec)[at][c]) for c in cells}
    if now != was:
        return _form(
            tables,
            spec,
            now,
            now,
            {"": "Someone changed this just now. Look it over, and try again."},
        )
    made = tables.striking(spec, at)
    if fault := "" if spec.columns else _why_kit_fails(made):
        return _form(tables, spec, cells, was, {"": fault})
    validation = save(made)
    if not validation.ok:
        why = (
            "This cannot be struck out yet, since it would cause "
            f"{counted(len(validation.errors), 'error')}. {validation.errors[0].message}"
        )
        return _form(tables, spec, cells, was, {"": str(why)})
    return done(_list_url(spec), "Struck out. History can bring it back.")


@screen.post("/setup/row/preview", RUN_EVENT)
def preview_row() -> Response:
    tables, spec = _table()
    at, paper = _row_key(tables, spec), _paper(tables, spec) or abort(404)
    if request.form.get("paper") in tables.preparation.other_previews.get(spec.name, ()):
        paper = request.form["paper"]
    if at and at not in tables.rows(spec):
        abort(404)
    made = _entries(tables, spec, at, *_typed(tables, spec))
    if any(malformed(made)):
        abort(400)
    return preview_page(lambda: in_worker(commands.preview.preview_row, paper, spec, at, made))


def _table() -> tuple[TableEditor, TableSpec]:
    tables = tables_now()
    return tables, tables.find(request.args.get("table", "")) or abort(404)


def _row_key(tables: TableEditor, spec: TableSpec) -> str:
    return tables.key_of(spec, request.args.get("row", ""))


def _typed(tables: TableEditor, spec: TableSpec) -> tuple[Cells, Cells]:
    """Return the cells as they were sent, and as the person first saw them."""
    names = [
        column.name for column in tables.columns(spec) if f"cell-{column.name}" in request.form
    ]
    return (
        {name: request.form[f"cell-{name}"] for name in names},
        {name: tidy(request.form.get(f"was-{name}", "")) for name in names},
    )


def _entries(
    tables: TableEditor, spec: TableSpec, at: str, cells: Cells, was: Cells
) -> list[Entry]:
    return tables.changing(spec, at, cells, was) if at else tables.adding(spec, cells)


def _overtaken(cells: Cells, was: Cells, now: Cells) -> dict[str, str]:
    return {
        column: (
            f"Someone has meanwhile changed this to {quoted(text, 200)}. Save again to "
            "use yours instead."
        )
        for column, text in now.items()
        if len({tidy(cells[column]), was[column], text}) == 3
    }


def _lacking(spec: TableSpec, cells: Cells) -> dict[str, str]:
    """The game checks the rest, once the event is whole enough to be read."""
    needed = [*spec.identity] or [column.name for column in spec.columns if column.required][:1]
    blank = {c: "Fill this in." for c in needed if not tidy(cells.get(c, ""))}
    return blank or (
        {} if any(map(tidy, cells.values())) else {"": "This row is empty. Fill something in."}
    )


def _unprintable(
    tables: TableEditor, spec: TableSpec, at: str, made: Sequence[Entry]
) -> dict[str, str]:
    """Only printing tells whether a text fits or a picture is there."""
    paper = _paper(tables, spec)
    if not made[0].row or any(malformed(made)):
        return {}
    if paper and (faults := in_worker(commands.preview.preview_row, paper, spec, at, made).faults):
        return {column: in_words(message) for column, message in faults.items()}
    # A list's cell may be printed on any card or handout, and a name on most of the kit.
    long = [c for c, text in made[0].row.items() if is_name(c) and len(text) > _FITS_ANYWHERE]
    why = _why_kit_fails(made) if long or not spec.columns else ""
    return {next(iter(long), ""): why} if why else {}


def _why_kit_fails(made: Sequence[Entry]) -> str:
    found = in_worker(commands.preview.errors_brought, made)
    return (
        (
            f"The kit could not be printed after this, for {counted(len(found), 'reason')}. "
            f"The first: {in_words(found[0].message)}"
        )
        if found
        else ""
    )


def _by_field(validation: Validation, cells: Cells) -> dict[str, str]:
    errors: dict[str, str] = {}
    for fault in validation.errors:
        is_own = fault.entry == 0 and fault.column in cells and fault.kind != CONFLICT
        errors.setdefault(fault.column if is_own else "", fault.message)
    return errors


def _paper(tables: TableEditor, spec: TableSpec) -> str:
    return tables.preparation.previews.get(spec.name, "" if spec.columns else ANY_PAPER)


def _grouping(tables: TableEditor, spec: TableSpec) -> str:
    """Find the column, such as District, by which a long list may be narrowed."""
    return next((c.name for c in spec.columns if c.required and tables.choices(c)), "")


def _where_in_list(**changed: object) -> dict[str, Any]:
    return {name: request.args.get(name) or None for name in _PLACE_IN_LIST} | changed


def _list_url(spec: TableSpec, **changed: object) -> str:
    return url_for("setup.table", table=spec.name, **_where_in_list(**changed))


def _onward(tables: TableEditor, spec: TableSpec, at: str) -> str:
    if "onward" in request.form and (not at or (after := _next(tables, spec, at))):
        return url_for(
            "setup.row",
            table=spec.name,
            row=tables.handle(spec, after) if at else None,
            **_where_in_list(),
        )
    return _list_url(spec)


def _next(tables: TableEditor, spec: TableSpec, at: str) -> str:
    keys = list(_shown(tables, spec))
    return next(iter(keys[keys.index(at) + 1 :]), "") if at in keys else ""


def _shown(tables: TableEditor, spec: TableSpec) -> Mapping[str, Row]:
    group, only, grouping = (
        request.args.get("of"),
        request.args.get("only"),
        _grouping(tables, spec),
    )
    return {
        at: row
        for at, row in tables.matching(spec, request.args.get("q", "")).items()
        if (not group or normalise(row[grouping]) == normalise(group))
        and (only != "reserved" or tables.is_reserved(spec, row))
        and (only != "problems" or (spec.name, at) in tables.problems)
    }


def _is_covered(tables: TableEditor, spec: TableSpec) -> bool:
    return tables.is_secret(spec) and bool(tables.rows(spec)) and not request.args.get("shown")


def _covered(spec: TableSpec) -> Response:
    """The uncovered page takes `shown` out of its address, so that Back also leads here."""
    shown = f"{request.path}?{urlencode({**request.args.to_dict(), 'shown': 1})}"
    return setup_page("setup-covered.html", spec.name, spec=spec, shown=shown)


def _list(tables: TableEditor, spec: TableSpec, errors: Mapping[str, str]) -> Response:
    if _is_covered(tables, spec):
        return _covered(spec)
    found, every = list(_shown(tables, spec).items()), tables.rows(spec).values()
    pages = max(1, -(-len(found) // PAGE))
    number = min(max(whole_number(request.args.get("page", "")) or 1, 1), pages)
    rows = dict(found[(number - 1) * PAGE : number * PAGE])
    # A row that someone else has just filled in is still shown with what was typed for it.
    rows |= {at: tables.rows(spec)[at] for at in errors if at}
    columns = [
        column
        for column in tables.columns(spec)
        if column.required or any(row[column.name] for row in every)
        if column in spec.columns or not spec.columns
    ]
    grouping = _grouping(tables, spec)
    return setup_page(
        "setup-table.html",
        spec.name,
        422 if errors else 200,
        spec=spec,
        rows=rows,
        found=len(found),
        columns=columns if spec.dated_by else columns[:_MOST_COLUMNS],
        grouping=spec.column(grouping) if grouping else None,
        number=number,
        pages=pages,
        first=(number - 1) * PAGE + 1,
        errors=errors,
        in_list=_where_in_list,
    )


def _form(
    tables: TableEditor,
    spec: TableSpec,
    cells: Cells,
    was: Cells,
    errors: Mapping[str, str],
    status: int = 422,
    named: Mentions | None = None,
) -> Response:
    at = _row_key(tables, spec)
    names = {column.name for column in tables.columns(spec)}
    return setup_page(
        "setup-row.html",
        spec.name,
        status,
        spec=spec,
        at=at,
        named=named,
        cells=cells,
        was=was,
        errors=errors,
        other_errors=[message for column, message in errors.items() if column not in names],
        warnings=[
            p for p in tables.problems.get((spec.name, at), ()) if at and p.severity != "error"
        ],
        has_preview=bool(_paper(tables, spec)),
        papers=[_paper(tables, spec), *tables.preparation.other_previews.get(spec.name, ())],
        has_next=bool(at and _next(tables, spec, at)),
        pictures=files_of("pictures") if spec.has_fields else (),
        picture_kinds=KINDS["pictures"],
        in_list=_where_in_list,
    )
