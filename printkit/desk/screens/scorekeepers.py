"""Handing out scorekeepers' links, and withdrawing them."""

from flask import request, url_for
from werkzeug import Response

from printkit.desk.keys import CHAIR
from printkit.desk.pages import done, page
from printkit.desk.screen import Screen
from printkit.desk.state import desk, who
from printkit.desk.wording import say
from printkit.matching import normalise

screen = Screen("scorekeepers", "prepare", "id-badge", 25, needs=lambda game: game.slips(False))
_LONGEST_NAME = 40


@screen.get("/scorekeepers", CHAIR)
def show() -> Response:
    return page("scorekeepers.html", error="")


@screen.post("/scorekeepers", CHAIR)
def hand_out() -> Response:
    name = " ".join(request.form.get("name", "").split())
    if not 0 < len(name) <= _LONGEST_NAME or not name.isprintable():
        return page("scorekeepers.html", 422, error=say("scorekeepers.name", most=_LONGEST_NAME))
    if normalise(name) == normalise(who().name):
        return page("scorekeepers.html", 422, error=say("scorekeepers.taken"))
    had_one = any(one.name == name for one in desk.keys.scorekeepers)
    desk.keys.hand_out(name)
    said = say("scorekeepers.had-one" if had_one else "scorekeepers.made", name=name)
    return done(url_for("scorekeepers.show", name=name), said)


@screen.post("/scorekeepers/withdraw", CHAIR)
def withdraw() -> Response:
    name = request.form.get("name", "")
    desk.keys.withdraw(name)
    return done(url_for("scorekeepers.show"), say("scorekeepers.withdrawn", name=name))
