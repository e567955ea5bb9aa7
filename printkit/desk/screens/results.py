"""Results, from a game's `result_tables`, and what lies behind any figure."""

from collections.abc import Sequence

from flask import abort, request
from werkzeug import Response

from printkit.commands.opening import planning
from printkit.desk.pages import in_words, last_good, page
from printkit.desk.screen import Screen
from printkit.desk.screens import publish
from printkit.desk.state import current, desk
from printkit.explanation import Results, Section
from printkit.live.roles import RUN_EVENT

_LONGEST_SEARCH = 200

screen = Screen(
    "results", "Results", "In the chair", "chart-simple", 52, lambda game: game.is_scored
)


@screen.get("/results", RUN_EVENT)
def show() -> Response:
    snapshot = last_good()
    game, tab = snapshot.game or abort(409), request.args.get("tab", "")
    results = snapshot.memoize((Results, tab), lambda: game.result_tables(tab))
    return page(
        "results.html",
        results=results,
        is_secret=results.is_secret,
        preview=publish.preview(),
        publishing=publish.latest_job(),
    )


@screen.get("/results/explain", RUN_EVENT)
def explain() -> Response:
    what = request.args.get("what", "").strip()[:_LONGEST_SEARCH]
    sections: Sequence[Section] = ()
    with planning(desk.folder) as plan:
        sections = current().reopen(plan).explain(what) if what else ()
    errors = [in_words(p.message) for p in plan.problems if p.severity == "error"]
    return page(
        "explain.html",
        what=what,
        sections=sections,
        is_secret=any(section.is_secret for section in sections),
        error=" ".join(errors[:3]),
    )
