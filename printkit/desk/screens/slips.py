"""A form for each Log action, made from its declaration."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from flask import abort, request, url_for
from werkzeug import Response

from printkit.action_log import Action, ActionField
from printkit.desk import entries
from printkit.desk.keys import SCOREKEEPER
from printkit.desk.pages import done, page, reading, request_id, save
from printkit.desk.permissions import OVERRIDE, may_add, slips_of
from printkit.desk.screen import Screen
from printkit.desk.state import desk, who
from printkit.desk.trial import Validation
from printkit.desk.wording import in_brief, say
from printkit.event.journal import Entry
from printkit.event.repeats import LIKE_LINES, slip_key
from printkit.games.figures import ChairOnly
from printkit.games.slips import Offers, Slips
from printkit.matching import normalise_heading
from printkit.problems import JOURNAL, Problem
from printkit.sheets.table import Row

screen = Screen(
    "slips",
    "floor",
    "pen-to-square",
    36,
    needs=lambda game: game.slips(False),
    urgency=lambda reading: 5,
)

_SERIAL = "Slip"
_MOST_RECENT = 8


class FormField(NamedTuple):
    """One field of a form."""

    column: str
    label: object
    kind: str
    required: bool
    offers: Offers | None
    value: str


@screen.get("/slips", SCOREKEEPER)
def show() -> Response:
    latest = reading()
    slips = slips_of(latest)
    mine = {a.name: a for a in slips.actions if _is_mine(slips, a)}
    groups = [(title, [mine.pop(n) for n in names if n in mine]) for title, names in slips.groups]
    groups.append((say("slips.others"), list(mine.values())))
    lines = [(slips.actions.get(row["Action"]), row) for row in latest.table(slips.log)]
    recent = [(action, row) for action, row in lines if action and _is_mine(slips, action)]
    own = _own(slips)
    shown = [
        (action, row, own.get(row.place().row) if row.place().file == JOURNAL else None)
        for action, row in recent[::-1][:_MOST_RECENT]
    ]
    return page("slips.html", slips=slips, groups=groups, recent=shown)


@screen.get("/slips/undo/<int:number>", SCOREKEEPER)
def undoing(number: int) -> Response:
    slips = slips_of(reading())
    entry = _own(slips).get(number) or abort(404)
    return _undo_page(200, slips, entry, _as_told(desk.store.attempt([entries.undo(entry)])))


@screen.post("/slips/undo/<int:number>", SCOREKEEPER)
def undo(number: int) -> Response:
    with desk.store.undisturbed():
        if not desk.store.saved(request_id()):
            slips = slips_of(reading())
            entry = _own(slips).get(number) or abort(404)
            if not (trial := save([entries.undo(entry)])).ok:
                return _undo_page(422, slips, entry, trial)
    return done(url_for("slips.show"), say("slips.undone", number=number))


@screen.get("/slips/<action>", SCOREKEEPER)
def form(action: str) -> Response:
    slips, chosen = _chosen(action)
    return _form(200, slips, chosen)


@screen.post("/slips/<action>/effect", SCOREKEEPER)
def effect(action: str) -> Response:
    """Nothing is scored until the form is filled in."""
    slips, chosen = _chosen(action)
    entry = _entry(slips, chosen)
    whole = all(entry.row.get(c) for c, field in chosen.fields.items() if field.required)
    trial = _as_told(desk.store.attempt([entry])) if whole else None
    return _form(200, slips, chosen, trial, _twin(slips, entry, trial) if trial else None)


@screen.post("/slips/<action>", SCOREKEEPER)
def enter(action: str) -> Response:
    slips, chosen = _chosen(action)
    entry = _entry(slips, chosen)
    # Two people may be typing the same slip.
    with desk.store.undisturbed():
        trial = desk.store.attempt([entry])
        twin = None if desk.store.saved(request_id()) else _twin(slips, entry, trial)
        queried = twin is not None and "again" not in request.form
        if not queried:
            trial = save([entry, *_both_are_meant(trial)])
        trial = _as_told(trial)
    if queried or not trial.ok:
        return _form(422, slips, chosen, trial, twin)
    saved = say("slips.saved", title=chosen.label("title"), number=trial.entries[0].number)
    said = [saved, *in_brief(trial.effects), *(warning.message for warning in trial.warnings[:2])]
    following = url_for("slips.form", action=action) if "another" in request.form else None
    return done(following or url_for("slips.show"), " ".join(map(str, said)))


def _as_told(trial: Validation) -> Validation:
    """Without the changes that this person may not know of."""
    if not who().is_chair:
        trial.effects = [effect for effect in trial.effects if not isinstance(effect, ChairOnly)]
    return trial


def _own(slips: Slips) -> dict[int, Entry]:
    """The slips that this person entered, and that nobody has touched since."""
    journal, name = desk.store.entries[:], who().name
    touched = {entry.target for entry in journal}
    return {
        entry.number: entry
        for entry in journal
        if entry.who == name and entry.kind == "add" and entry.table == slips.log.name
        if entry.key not in touched and slips.actions.get(entry.row.get("Action", ""))
        if may_add(slips, slips.log, entry.row)
    }


def _undo_page(status: int, slips: Slips, entry: Entry, trial: Validation) -> Response:
    action = slips.actions.get(entry.row["Action"])
    return page("slip-undo.html", status, entry=entry, action=action, trial=trial)


def _is_mine(slips: Slips, action: Action[Any]) -> bool:
    is_on = action.name not in slips.switched_off
    return is_on and may_add(slips, slips.log, {"Action": action.name})


def _chosen(name: str) -> tuple[Slips, Action[Any]]:
    latest = desk.store.reading(wait=False)
    slips = slips_of(reading() if request.method == "GET" or not latest.game else latest)
    action = slips.actions.get(name) or abort(404)
    if not may_add(slips, slips.log, {"Action": name, OVERRIDE: request.form.get(OVERRIDE, "")}):
        abort(403)
    return slips, action


def _fields(slips: Slips, action: Action[Any]) -> Mapping[str, ActionField]:
    has_serial = any(column.name == _SERIAL for column in slips.log.columns)
    serial = {_SERIAL: ActionField("serial").optional} if has_serial else {}
    date = {slips.log.dated_by: ActionField("date")} if slips.log.dated_by else {}
    return {**action.fields, **date, **serial}


def _entry(slips: Slips, action: Action[Any]) -> Entry:
    cells = {column: request.form.get(column) for column in (*_fields(slips, action), OVERRIDE)}
    return entries.add(slips.log, {"Action": action.name, **cells})


def _like_lines(trial: Validation) -> list[Problem]:
    """The questions that the slip would raise about itself."""
    own = [(JOURNAL, entry.number) for entry in trial.entries]
    asked = trial.after.questions if trial.after else ()
    return [q for q in asked if q.kind == LIKE_LINES and (q.place.file, q.place.row) in own]


def _both_are_meant(trial: Validation) -> list[Entry]:
    """Whoever holds the slip has said so, and the Chair is not asked again."""
    asked = _like_lines(trial)
    return [entries.answer(q, given) for q in asked for given in q.answers if given.name == "both"]


def _twin(slips: Slips, entry: Entry, trial: Validation) -> Row | None:
    """A line with this serial, or one that says the same and has no other serial."""
    serial = entry.row.get(_SERIAL, "")
    columns = [c.name for c in slips.log.columns if c.name not in (_SERIAL, OVERRIDE, "Time")]
    typed = [normalise_heading(entry.row.get(column, "")) for column in columns]
    is_in_doubt = bool(_like_lines(trial))
    for row in reversed(desk.store.recent_reading().table(slips.log).rows):
        if serial and row[_SERIAL]:
            if slip_key(row[_SERIAL]) == slip_key(serial):
                return row
            continue
        pairs = [(normalise_heading(row[c]), text) for c, text in zip(columns, typed, strict=True)]
        if all(one == other or (is_in_doubt and not (one and other)) for one, other in pairs):
            return row
    return None


def _form(
    status: int,
    slips: Slips,
    action: Action[Any],
    trial: Validation | None = None,
    twin: Row | None = None,
) -> Response:
    typed = request.form if request.method == "POST" else request.args
    boxes = []
    for column, field in _fields(slips, action).items():
        offers = slips.offers.get(field.kind, [(c, c) for c in field.choices] or None)
        start = slips.suggestions.get(field.kind, "")
        if field.kind == "date":
            offers, start = slips.dates or None, slips.now
        value = typed.get(column, start)
        # What was chosen stays, though someone else has just made it impossible.
        if value and offers is not None and value not in dict(offers):
            offers = [(value, value), *offers]
        label = action.label(column) if column in action.fields else column
        boxes.append(FormField(column, label, field.kind, field.required, offers, value))
    errors = trial.by_column if trial else {}
    shown = {box.column for box in boxes} | ({OVERRIDE} if who().is_chair else set())
    general = " ".join(message for column, message in errors.items() if column not in shown)
    values = {"trial": trial, "twin": twin, "errors": errors, "general": general}
    return page("slip.html", status, action=action, boxes=boxes, typed=typed, **values)
