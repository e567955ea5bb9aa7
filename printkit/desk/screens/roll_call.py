"""Roll call: each district in turn, with the running count."""

from collections.abc import Sequence
from operator import attrgetter

from flask import request, url_for
from werkzeug import Response

from printkit.desk import entries
from printkit.desk.games.ludium.views import view
from printkit.desk.keys import CHAIR
from printkit.desk.pages import done, good_reading, page, save
from printkit.desk.reading import Snapshot
from printkit.desk.screen import Screen
from printkit.desk.screens import publish
from printkit.desk.wording import say
from printkit.event.journal import Entry
from printkit.games.base import Game
from printkit.games.ludium.game import Ludium
from printkit.games.ludium.views.roll_call import roll_call

_TABLE = "Roll calls"


def _is_raced(game: Game) -> bool:
    rules = game.sections.get("rules")
    if not rules or not isinstance(game, Ludium):
        return False
    return bool(game.event.settings.section("rules", rules).speaker_race)


def _urgency(latest: Snapshot) -> int:
    return 75 if latest.good and view(latest.good, roll_call).is_due else 0


screen = Screen("roll_call", "chair", "microphone", 54, _is_raced, urgency=_urgency)


@screen.get("/roll-call", CHAIR)
def show() -> Response:
    return _page()


@screen.post("/roll-call/answer", CHAIR)
def answer() -> Response:
    """Also a withdrawal and a declaration, which are rows of the same table."""
    spec = good_reading().table(_TABLE).spec
    row = {column.name: request.form.get(column.name, "") for column in spec.columns}
    if not row["Vote"].strip() or not (row["District"] or row["Ballot"] == "declared"):
        return _page(422, str(say("roll_call.choose")))
    return _save([entries.add(spec, row)])


@screen.post("/roll-call/take-back", CHAIR)
def take_back() -> Response:
    name = request.form.get("row", "")
    row = good_reading().table(_TABLE).keyed().get(name)
    if row is None:
        return _page(422, str(say("frame.row-gone")))
    return _save([entries.strike(name, row)], say("roll_call.taken-back"))


@screen.post("/roll-call/nominate", CHAIR)
def nominate() -> Response:
    table, form = good_reading().table("Districts"), request.form
    return _save(
        [
            entries.change(table.spec, name, {"Nominee": code}, {"Nominee": ""})
            for name, row in table.keyed().items()
            if (code := form.get(f"nominee {row['District']}"))
        ]
    )


def _save(made: Sequence[Entry], notice: object = "") -> Response:
    trial = save(made)
    if not trial.ok:
        return _page(422, " ".join(trial.by_column.values()))
    return done(url_for("roll_call.show", Election=request.form.get("Election", "")[:200]), notice)


def _page(status: int = 200, error: str = "") -> Response:
    asked = request.values
    where = asked.get("Election", ""), asked.get("Ballot", 0, int), asked.get("District", "")
    return page(
        "roll_call.html",
        status,
        now=view(good_reading(), roll_call, *where),
        error=error,
        choices=lambda people, value: map(attrgetter(value, "name"), people),
        preview=publish.waiting(),
        publishing=publish.latest_job(),
    )
