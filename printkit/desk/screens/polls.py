"""Polls: printing, opening and closing each, breaking ties, and adding scores."""

from collections.abc import Mapping

from flask import abort, request, url_for
from werkzeug import Response

from printkit import api
from printkit.desk import entries
from printkit.desk.games.polls.views import view
from printkit.desk.jobs import BALLOTS
from printkit.desk.keys import CHAIR
from printkit.desk.pages import done, page, reading, save
from printkit.desk.reading import Snapshot
from printkit.desk.screen import Screen
from printkit.desk.screens import publish
from printkit.desk.state import desk
from printkit.desk.wording import say
from printkit.games.custom.polls.game import WithPolls
from printkit.games.custom.polls.views.polls import polls_view


def _urgency(latest: Snapshot) -> int:
    return 60 if any(box.ballots for box in latest.boxes.values()) else 5


screen = Screen(
    "polls", "chair", "gavel", 50, lambda game: isinstance(game, WithPolls), urgency=_urgency
)


@screen.get("/polls", CHAIR)
def show() -> Response:
    return _page()


@screen.post("/polls/word", CHAIR)
def word() -> Response:
    return _add("Log")


@screen.post("/polls/score", CHAIR)
def score() -> Response:
    return _add("Scores")


@screen.post("/polls/print", CHAIR)
def print_ballots() -> Response:
    number, reissue = request.form.get("number", 0, int), "reissue" in request.form
    if number < 1:
        abort(400)
    desk.jobs.start(BALLOTS, say("polls.job"), api.ballots, round=number, reissue=reissue)
    return done(url_for("polls.show"))


def _add(table: str) -> Response:
    spec = reading().table(table).spec
    cells = {column.name: request.form.get(column.name) for column in spec.columns}
    trial = save([entries.add(spec, cells)]) if any(cells.values()) else None
    if trial is None or not trial.ok:
        return _page(422, table, trial.by_column if trial else {"": str(say("polls.empty"))})
    said = [say("polls.saved"), *(warning.message for warning in trial.warnings[:2])]
    return done(url_for("polls.show"), " ".join(map(str, said)))


def _page(status: int = 200, table: str = "", errors: Mapping[str, str] = {}) -> Response:
    latest = reading()
    now = view(latest.good, polls_view) if latest.good else None
    has_any = now and (now.polls or now.standings)
    return page(
        "polls.html",
        status,
        now=now,
        errors=errors if table == "Scores" else {},
        error=errors.get("", "") if table == "Scores" else " ".join(errors.values()),
        typed=request.form if table == "Scores" else {},
        problems=[problem for problem in latest.problems if problem.severity != "note"],
        preview=publish.waiting() if has_any else None,
        publishing=publish.latest_job(),
        printing=desk.jobs.latest(BALLOTS, say("polls.job")),
        files=publish.printed("ballots", "score"),
    )
