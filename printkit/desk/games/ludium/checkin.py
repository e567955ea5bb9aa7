"""The door: who has come, late arrivals, and printing one person's papers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from weakref import WeakSet

from flask import abort, request, url_for
from werkzeug import Response

from printkit import commands
from printkit.commands.opening import planning
from printkit.desk.pages import done, is_repeat, page, save, send_within
from printkit.desk.screen import Screen
from printkit.desk.state import current, desk, who
from printkit.event.journal import ARRIVALS, Entry, standing
from printkit.event.plan import Plan
from printkit.games.ludium.game import Ludium
from printkit.games.ludium.rules.setup import Delegate
from printkit.games.ludium.views.checkin import Door, Guest
from printkit.language import counted
from printkit.live import entries
from printkit.live.jobs import PREVIEW, Job, report_progress
from printkit.live.roles import KEEP_SCORE
from printkit.live.table_editor import table_editor
from printkit.matching import normalise, one_line, unaccented
from printkit.voting.box import BallotBox

screen = Screen(
    "checkin",
    "Check-in",
    "On the floor",
    "user-check",
    30,
    needs=lambda game: isinstance(game, Ludium),
    urgency=lambda snapshot: 2 if any(box.ballots for box in snapshot.polls.values()) else 10,
)

_MOST_LISTED = 40
_MARKED = {
    "here": "{person} is here.",
    "absent": "{person} is marked absent.",
    "left": "{person} has left, and is not waited for after round {last}.",
    "expected": "{person} has not come yet.",
}
_TAKEN = {
    "Name": "{person} is on the list already, so search for them. For a namesake, add an initial.",
    "Code": "This is taken by {person}. Leave it empty for a spare code.",
}
_open_jobs: WeakSet[Job[object]] = WeakSet()
"""The files of these jobs rest on no secret, so that a scorekeeper may have them."""


@screen.get("/check-in", KEEP_SCORE)
def show() -> Response:
    return _list(200)


@screen.post("/check-in/mark", KEEP_SCORE, atomic=True)
def mark() -> Response:
    state = request.form.get("state", "")
    guest = _guest(request.form.get("code", ""))
    if state not in guest.changes and state != guest.state:
        changed = f"Something has just changed for {guest.person}"
        return _list(422, {"": f"{changed}, so nothing was saved. Look again."})
    validation = save(list(_marking(guest, state)))
    if not validation.ok:
        return _list(422, {"": " ".join(validation.by_column.values())})
    last = guest.changes.get(state, {}).get("Until", guest.person.last_round)
    said = _MARKED[state].format(person=guest.person, last=last)
    more = [warning.message for warning in validation.warnings]
    more += _about_agents() if state in ("absent", "left") and guest.person.district else []
    return done(url_for("checkin.show"), " ".join([said, *more]))


@screen.post("/check-in/rest", KEEP_SCORE, atomic=True)
def rest() -> Response:
    waiting = [guest for guest in _guests() if guest.state == "expected"]
    count = request.form.get("count", 0, int)
    if count != len(waiting) and not is_repeat():
        return _list(
            422, {"": "Someone has just been checked in, so nothing was saved. Look again."}
        )
    validation = save([entry for guest in waiting for entry in _marking(guest, "absent")])
    if not validation.ok:
        return _list(422, {"": " ".join(validation.by_column.values())})
    said = [
        f"{counted(count, 'person is', 'people are')} marked absent.",
        *(w.message for w in validation.warnings),
        *_about_agents(),
    ]
    return done(url_for("checkin.show"), " ".join(said))


@screen.post("/check-in/late", KEEP_SCORE, atomic=True)
def late() -> Response:
    form = {name: one_line(request.form.get(name, "")) for name in ("Code", "Name", "District")}
    door = _door()
    first = request.form.get("From", door.rounds_left(_polls()).start, int)
    if not is_repeat() and (errors := dict(_faults(door, form, first))):
        return _list(422, errors)
    cells = door.newcomer(form["Code"], form["Name"], form["District"], first)
    validation = save([entries.add(door.spec, cells), _tick(str(cells["Code"]))])
    if not validation.ok:
        return _list(422, validation.by_column)
    guest = _guest(validation.entries[0].row["Code"])
    return done(
        _printing(guest), f"{form['Name']} is checked in, with the code {guest.person.code}."
    )


@screen.get("/check-in/person", KEEP_SCORE)
def person() -> Response:
    guest = _guest(request.args.get("code", ""))
    found = filter(None, map(desk.jobs.get, request.args.getlist("job")))
    return page(
        "ludium/checkin-person.html",
        guest=guest,
        ballot_round=_door().ballot_round(guest.person, _polls()),
        jobs=[job for job in found if job in _open_jobs or who().is_chair],
    )


@screen.post("/check-in/person", KEEP_SCORE)
def print_papers() -> Response:
    return done(_printing(_guest(request.form.get("code", ""))))


@screen.get("/check-in/paper/<job_id>/<int:number>", KEEP_SCORE)
def paper(job_id: str, number: int) -> Response:
    job = desk.jobs.get(job_id)
    if job is None or not (job in _open_jobs or who().is_chair) or number >= len(job.files):
        abort(404)
    if job.files[number].suffix != ".pdf":  # A job's files include the voting cards' keys.
        abort(404)
    return send_within(job.files[number].parent, job.files[number].name)


def print_pack(folder: Path, code: str, only: Sequence[str], ballot_round: int | None) -> Plan:
    with planning(folder, "kit") as plan:
        commands.kit.print_pack(plan, code, only, ballot_round, report_progress)
    return plan


def _about_agents() -> list[str]:
    """Once the draw is made, the same is said of everybody who goes."""
    tables = table_editor(current())
    if not tables.drawn or tables.is_undrawn:
        return []
    return ["If that takes an Agent away, the Chair is told under Round."]


def _polls() -> list[BallotBox]:
    return [BallotBox(i.poll, i.is_open, i.ballots, i.is_issued) for i in current().polls.values()]


def _door() -> Door:
    snapshot = current()
    game = snapshot.game if isinstance(snapshot.game, Ludium) else abort(409)
    return snapshot.memoize(Door, lambda: Door(game.event, game.setup))


def _guests() -> list[Guest]:
    door, ticks = _door(), standing(current().entries)
    arrived = {normalise(entry.row["Code"]) for entry in ticks if entry.table == ARRIVALS}
    return list(door.guests(_polls(), arrived))


def _guest(code: str) -> Guest:
    return next((guest for guest in _guests() if guest.person.code == code), None) or abort(404)


def _tick(code: str) -> Entry:
    return Entry(table=ARRIVALS, row={"Code": code})


def _marking(guest: Guest, state: str) -> Iterator[Entry]:
    if state in guest.changes:
        yield entries.change(guest.row.header.spec, guest.row_key, guest.changes[state], guest.row)
        if state == "here":
            yield _tick(guest.person.code)


def _faults(door: Door, form: dict[str, str], first: int) -> Iterator[tuple[str, str]]:
    if not form["Name"]:
        yield "Name", "Type the name for their badge."
    for column in ("Name", "Code"):
        if form[column] and (holder := door.holder_of(form[column])):
            yield column, _TAKEN[column].format(person=holder)
        elif column == "Code" and form[column] and door.is_used(form[column]):
            yield (
                column,
                (
                    "This was somebody else’s, and may be on their papers. Leave it empty for a "
                    "spare code."
                ),
            )
    if form["District"] not in (*door.districts, *door.roles):
        yield "District", "Choose where they will sit."
    left = door.rounds_left(_polls())
    if first != left.start and first not in left:
        yield "From", f"Round {first} is not one that is still to come. Choose again."


def _printing(guest: Guest) -> str:
    """Start on their papers, and give the page that shows them."""
    door, code, is_chair = _door(), guest.person.code, who().is_chair
    only = () if is_chair else door.open_papers
    number = door.ballot_round(guest.person, _polls())
    title = f"Pack, and ballot for round {number}" if number else "Pack"
    job = desk.jobs.start(PREVIEW, title, print_pack, code, only, number)
    if not is_chair:
        _open_jobs.add(job)
    return url_for("checkin.person", code=code, job=job.id)


def _list(status: int, errors: dict[str, str] | None = None) -> Response:
    guests, door = _guests(), _door()
    find, state = request.args.get("find", ""), request.args.get("state", "")
    words = unaccented(find).split()
    found = [g for g in guests if state in ("", g.state) and _fits(g.person, words)]
    found = [guest for guest in found if normalise(guest.person.code) == normalise(find)] or found
    found.sort(key=lambda guest: unaccented(guest.person.name))
    return page(
        "ludium/checkin.html",
        status,
        door=door,
        rounds=door.rounds_left(_polls()),
        is_before_voting=not any(box.ballots for box in current().polls.values()),
        counts=Counter(guest.state for guest in guests),
        found=found[:_MOST_LISTED],
        more=len(found[_MOST_LISTED:]),
        find=find,
        state=state,
        errors=errors or {},
    )


def _fits(one: Delegate, words: list[str]) -> bool:
    text = unaccented(f"{one.name} {one.code} {one.district or one.role}")
    return all(word in text for word in words)
