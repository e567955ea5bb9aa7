"""Confirming which columns and rows of a registration list to take."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import SystemRandom
from typing import NamedTuple

from flask import abort, request, url_for
from werkzeug import Response

from printkit.commands.opening import game_name, planning
from printkit.desk.pages import done, page, reason, save
from printkit.desk.screens.new import ROSTERS, kept_roster, make_event, screen, title_fault
from printkit.desk.screens.setup import overview, takes_roster
from printkit.desk.state import current, desk
from printkit.games import GAMES, game_class
from printkit.games.base import NewOptions, Starter
from printkit.live import entries
from printkit.live.roles import RUN_EVENT
from printkit.problems import NOWHERE, Problem, Refusal
from printkit.sheets.limits import MOST_BYTES
from printkit.sheets.registrations import columns, statuses
from printkit.sheets.registrations.choices import Choices
from printkit.sheets.registrations.people import open_export
from printkit.sheets.table import whole_number

KEEP, LEAVE = "keep", "leave"
_MOST_VALUES, _MOST_STATUSES = 8, 40


class Heading(NamedTuple):
    number: int
    title: str
    values: Counter[str]
    use: str
    doubtful: Sequence[str]
    ticks: Mapping[str, bool]
    """For a column that rows may be picked by: whether each of its values is seated."""


@screen.post("/new/upload", RUN_EVENT, most_bytes=MOST_BYTES)
def upload() -> Response:
    """For an event that was begun blank."""
    _game()
    try:
        return done(url_for("new.confirm", file=kept_roster()))
    except Refusal as refusal:
        return overview({"roster": reason(refusal)})


@screen.get("/new/roster", RUN_EVENT)
def confirm() -> Response:
    return _page(200)


@screen.post("/new/roster/preview", RUN_EVENT)
def preview() -> Response:
    return _page(200)


@screen.post("/new/roster", RUN_EVENT)
def take() -> Response:
    return _page(422, taking=True)


def _page(status: int, taking: bool = False) -> Response:
    game, path = _game(), _file()
    wanted = game_class(game).roster_columns
    headings: list[Heading] = []
    starter = None
    with planning(desk.folder) as plan:
        plan.problems.answers = _answers()
        headings = _headings(open_export(path, Choices(), plan.problems), wanted)
        options = _options(path, headings, wanted)
        starter = game_class(game).starter(options, plan.problems)
    problems = list(plan.problems)
    if taking and starter and plan.ok:
        problems = _take(game, options, starter)
        if not problems:
            return done(
                url_for("setup.show"), "The event is made. Look it over, then print the kit."
            )
    uses = [*columns.NAMES, *wanted, (KEEP, "Keep as an extra column"), (LEAVE, "Leave out")]
    return page(
        "roster.html",
        status,
        file=path.name,
        headings=headings,
        uses=uses,
        starter=starter if plan.ok else None,
        problems=sorted(problems, key=lambda problem: problem.severity != "error"),
        has_event=current().has_event,
    )


def _take(game: str, options: NewOptions, starter: Starter) -> list[Problem]:
    if not current().has_event:
        made = make_event(game, options, _answers())
        return [p for p in made.problems if p.severity == "error"]
    validation = save([entries.add(spec, row) for spec, rows in starter.tables for row in rows])
    return [Problem("error", NOWHERE, fault.message) for fault in validation.errors]


def _answers() -> dict[str, str]:
    """There may be no journal yet, so the form carries them."""
    given = (answer.partition(" ") for answer in request.form.getlist("answer"))
    return {question_id: name for question_id, _, name in given}


def _game() -> str:
    now = current()
    if now.has_event:
        return (
            game_name(now.game.event.basics.game) if now.game and takes_roster(now) else abort(404)
        )
    name = request.args.get("game", "")
    return name if name in GAMES and game_class(name).roster_columns else abort(404)


def _file() -> Path:
    name = request.args.get("file")
    return next((p for p in (desk.folder / ROSTERS).glob("*") if p.name == name), None) or abort(
        404
    )


def _headings(export: columns.Export, wanted: Sequence[str]) -> list[Heading]:
    form, found = request.form, []
    usual = {n: part for part, own in columns.recognised(export, wanted).items() for n in own}
    for number, title in export.titles.items():
        values = export.values(number)
        use = form.get(f"use-{number}", usual.get(number, KEEP if any(values) else LEAVE))
        doubtful = [] if use in columns.NAMES else statuses.doubtful(export, number)
        offered = list(values) if 1 < len(values) <= min(_MOST_VALUES, values.total() // 2) else []
        if doubtful:
            offered = list(values) if len(values) <= _MOST_STATUSES else doubtful
        ticked = form.getlist(f"seat-{number}")
        was_asked = f"asked-{number}" in form
        ticks = {v: v in ticked if was_asked else v not in doubtful for v in offered}
        found.append(Heading(number, title, values, use, doubtful, ticks))
    return found


def _options(path: Path, headings: Sequence[Heading], wanted: Sequence[str]) -> NewOptions:
    uses = {p: [h.title for h in headings if h.use == p] for p in (*columns.NAMES, *wanted)}
    if not columns.has_names(uses):
        raise Refusal(
            NOWHERE,
            (
                "No column gives the names yet. Mark one as Name, or two as First name and "
                "Last name."
            ),
        )
    where = [f"{h.title}!={value}" for h in headings for value in h.ticks if not h.ticks[value]]
    # The page has asked about each of these, so what is still ticked is meant.
    where += [f"{h.title}={statuses.ANY}" for h in headings if h.doubtful]
    typed, title = request.form.get("districts", "").strip(), request.args.get("title", "")
    if fault := title_fault(title):
        raise Refusal(NOWHERE, fault)
    if typed and not whole_number(typed):
        raise Refusal(
            NOWHERE,
            (
                "The number of districts must be a whole number, 1 or more. Leave it blank "
                "for the usual size."
            ),
        )
    choices = Choices(uses, where, [h.title for h in headings if h.use == LEAVE])
    return NewOptions(SystemRandom(), False, path, whole_number(typed), _preset(), choices, title)


def _preset() -> str:
    """The one asked for, or the one that a blank event was begun with."""
    game = current().game
    if not game:
        return request.args.get("preset", "")
    saved = game.event.settings.values
    for name, sections in game.presets.items():
        if all(saved.get(s, {}).get(k) == v for s in sections for k, v in sections[s].items()):
            return name
    return ""
