"""The door: who has come, late arrivals, and printing one person's papers."""

from collections import Counter
from collections.abc import Iterator
from typing import Any
from weakref import WeakSet

from flask import abort, request, url_for
from werkzeug import Response

from printkit import api
from printkit.desk import entries
from printkit.desk.jobs import Job
from printkit.desk.keys import SCOREKEEPER
from printkit.desk.pages import done, page, reading, request_id, save, send_within
from printkit.desk.screen import Screen
from printkit.desk.state import desk, who
from printkit.desk.wording import say
from printkit.event.journal import ARRIVALS, Entry, standing
from printkit.games.ludium.game import Ludium
from printkit.games.ludium.views.checkin import Door
from printkit.matching import normalise, one_line, unaccented

screen = Screen(
    "checkin",
    "floor",
    "user-check",
    30,
    needs=lambda game: isinstance(game, Ludium),
    urgency=lambda reading: 10,
)

_MOST_LISTED = 40
_LANE = "preview"
_open_jobs: WeakSet[Job] = WeakSet()
"""Those whose files rest on no secret, so that a scorekeeper may have them."""


@screen.get("/check-in", SCOREKEEPER)
def show() -> Response:
    return _list(200)


@screen.post("/check-in/mark", SCOREKEEPER)
def mark() -> Response:
    state = request.form.get("state", "")
    with desk.store.undisturbed():
        guest = _guest(request.form.get("code", ""))
        if state not in guest.changes and state != guest.state:
            return _list(422, {"": str(say("checkin.moved-on", person=guest.person))})
        trial = save(list(_marking(guest, state)))
    if not trial.ok:
        return _list(422, {"": " ".join(trial.by_column.values())})
    last = guest.changes.get(state, {}).get("Until", guest.person.last_round)
    said = say(f"checkin.marked.{state}", person=guest.person, last=last)
    return done(
        url_for("checkin.show"), " ".join([str(said), *(w.message for w in trial.warnings)])
    )


@screen.post("/check-in/rest", SCOREKEEPER)
def rest() -> Response:
    with desk.store.undisturbed():
        waiting = [guest for guest in _guests() if guest.state == "expected"]
        count = request.form.get("count", 0, int)
        if count != len(waiting) and not desk.store.saved(request_id()):
            return _list(422, {"": str(say("checkin.rest-changed"))})
        trial = save([entry for guest in waiting for entry in _marking(guest, "absent")])
    if not trial.ok:
        return _list(422, {"": " ".join(trial.by_column.values())})
    said = [str(say("checkin.rest", count=count)), *(w.message for w in trial.warnings)]
    return done(url_for("checkin.show"), " ".join(said))


@screen.post("/check-in/late", SCOREKEEPER)
def late() -> Response:
    form = {name: one_line(request.form.get(name, "")) for name in ("Code", "Name", "District")}
    with desk.store.undisturbed():
        door = _door()
        first = request.form.get("From", door.rounds_left(desk.store.boxes()).start, int)
        if not desk.store.saved(request_id()) and (errors := dict(_faults(door, form, first))):
            return _list(422, errors)
        cells = door.newcomer(*form.values(), first)
        trial = save([entries.add(door.spec, cells), _tick(cells["Code"])])
    if not trial.ok:
        return _list(422, trial.by_column)
    guest = _guest(trial.entries[0].row["Code"])
    return done(_printing(guest), say("checkin.added", name=form["Name"], code=guest.person.code))


@screen.get("/check-in/person", SCOREKEEPER)
def person() -> Response:
    guest = _guest(request.args.get("code", ""))
    found = filter(None, map(desk.jobs.get, request.args.getlist("job")))
    return page(
        "checkin-person.html",
        guest=guest,
        ballot_round=_door().ballot_round(guest.person, desk.store.boxes()),
        jobs=[job for job in found if job in _open_jobs or who().is_chair],
    )


@screen.post("/check-in/person", SCOREKEEPER)
def print_papers() -> Response:
    return done(_printing(_guest(request.form.get("code", ""))))


@screen.get("/check-in/paper/<job_id>/<int:number>", SCOREKEEPER)
def paper(job_id: str, number: int) -> Response:
    job = desk.jobs.get(job_id)
    if job is None or not (job in _open_jobs or who().is_chair) or number >= len(job.files):
        abort(404)
    return send_within(job.files[number].parent, job.files[number].name)


def _door() -> Any:
    latest = reading()
    game = latest.game if isinstance(latest.game, Ludium) else abort(409)
    return latest.memoize(Door, lambda: Door(game.event, game.setup))


def _guests() -> list[Any]:
    door, ticks = _door(), standing(desk.store.entries[:])
    arrived = {normalise(entry.row["Code"]) for entry in ticks if entry.table == ARRIVALS}
    return list(door.guests(desk.store.boxes(), arrived))


def _guest(code: str) -> Any:
    return next((guest for guest in _guests() if guest.person.code == code), None) or abort(404)


def _tick(code: str) -> Entry:
    return Entry(table=ARRIVALS, row={"Code": code})


def _marking(guest: Any, state: str) -> Iterator[Entry]:
    if state in guest.changes:
        yield entries.change(guest.row.header.spec, guest.row_key, guest.changes[state], guest.row)
        yield from [_tick(guest.person.code)] * (state == "here")


def _faults(door: Any, form: dict[str, str], first: int) -> Iterator[tuple[str, str]]:
    if not form["Name"]:
        yield "Name", str(say("checkin.no-name"))
    for column in ("Name", "Code"):
        if form[column] and (holder := door.holder_of(form[column])):
            yield column, str(say(f"checkin.taken.{column}", person=holder))
        elif column == "Code" and form[column] and door.is_used(form[column]):
            yield column, str(say("checkin.used-code"))
    if form["District"] not in (*door.districts, *door.roles):
        yield "District", str(say("checkin.no-district"))
    left = door.rounds_left(desk.store.boxes())
    if first != left.start and first not in left:
        yield "From", str(say("checkin.round-over", first=first))


def _printing(guest: Any) -> str:
    """Start on their papers, and give the page that shows them."""
    door, code, is_chair = _door(), guest.person.code, who().is_chair
    only = () if is_chair else door.open_papers
    jobs = [desk.jobs.start(_LANE, say("checkin.pack"), api.kit, only=only, who=[code])]
    if number := door.ballot_round(guest.person, desk.store.boxes()):
        title = say("checkin.ballot", round=number)
        jobs.append(desk.jobs.start(_LANE, title, api.ballots, round=number, who=[code]))
    _open_jobs.update(() if is_chair else jobs)
    return url_for("checkin.person", code=code, job=[job.id for job in jobs])


def _list(status: int, errors: dict[str, str] | None = None) -> Response:
    guests, door = _guests(), _door()
    find, state = request.args.get("find", ""), request.args.get("state", "")
    words = unaccented(find).split()
    found = [g for g in guests if state in ("", g.state) and _fits(g.person, words)]
    found = [guest for guest in found if normalise(guest.person.code) == normalise(find)] or found
    found.sort(key=lambda guest: unaccented(guest.person.name))
    return page(
        "checkin.html",
        status,
        door=door,
        rounds=door.rounds_left(desk.store.boxes()),
        is_before_voting=not any(box.ballots for box in desk.store.boxes()),
        counts=Counter(guest.state for guest in guests),
        found=found[:_MOST_LISTED],
        more=len(found[_MOST_LISTED:]),
        find=find,
        state=state,
        errors=errors or {},
    )


def _fits(one: Any, words: list[str]) -> bool:
    text = unaccented(f"{one.name} {one.code} {one.district or one.role}")
    return all(word in text for word in words)
