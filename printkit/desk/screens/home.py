"""The way in, the way out, and the list of problems."""

from flask import url_for
from werkzeug import Response

from printkit.desk.guard import sign_out
from printkit.desk.keys import ANYONE, DELEGATE, SCOREKEEPER
from printkit.desk.pages import done, my_screens, page, reading
from printkit.desk.screen import Screen
from printkit.desk.state import desk, who

screen = Screen("home", needs_event=False)
_MOST_SHOWN = 200


@screen.get("/", ANYONE)
def show() -> Response:
    """Opens on what needs doing now."""
    latest = reading() if who().may(SCOREKEEPER) else desk.store.reading(wait=False)
    if not latest.has_event and who().is_chair:
        return done(url_for("new.show"))
    if who().role is DELEGATE:
        return done(url_for("vote.show"))
    if screens := my_screens():
        own = [s for s in screens if s.routes[f"{s.name}.show"].role is not ANYONE]
        chosen = max(own or screens, key=lambda one: one.urgency(latest))
        return done(url_for(f"{chosen.name}.show"))
    return page("home.html", has_event=latest.has_event)


@screen.get("/problems", SCOREKEEPER)
def problems() -> Response:
    latest = reading()
    found = latest.problems if latest.has_event else ()
    ordered = sorted(found, key=lambda p: ("error", "warning", "note").index(p.severity))
    shown, more = ordered[:_MOST_SHOWN], len(ordered[_MOST_SHOWN:])
    # A job's errors may quote a secret paper.
    stopped = desk.jobs.stopped() if who().is_chair else []
    return page("problems.html", problems=shown, more=more, stopped=stopped)


@screen.get("/pulse", ANYONE)
def pulse() -> Response:
    """The frame alone, for pages with nothing else to keep up to date."""
    return page("frame.html")


@screen.post("/leave", ANYONE)
def leave() -> Response:
    sign_out()
    return done("/")
