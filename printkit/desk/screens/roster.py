"""Confirming which columns and rows of a registration list to take."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from flask import abort, request, url_for
from werkzeug import Response

from printkit.commands.new import check_settings, replanned
from printkit.commands.opening import game_name, planning
from printkit.desk.pages import done, page, reason, save
from printkit.desk.screens.new import (
    MADE,
    ROSTERS,
    asked_for,
    kept_roster,
    make_event,
    options_from,
    screen,
)
from printkit.desk.screens.setup import overview, takes_roster
from printkit.desk.state import current, desk
from printkit.event import writing
from printkit.event.settings import FILE
from printkit.games import GAMES, game_class
from printkit.games.base import NewOptions, Starter
from printkit.live import entries
from printkit.live.roles import RUN_EVENT
from printkit.options import SettingValues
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
    doubt: statuses.StatusDoubt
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
    now = current()
    if now.has_event and not takes_roster(now):  # Such as by Back, once the event is made.
        return done(url_for("setup.show"), "The event is made, and has its people.")
    game, path = _game(), _file()
    if path is None:
        return done(url_for("new.show"), "That list is no longer here. Choose its file again.")
    wanted = game_class(game).roster_columns
    headings: list[Heading] = []
    starter = None
    with planning(desk.folder) as plan:
        plan.problems.answers = form_answers()
        headings = headings_of(open_export(path, Choices(), plan.problems), wanted)
        options = _options(path, headings, wanted)
        check_settings(game_class(game), options.settings)
        starter = game_class(game).starter(options, plan.problems)
    problems = list(plan.problems)
    if taking and starter and plan.ok:
        problems = _take(game, options, starter)
        if not problems:
            if any(heading.use == LEAVE and any(heading.values) for heading in headings):
                path.unlink(missing_ok=True)  # The desk's copy holds what was not to be kept.
            return done(url_for("setup.show"), MADE)
    uses = [*columns.NAMES, *wanted, (KEEP, "Keep as an extra column"), (LEAVE, "Leave out")]
    return page(
        "roster.html",
        status,
        file=path.name,
        asked=asked_for(),
        headings=headings,
        uses=uses,
        groupings=_groupings(headings),
        starter=starter if plan.ok else None,
        problems=sorted(problems, key=lambda problem: problem.severity != "error"),
        has_event=current().has_event,
    )


def _groupings(headings: Sequence[Heading]) -> list[tuple[str, str]]:
    """Offer each other column that puts people into groups, such as School."""
    return [
        (f"{how} {heading.title}", label.format(heading.title))
        for heading in headings
        if heading.use in (KEEP, LEAVE) and not heading.doubt.values
        if 1 < len(heading.values) <= heading.values.total() // 2
        for how, label in (("spread", "Mix each {}"), ("together", "Keep each {} together"))
    ]


def _take(game: str, options: NewOptions, starter: Starter) -> list[Problem]:
    if not current().has_event:
        made = make_event(game, options, form_answers())
        return [p for p in made.problems if p.severity == "error"]
    path = desk.folder / FILE
    try:
        with writing.exclusive(desk.folder):
            before = path.read_bytes()
            writing.replace(path, replanned(before, options.settings, starter.settings))
    except OSError as error:
        message = f"The settings could not be saved ({error.strerror}), so nobody was added."
        return [Problem("error", NOWHERE, message)]
    except Refusal as refusal:
        return list(refusal.problems)
    validation = save([entries.add(spec, row) for spec, rows in starter.tables for row in rows])
    if validation.errors:
        writing.replace(path, before)
    return [Problem("error", NOWHERE, fault.message) for fault in validation.errors]


def form_answers() -> dict[str, str]:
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


def _file() -> Path | None:
    name = request.args.get("file")
    return next((path for path in (desk.folder / ROSTERS).glob("*") if path.name == name), None)


def headings_of(export: columns.Export, wanted: Sequence[str]) -> list[Heading]:
    form, found = request.form, []
    usual = {n: part for part, own in columns.recognised(export, wanted).items() for n in own}
    for number, title in export.titles.items():
        values = export.values(number)
        use = form.get(f"use-{number}", usual.get(number, KEEP if _is_printed(title) else LEAVE))
        doubt = (
            statuses.StatusDoubt() if use in columns.NAMES else statuses.find_doubt(export, number)
        )
        offered = list(values) if 1 < len(values) <= min(_MOST_VALUES, values.total() // 2) else []
        if doubt.values:
            offered = list(values if len(values) <= _MOST_STATUSES else doubt.values)
        if f"asked-{number}" in form:
            ticks = {value: value in form.getlist(f"seat-{number}") for value in offered}
        else:
            ticks = {
                value: not (doubt.is_attendance and value in doubt.values) for value in offered
            }
        found.append(Heading(number, title, values, use, doubt, ticks))
    return found


def _is_printed(title: str) -> bool:
    """Return whether one of the event's own templates or handouts mentions this column."""
    files = (p for name in ("templates", "handouts") for p in (desk.folder / name).glob("*.md"))
    return any(title.lower().encode() in path.read_bytes().lower() for path in files)


def choices_from(headings: Sequence[Heading], wanted: Sequence[str]) -> Choices:
    uses = {p: [h.title for h in headings if h.use == p] for p in (*columns.NAMES, *wanted)}
    if not columns.has_names(uses):
        message = "No column gives the names yet. Mark one as Name, or two as First and Last name."
        raise Refusal(NOWHERE, message)
    where = [f"{h.title}!={value}" for h in headings for value in h.ticks if not h.ticks[value]]
    # The page has asked about each of these, so what is still ticked is meant.
    where += [f"{h.title}={statuses.ANY}" for h in headings if h.doubt.values]
    return Choices(uses, where, [h.title for h in headings if h.use == LEAVE])


def _options(path: Path, headings: Sequence[Heading], wanted: Sequence[str]) -> NewOptions:
    choices = choices_from(headings, wanted)
    typed = request.form.get("districts", "").strip()
    if typed and not whole_number(typed):
        message = "The number of districts must be a whole number, or blank for the usual size."
        raise Refusal(NOWHERE, message)
    how, _, column = request.form.get("grouping", "").partition(" ")
    choices = choices._replace(
        spread=column if how == "spread" else "",
        together=column if how == "together" else "",
    )
    options = options_from(asked_for())
    return options._replace(
        roster=path,
        districts=whole_number(typed),
        choices=choices,
        settings=_saved_settings() or options.settings,
    )


def _saved_settings() -> SettingValues:
    """Return the settings of an event that was begun blank, by which its list is dealt."""
    game = current().game
    if not game:
        return {}
    saved = game.event.settings.values
    return {name: saved[name] for name in game.sections if isinstance(saved.get(name), dict)}
