"""Handing out scorekeepers' links, and withdrawing them."""

from flask import request, url_for
from werkzeug import Response

from printkit.desk.pages import done, page
from printkit.desk.screen import Screen
from printkit.desk.state import current, desk, who
from printkit.live.roles import RUN_EVENT
from printkit.matching import normalise

screen = Screen(
    "scorekeepers", "Scorekeepers", "Before", "id-badge", 25, needs=lambda game: current().slips
)
_LONGEST_NAME = 40


@screen.get("/scorekeepers", RUN_EVENT)
def show() -> Response:
    return page("scorekeepers.html", error="")


@screen.post("/scorekeepers", RUN_EVENT)
def hand_out() -> Response:
    name = " ".join(request.form.get("name", "").split())
    if not 0 < len(name) <= _LONGEST_NAME or not name.isprintable():
        return page(
            "scorekeepers.html", 422, error=f"Give a name of up to {_LONGEST_NAME} characters."
        )
    if normalise(name) == normalise(who().name):
        return page(
            "scorekeepers.html", 422, error="That is what the history calls you. Give another name."
        )
    had_one = any(one.name == name for one in desk.keys.scorekeepers)
    desk.keys.hand_out(name)
    said = (
        f"{name} already has a link. For a second person, give another name."
        if had_one
        else f"{name}'s link is ready."
    )
    return done(url_for("scorekeepers.show", name=name), said)


@screen.post("/scorekeepers/withdraw", RUN_EVENT)
def withdraw() -> Response:
    name = request.form.get("name", "")
    desk.keys.withdraw(name)
    return done(
        url_for("scorekeepers.show"), f"{name}'s link no longer works. What they entered stays."
    )
