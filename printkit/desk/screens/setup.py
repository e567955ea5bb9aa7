"""Set-up: what is ready and what is not, and the secret draw. Its other pages are setup_*.py."""

from collections.abc import Mapping
from random import SystemRandom
from typing import Any

from flask import abort, url_for
from werkzeug import Response

from printkit.commands.opening import adopt, open_game, planning, sections_of
from printkit.desk.keys import CHAIR
from printkit.desk.pages import done, page, reading
from printkit.desk.reading import Snapshot
from printkit.desk.rows import TableEditor, tables_of
from printkit.desk.screen import Screen
from printkit.desk.state import desk
from printkit.desk.wording import say, sentence
from printkit.event import writing
from printkit.event.journal import BALLOTS
from printkit.event.plan import PRINTED
from printkit.event.settings import FILE
from printkit.problems import Problem
from printkit.sheets.files import SUFFIXES


def _urgency(now: Snapshot) -> int:
    """Until anything has been printed or played."""
    if not now.game:
        return 90
    records = now.game.event.records.formats
    return 1 if records or any(entry.table in ("Log", BALLOTS) for entry in now.entries) else 45


def _mends(problem: Problem) -> str | None:
    if problem.place.file == FILE:
        return url_for("setup.settings", line=problem.place.row or None)
    now = desk.store.reading(wait=False)
    name, key = tables_of(now).whose(problem.place) if now.game else ("", "")
    if key and (spec := tables_of(now).find(name)):
        return url_for("setup.row", table=name, row=tables_of(now).handle(spec, key))
    return url_for("setup.table", table=name) if name else None


screen = Screen("setup", "prepare", "sliders", 10, urgency=_urgency, mends=_mends)


@screen.get("/setup", CHAIR)
def show() -> Response:
    return overview({})


@screen.post("/setup/draw", CHAIR)
def draw() -> Response:
    with writing.exclusive(desk.folder):
        with planning(desk.folder) as plan:
            adopt(plan, open_game(plan).draw(SystemRandom()))
        writing.write(plan)
    desk.jobs.record(say("setup.draw"), list(plan.problems.questions))
    if asked := plan.problems.questions:
        return done(url_for("questions.show", question=asked[0].question_id, back="/setup"))
    if errors := [problem for problem in plan.problems if problem.severity == "error"]:
        return overview({"draw": sentence(errors[0].message)})
    return done(url_for("setup.show"), " ".join(plan.messages))


def overview(errors: Mapping[str, str]) -> Response:
    now = reading()
    if not now.game:
        return done(url_for("setup.settings") if now.has_event else "/")
    printed = now.game.event.records.get(PRINTED)
    return setup_page(
        "setup.html",
        "overview",
        422 if errors else 200,
        errors=errors,
        takes_roster=takes_roster(now),
        kinds=SUFFIXES,
        sections=sections_of(type(now.game)),
        has_phones=now.game.has_phones,
        printed=printed,
        is_fresh=printed and not tables_of(now).edited_since(printed),
    )


def takes_roster(now: Snapshot) -> bool:
    tables = tables_of(now)
    is_blank = not any(tables.rows(spec) for spec in tables.first if not spec.secret)
    return bool(now.game and now.game.roster_columns and is_blank)


def setup_page(template: str, tab: str, status: int = 200, /, **values: Any) -> Response:
    now = reading()
    return page(template, status, tab=tab, tables=tables_of(now) if now.game else None, **values)


def tables_now() -> TableEditor:
    now = reading()
    return tables_of(now) if now.game else abort(409)
