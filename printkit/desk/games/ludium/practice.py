"""Practise: a throwaway copy of the event, whose delegates act at the press of a button."""

from collections.abc import Sequence
from random import Random

from flask import abort, render_template, request, url_for
from markupsafe import Markup
from werkzeug import Response

from printkit import api
from printkit.desk.games.ludium.views import view
from printkit.desk.pages import done, in_brief, is_repeat, last_good, page, save
from printkit.desk.screen import Screen
from printkit.desk.screens.events import switch_to
from printkit.desk.screens.publish import way_back
from printkit.desk.state import current, desk
from printkit.event.journal import Entry
from printkit.games.ludium.game import Ludium
from printkit.games.ludium.simulation import SimulatedEdit, SimulationStep, ballots, possible_steps
from printkit.language import counted
from printkit.live import entries
from printkit.live.practice import make_practice, original_of
from printkit.live.roles import RUN_EVENT
from printkit.live.table_editor import table_editor


def _banner() -> str:
    back = request.full_path.rstrip("?") if request.method == "GET" else way_back()
    return Markup(render_template("ludium/practice-bar.html", steps=_steps(), back=back))


screen = Screen(
    "practice",
    "Practise",
    "Before",
    "dumbbell",
    22,
    lambda g: isinstance(g, Ludium),
    banner=_banner,
)
_LEFT_TO_TYPE = 3
_DONE = {
    "write": "The districts have written their statements. Now issue the first ballot.",
    "roll-call": "The districts have answered the roll call.",
    "finish": "The war chests are counted. Now go through the Ending.",
}


@screen.get("/practice", RUN_EVENT)
def show() -> Response:
    return page("ludium/practice.html", is_ready=current().ok)


@screen.post("/practice/start", RUN_EVENT, atomic=True)
def start() -> Response:
    snapshot = current()
    if not (snapshot.ok and snapshot.game):
        abort(409)
    if snapshot.game.event.is_practice:
        return done(url_for("practice.show"))
    return switch_to(lambda: make_practice(snapshot), url_for("practice.show"))


@screen.post("/practice/end", RUN_EVENT, atomic=True)
def end() -> Response:
    real = original_of(_game().event)
    return switch_to(lambda: real, notice="The practice is thrown away. This is the real event.")


@screen.post("/practice/act", RUN_EVENT, atomic=True)
def act() -> Response:
    game, name, random = _game(), request.form.get("step", ""), Random()
    step = next((one for one in _steps() if one.name == name.removesuffix("-most")), None)
    if is_repeat() or not step:
        return done(way_back())
    made = list(map(_entry, step.edits(game.event, game.read(), random))) if step.edits else []
    if not step.edits:
        made = _ballots(game, random, _LEFT_TO_TYPE if name != step.name else 0)
    elif name == "deal":
        refused = {error.entry for error in desk.live.validate(made).errors}
        made = [entry for at, entry in enumerate(made) if at not in refused]
    validation = save(made)
    if not validation.ok:
        return done(way_back(), f"The delegates could not. {validation.errors[0].message}")
    if name == "write" and table_editor(current()).is_undrawn:
        desk.live.run(api.draw)
    if not step.edits:
        return done(way_back(), f"{counted(len(made), 'delegate has', 'delegates have')} voted.")
    return done(way_back(), _DONE.get(name) or " ".join(in_brief(validation.effects)))


def _game() -> Ludium:
    """No simulated entry may ever reach a real event."""
    game = last_good().game
    return game if isinstance(game, Ludium) and game.event.is_practice else abort(409)


def _steps() -> Sequence[SimulationStep]:
    good = current().good
    return view(good, possible_steps) if good and good.game and good.game.event.is_practice else ()


def _entry(edit: SimulatedEdit) -> Entry:
    if edit.row:
        return entries.change(edit.spec, edit.row[0], edit.cells, edit.row[1])
    return entries.add(edit.spec, edit.cells)


def _ballots(game: Ludium, random: Random, left: int) -> list[Entry]:
    index = current().open_poll or abort(409)
    poll = index.poll
    voters = [v for v in poll.voters.values() if v.expected and not v.absence]
    waiting = [voter for voter in voters if not index.ballots_of(voter.code)][left:]
    made = [entries.ballot(poll, *ballot) for ballot in ballots(game.read().play, waiting, random)]
    return [*made, *made] if poll.double_entry else made
