"""Round: who has handed in, and the Chair's three steps."""

from pathlib import Path

from flask import request, url_for
from werkzeug import Response

from printkit import api
from printkit.commands.opening import adopt, open_game, planning
from printkit.desk import entries
from printkit.desk.games.ludium.views import view
from printkit.desk.jobs import BALLOTS
from printkit.desk.keys import CHAIR
from printkit.desk.pages import done, good_reading, page, reading, save
from printkit.desk.reading import Snapshot
from printkit.desk.rows import tables_of
from printkit.desk.screen import Screen
from printkit.desk.screens import publish
from printkit.desk.state import desk
from printkit.desk.wording import say
from printkit.event.plan import Plan
from printkit.games.ludium.game import Ludium
from printkit.games.ludium.views.round import round_view
from printkit.problems import Problem

_PATIENCE_SECONDS = 20


def _urgency(latest: Snapshot) -> int:
    if not latest.good:
        return 0
    now = view(latest.good, round_view)
    return {"statements": 5, "issue": 80 if now.number > 1 else 40, "": 30}.get(now.due, 80)


def _mends(problem: Problem) -> str | None:
    return url_for("round.show", _anchor="late") if problem.kind == "late answer" else None


screen = Screen(
    "round",
    "chair",
    "gavel",
    50,
    lambda game: isinstance(game, Ludium),
    urgency=_urgency,
    mends=_mends,
)


@screen.get("/round", CHAIR)
def show() -> Response:
    return _page()


@screen.post("/round/close", CHAIR)
def close() -> Response:
    number = _number()
    now = view(good_reading(), round_view, number)
    if now.number == number and now.is_final:
        return done(url_for("round.show"), say("round.was-final", round=number))
    return _log({"Round": number, "Action": "close"}, say("round.closed", round=number))


@screen.post("/round/admit", CHAIR)
def admit() -> Response:
    line = {"Round": _number(), "Action": "admit", "With": request.form.get("voter", "")}
    return _log(line, say("round.admitted"))


@screen.post("/round/print", CHAIR)
def print_ballots() -> Response:
    reissue = "reissue" in request.form
    desk.jobs.start(BALLOTS, say("round.job"), api.ballots, round=_number(), reissue=reissue)
    return done(url_for("round.show"))


@screen.post("/round/open", CHAIR)
def open_voting() -> Response:
    job = desk.jobs.start(BALLOTS, say("round.job"), issue_unprinted, _number())
    job.wait(_PATIENCE_SECONDS)
    return done(url_for("round.show"), say("round.opened", round=_number()) if job.ok else "")


def issue_unprinted(folder: Path, number: int) -> Plan:
    """A job."""
    with planning(folder, "ballots") as plan:
        adopt(plan, open_game(plan).ballots(number, False))
    return plan


def _number() -> int:
    return request.values.get("round", 0, int)


def _log(line: dict[str, object], notice: object) -> Response:
    trial = save([entries.add(good_reading().table("Log").spec, line)])
    if not trial.ok:
        return _page(422, " ".join(trial.by_column.values()))
    return done(url_for("round.show"), notice)


def _page(status: int = 200, error: str = "") -> Response:
    latest = reading()
    now = view(latest.good, round_view, request.args.get("round", 0, int)) if latest.good else None
    return page(
        "round.html",
        status,
        now=now,
        error=error,
        is_undrawn=latest.game and tables_of(latest).is_undrawn,
        problems=[p for p in latest.problems if p.severity != "note" and not _mends(p)],
        preview=publish.waiting(),
        publishing=publish.latest_job(),
        printing=desk.jobs.latest(BALLOTS, say("round.job")),
        ballots=publish.printed(f"ballots/round-{now.number}") if now else [],
        sheets=publish.printed("score"),
    )
