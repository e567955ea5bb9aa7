"""Making an event in a folder that has none."""

from collections.abc import Mapping
from random import SystemRandom

from flask import request, url_for
from werkzeug import Response

from printkit.commands.new import create as plan_event
from printkit.commands.opening import planning
from printkit.desk import uploads
from printkit.desk.pages import done, in_words, page, reason
from printkit.desk.screen import Screen
from printkit.desk.state import current, desk
from printkit.event import writing
from printkit.event.plan import Plan
from printkit.event.settings import Basics
from printkit.games import GAMES, game_class
from printkit.games.base import NewOptions
from printkit.live.roles import RUN_EVENT
from printkit.options import options_of
from printkit.problems import Problems, Refusal
from printkit.sheets.files import SUFFIXES
from printkit.sheets.limits import MOST_BYTES
from printkit.sheets.read import sheets_of

screen = Screen("new", needs_event=False)
ROSTERS = "uploads"


@screen.get("/new", RUN_EVENT)
def show() -> Response:
    return done("/") if current().has_event else _form({})


@screen.post("/new", RUN_EVENT, most_bytes=MOST_BYTES)
def create() -> Response:
    if current().has_event:
        return done("/")
    game, title, start = (request.form.get(name, "") for name in ("game", "title", "start"))
    if game not in GAMES:
        return _form({"": "Choose a game."})
    if fault := title_fault(title):
        return _form({"title": fault})
    preset = request.form.get(f"preset-{game}", "")
    if start == "roster" and game_class(game).roster_columns:
        try:
            file = kept_roster()
        except Refusal as refusal:
            return _form({"roster": reason(refusal)})
        return done(url_for("new.confirm", game=game, title=title, preset=preset, file=file))
    options = NewOptions(SystemRandom(), start == "sample", preset=preset, title=title.strip())
    plan = make_event(game, options)
    if not plan.ok:
        return _form({"": " ".join(in_words(problem.message) for problem in plan.problems)})
    return done(url_for("setup.show"), "The event is made. Look it over, then print the kit.")


def title_fault(title: str) -> str:
    try:
        options_of(Basics)["title"].holds.parse(title)
    except ValueError as wanted:
        return f"This must be {wanted}"
    return ""


def kept_roster() -> str:
    """The name under which the request's list is now kept."""
    name, problems = uploads.safe_name(request.files.get("roster"), SUFFIXES), Problems()
    data = request.files["roster"].read()
    if sheets_of(data, name, problems) is None:
        raise Refusal(*next((p.place, p.message) for p in problems if p.severity == "error"))
    return uploads.keep(desk.folder, ROSTERS, name, data).partition("/")[2]


def make_event(game: str, options: NewOptions, answers: Mapping[str, str] = {}) -> Plan:
    with planning(desk.folder) as plan:
        plan.problems.answers = answers
        plan_event(plan, game, options)
    writing.write(plan)
    return plan


def _form(errors: dict[str, str]) -> Response:
    games = {name: game_class(name) for name in GAMES}
    return page("new.html", 422 if errors else 200, games=games, errors=errors, kinds=SUFFIXES)
