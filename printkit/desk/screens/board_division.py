"""A division, called from the Board: the leaders' stances, the slips, and the count."""

from typing import Any

from flask import abort, request, url_for
from werkzeug import Response

from printkit import api
from printkit.desk import entries
from printkit.desk.games.orange_or_lemon.views import view
from printkit.desk.jobs import BALLOTS
from printkit.desk.keys import CHAIR
from printkit.desk.pages import done, good_reading, page, request_id, save
from printkit.desk.permissions import OVERRIDE
from printkit.desk.screens.board import log_line, refusal, save_as_seen, screen
from printkit.desk.state import desk
from printkit.desk.trial import FieldError, Validation
from printkit.desk.wording import say
from printkit.event.journal import Entry
from printkit.games.orange_or_lemon.views.division import pending_motion

_SIDES = ("James", "William")


@screen.get("/board/division", CHAIR)
def division() -> Response:
    return _page(_waiting())


@screen.post("/board/division/stances", CHAIR)
def declare() -> Response:
    waiting = _waiting()
    stances = {side: request.form.get(side, "") for side in _SIDES}
    if lacking := next((side for side in _SIDES if not stances[side]), None):
        return _page(waiting, 422, {lacking: str(say("board.no-stance"))})
    was = {side: request.form.get(f"was-{side}", "") for side in _SIDES}
    trial = save([entries.change(good_reading().table("Motions").spec, waiting.row, stances, was)])
    if not trial.ok:
        return _page(waiting, 422, {"": " ".join(trial.by_column.values())})
    return _back_with_votes(waiting)


@screen.post("/board/division/print", CHAIR)
def print_slips() -> Response:
    waiting = _waiting()
    code = waiting.motion.code
    desk.jobs.start(BALLOTS, say("board.job", motion=code), api.ballots, who=[code])
    return _back_with_votes(waiting)


@screen.post("/board/division/effect", CHAIR)
def effect() -> Response:
    """Trying the King's vote would give away the cards."""
    waiting = _waiting()
    if waiting.motion.is_king:
        abort(400)
    slips = _slips(waiting)
    trial = desk.store.attempt([*slips.values(), _vote(waiting)])
    if trial.ok and _untyped(waiting, slips):  # Half the slips would show a result that is none.
        return _page(waiting)
    return _tried(waiting, 200, slips, trial)


@screen.post("/board/division", CHAIR)
def count() -> Response:
    with desk.store.undisturbed():
        if desk.store.saved(request_id()):
            return done(url_for("board.show"))
        waiting = _waiting()
        slips = _slips(waiting)
        trial = _overtaken(waiting, slips) or _untyped(waiting, slips)
        trial = trial or save_as_seen([*slips.values(), _vote(waiting)])
    return done(url_for("board.show")) if trial.ok else _tried(waiting, 422, slips, trial)


def _waiting() -> Any:
    waiting = view(good_reading(), pending_motion, request.args.get("motion", ""))
    return waiting or abort(done(url_for("board.show"), say("board.not-waiting")))


def _back_with_votes(waiting: Any) -> Response:
    """They are not saved until they are counted, so the address carries them."""
    typed: dict[str, Any] = {}
    for field in _fields(waiting):
        sent = {name: request.form.get(name, "")[:20] for name in (field, f"was-{field}")}
        if len(set(sent.values())) > 1:
            typed |= sent
    return done(url_for("board.division", motion=waiting.motion.code, **typed))


def _fields(waiting: Any) -> list[str]:
    return [f"{side}-{seat.player.name}" for seat in waiting.seats for side in _SIDES]


def _vote(waiting: Any) -> Entry:
    return log_line("vote", {"Motion": waiting.motion.code, OVERRIDE: request.form.get(OVERRIDE)})


def _sent(seat: Any, prefix: str = "") -> dict[str, str]:
    return {s: request.form.get(f"{prefix}{s}-{seat.player.name}", "").strip() for s in _SIDES}


def _slips(waiting: Any) -> dict[str, Entry]:
    """By player, for those whose figures the umpire has typed or changed."""
    spec, found = good_reading().table("Votes").spec, {}
    for seat in waiting.seats if waiting.is_counted else ():
        name, cast = seat.player.name, _sent(seat)
        if cast in (seat.cast, _sent(seat, "was-")):
            continue
        if seat.row:
            found[name] = entries.change(spec, seat.row, cast, seat.cast)
        else:
            found[name] = entries.add(spec, {"Motion": waiting.motion.code, "Player": name, **cast})
    return found


def _overtaken(waiting: Any, slips: dict[str, Entry]) -> Validation | None:
    for side, stance in waiting.motion.stances.items():
        if request.form.get(side.title(), stance) != stance:
            return refusal(say("board.other-stances"))
    for seat in waiting.seats:
        if seat.player.name in slips and _sent(seat, "was-") != seat.cast:
            now = {side.lower(): cast or 0 for side, cast in seat.cast.items()}
            return refusal(say("board.slip-changed", **now), f"{_SIDES[0]}-{seat.player.name}")
    return None


def _untyped(waiting: Any, slips: dict[str, Entry]) -> Validation | None:
    """A blank is no abstention. The King's vote has a rule of its own, with an Override."""
    if waiting.motion.is_king or not waiting.is_counted:
        return None
    faults = []
    for seat in waiting.seats:
        name = seat.player.name
        cast = _sent(seat) if name in slips else seat.cast
        if seat.player.votes and not seat.is_absent and not any(cast.values()):
            faults.append(FieldError(str(say("board.no-slip")), f"{_SIDES[0]}-{name}"))
    return Validation(errors=faults) if faults else None


def _tried(waiting: Any, status: int, slips: dict[str, Entry], trial: Validation) -> Response:
    """Each error goes beside its figure, if it has one."""
    names, errors = list(slips), dict[str, str]()
    fields = _fields(waiting)
    for fault in trial.errors:
        own = f"{fault.column}-{names[fault.entry]}" if names[fault.entry :] else ""
        field = next((name for name in (fault.column, own) if name in fields), "")
        errors[field] = f"{errors.get(field, '')} {fault.message}".strip()
    return _page(waiting, status, errors, trial)


def _page(
    waiting: Any,
    status: int = 200,
    errors: dict[str, str] | None = None,
    trial: Validation | None = None,
) -> Response:
    job = desk.jobs.latest(BALLOTS, say("board.job", motion=waiting.motion.code))
    return page("division.html", status, waiting=waiting, errors=errors or {}, trial=trial, job=job)
