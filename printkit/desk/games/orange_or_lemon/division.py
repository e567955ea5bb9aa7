"""A division, called from the Board: the leaders' stances, the slips, and the count."""

from typing import Any

from flask import abort, request, url_for
from werkzeug import Response

from printkit import api
from printkit.desk.games.orange_or_lemon.board import log_line, refusal, save_as_seen, screen
from printkit.desk.games.orange_or_lemon.views import view
from printkit.desk.pages import done, is_repeat, last_good, page, save
from printkit.desk.state import desk
from printkit.event.journal import Entry
from printkit.games.orange_or_lemon.views.division import (
    DivisionSeat,
    PendingMotion,
    pending_motion,
)
from printkit.live import entries
from printkit.live.jobs import BALLOTS, report_progress
from printkit.live.roles import OVERRIDE, RUN_EVENT
from printkit.live.validation import FieldError, Validation

_SIDES = ("James", "William")


@screen.get("/board/division", RUN_EVENT)
def division() -> Response:
    return _page(_waiting())


@screen.post("/board/division/stances", RUN_EVENT)
def declare() -> Response:
    waiting = _waiting()
    stances = {side: request.form.get(side, "") for side in _SIDES}
    if lacking := next((side for side in _SIDES if not stances[side]), None):
        return _page(waiting, 422, {lacking: "Choose for or against."})
    was = {side: request.form.get(f"was-{side}", "") for side in _SIDES}
    validation = save(
        [entries.change(last_good().table("Motions").spec, waiting.row, stances, was)]
    )
    if not validation.ok:
        return _page(waiting, 422, {"": " ".join(validation.by_column.values())})
    return _back_with_votes(waiting)


@screen.post("/board/division/print", RUN_EVENT)
def print_slips() -> Response:
    waiting = _waiting()
    code = waiting.motion.code
    desk.jobs.start(
        BALLOTS, f"Voting slips for {code}", api.ballots, progress=report_progress, who=[code]
    )
    return _back_with_votes(waiting)


@screen.post("/board/division/effect", RUN_EVENT)
def effect() -> Response:
    """Trying the King's vote would give away the cards."""
    waiting = _waiting()
    if waiting.motion.is_king:
        abort(400)
    slips = _slips(waiting)
    validation = desk.live.validate([*slips.values(), _vote(waiting)])
    if validation.ok and _untyped(
        waiting, slips
    ):  # Half the slips would show a result that is none.
        return _page(waiting)
    return _tried(waiting, 200, slips, validation)


@screen.post("/board/division", RUN_EVENT, atomic=True)
def count() -> Response:
    if is_repeat():
        return done(url_for("board.show"))
    waiting = _waiting()
    slips = _slips(waiting)
    validation = _overtaken(waiting, slips) or _untyped(waiting, slips)
    validation = validation or save_as_seen([*slips.values(), _vote(waiting)])
    return done(url_for("board.show")) if validation.ok else _tried(waiting, 422, slips, validation)


def _waiting() -> PendingMotion:
    waiting = view(last_good(), pending_motion, request.args.get("motion", ""))
    return waiting or abort(done(url_for("board.show"), "That motion is not waiting for a vote."))


def _back_with_votes(waiting: PendingMotion) -> Response:
    """Votes are not saved until they are counted, so the address carries them."""
    typed: dict[str, Any] = {}
    for field in _fields(waiting):
        sent = {name: request.form.get(name, "")[:20] for name in (field, f"was-{field}")}
        if len(set(sent.values())) > 1:
            typed |= sent
    return done(url_for("board.division", motion=waiting.motion.code, **typed))


def _fields(waiting: PendingMotion) -> list[str]:
    return [f"{side}-{seat.player.name}" for seat in waiting.seats for side in _SIDES]


def _vote(waiting: PendingMotion) -> Entry:
    return log_line("vote", {"Motion": waiting.motion.code, OVERRIDE: request.form.get(OVERRIDE)})


def _sent(seat: DivisionSeat, prefix: str = "") -> dict[str, str]:
    return {s: request.form.get(f"{prefix}{s}-{seat.player.name}", "").strip() for s in _SIDES}


def _slips(waiting: PendingMotion) -> dict[str, Entry]:
    """Make an entry for each player whose figures the umpire has typed or changed."""
    spec, found = last_good().table("Votes").spec, {}
    if not waiting.is_counted:
        return {}
    for seat in waiting.seats:
        name, cast = seat.player.name, _sent(seat)
        if cast in (seat.cast, _sent(seat, "was-")):
            continue
        if seat.row:
            found[name] = entries.change(spec, seat.row, cast, seat.cast)
        else:
            found[name] = entries.add(spec, {"Motion": waiting.motion.code, "Player": name, **cast})
    return found


def _overtaken(waiting: PendingMotion, slips: dict[str, Entry]) -> Validation | None:
    for side, stance in waiting.motion.stances.items():
        if request.form.get(side.title(), stance) != stance:
            return refusal(
                "Nothing was counted, because these are not the stances that were saved. "
                "Save them first."
            )
    for seat in waiting.seats:
        if seat.player.name in slips and _sent(seat, "was-") != seat.cast:
            now = ", ".join(f"{side} {cast or 0}" for side, cast in seat.cast.items())
            message = f"Someone has meanwhile entered {now}. Count again to replace that."
            return refusal(message, f"{_SIDES[0]}-{seat.player.name}")
    return None


def _untyped(waiting: PendingMotion, slips: dict[str, Entry]) -> Validation | None:
    """A blank is no abstention. The King's vote has a rule of its own, with an Override."""
    if waiting.motion.is_king or not waiting.is_counted:
        return None
    faults = []
    for seat in waiting.seats:
        name = seat.player.name
        cast = _sent(seat) if name in slips else seat.cast
        if seat.player.votes and not seat.is_absent and not any(cast.values()):
            faults.append(
                FieldError("Type their votes, or 0 if they abstain.", f"{_SIDES[0]}-{name}")
            )
    return Validation(errors=faults) if faults else None


def _tried(
    waiting: PendingMotion, status: int, slips: dict[str, Entry], validation: Validation
) -> Response:
    """Each error goes beside its figure, if it has one."""
    names, errors = list(slips), dict[str, str]()
    fields = _fields(waiting)
    for fault in validation.errors:
        own = f"{fault.column}-{names[fault.entry]}" if names[fault.entry :] else ""
        field = next((name for name in (fault.column, own) if name in fields), "")
        errors[field] = f"{errors.get(field, '')} {fault.message}".strip()
    return _page(waiting, status, errors, validation)


def _page(
    waiting: PendingMotion,
    status: int = 200,
    errors: dict[str, str] | None = None,
    validation: Validation | None = None,
) -> Response:
    job = desk.jobs.latest(BALLOTS, f"Voting slips for {waiting.motion.code}")
    return page(
        "orange-or-lemon/division.html",
        status,
        waiting=waiting,
        errors=errors or {},
        validation=validation,
        job=job,
    )
