"""Results, from a game's `results` view, and what lies behind any figure."""

from collections.abc import Sequence

from flask import request
from werkzeug import Response

from printkit.commands.opening import planning
from printkit.desk.keys import CHAIR
from printkit.desk.pages import good_reading, page, reading
from printkit.desk.screen import Screen
from printkit.desk.screens import publish
from printkit.desk.state import desk
from printkit.desk.wording import sentence
from printkit.explanation import Section

_LONGEST_SEARCH = 200

screen = Screen("results", "chair", "chart-simple", 52, lambda game: game.is_scored)


@screen.get("/results", CHAIR)
def show() -> Response:
    latest = good_reading()
    assert latest.game
    with latest.lock:
        results = latest.game.result_tables(request.args.get("tab", ""))
    return page(
        "results.html",
        results=results,
        is_secret=results.is_secret,
        preview=publish.waiting(),
        publishing=publish.latest_job(),
    )


@screen.get("/results/explain", CHAIR)
def explain() -> Response:
    what = request.args.get("what", "").strip()[:_LONGEST_SEARCH]
    sections: Sequence[Section] = ()
    with planning(desk.folder) as plan:
        sections = reading().reopened(plan).explain(what) if what else ()
    errors = [sentence(p.message) for p in plan.problems if p.severity == "error"]
    return page(
        "explain.html",
        what=what,
        sections=sections,
        is_secret=any(section.is_secret for section in sections),
        error=" ".join(errors[:3]),
    )
