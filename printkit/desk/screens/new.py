"""Making an event in a folder that has none."""

from pathlib import Path

from flask import request
from werkzeug import Response

from printkit import api
from printkit.desk.keys import CHAIR
from printkit.desk.pages import done, page, reading
from printkit.desk.screen import Screen
from printkit.desk.state import desk
from printkit.desk.wording import sentence
from printkit.games import GAMES, game_class

screen = Screen("new", needs_event=False)


@screen.get("/new", CHAIR)
def show() -> Response:
    return done("/") if reading().has_event else _form(200)


@screen.post("/new", CHAIR)
def create() -> Response:
    game, sample = request.form.get("game", ""), "sample" in request.form
    job = desk.jobs.start("kit", screen.title, _new, game, sample)
    job.wait()
    if reading().has_event:
        return done("/")
    return _form(422, " ".join(sentence(problem.message) for problem in job.problems))


def _new(folder: Path, game: str, sample: bool) -> api.Plan:
    return api.new(game, folder, sample=sample)


def _form(status: int, error: str = "") -> Response:
    games = [(name, game_class(name).title) for name in GAMES]
    return page("new.html", status, games=games, error=error)
