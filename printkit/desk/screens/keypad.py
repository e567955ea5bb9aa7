"""Typing a pile of ballots with the number pad."""

import time
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from flask import abort, jsonify, request, url_for
from werkzeug import Response

from printkit.desk import pad
from printkit.desk.guard import cookie_name
from printkit.desk.pages import is_live_refresh, page
from printkit.desk.polls import chosen_poll, has_polls, verdict_after
from printkit.desk.screen import Screen
from printkit.desk.state import current, desk, who
from printkit.event.journal import Entry
from printkit.event.records import digest
from printkit.live import entries
from printkit.live.ballot_index import BallotIndex
from printkit.live.plain_words import sentence
from printkit.live.roles import KEEP_SCORE
from printkit.live.snapshot import Snapshot
from printkit.live.typists import repeats_own_typing, with_its_copies
from printkit.live.validation import Validation
from printkit.problems import Problem
from printkit.voting.judging import DIFFER
from printkit.voting.read.entries import ballot_of


def _urgency(snapshot: Snapshot) -> int:
    """Until a ballot is issued or one has come in, there is nothing to type."""
    open_polls = [box for box in snapshot.polls.values() if box.is_open]
    if any(box.ballots for box in open_polls):
        return 40
    return 20 if any(box.is_issued for box in open_polls) else 0


def _mends(problem: Problem) -> str | None:
    return url_for("keypad.differences") if problem.kind == DIFFER else None


screen = Screen(
    "keypad", "Keypad", "On the floor", "calculator", 32, has_polls, urgency=_urgency, mends=_mends
)


@screen.get("/keypad", KEEP_SCORE)
def show() -> Response:
    box = chosen_poll(request.args.get("poll"))
    if box is None or not (any(box.poll.lists.values()) or len(current().polls) > 1):
        return page("keypad.html")
    response = page("keypad.html", sheet=pad.sheet(box.poll), **_progress(box))
    # Ballots that wait in a browser must never go to another event at the same address.
    response.set_cookie("printkit-pile", cookie_name("pile"), path="/keypad", samesite="Lax")
    return response


@screen.get("/keypad/progress", KEEP_SCORE, wait="nothing")
def progress() -> Response:
    box = chosen_poll(request.args.get("poll")) or abort(404)
    return page("keypad-progress.html", **_progress(box))


@screen.get("/keypad/sheet", KEEP_SCORE, wait="nothing")
def sheet() -> Response:
    return jsonify(pad.sheet((chosen_poll(request.args.get("poll")) or abort(404)).poll))


@screen.post("/keypad/ballot", KEEP_SCORE, wait="nothing")
def ballot() -> Response:
    """A ballot that differs is stored too, since it may have waited out a lost connection."""
    sent = _sent("id", "poll", "voter", "void")
    votes = sent.get("votes")
    if not isinstance(votes, list) or not all(isinstance(code, str) for code in votes):
        abort(400)
    box = chosen_poll(sent["poll"]) or abort(404)
    poll, entry = box.poll, entries.ballot(box.poll, sent["voter"], votes, sent["void"])
    is_correction = sent.get("correction") is True
    if not desk.live.saved(_sender_id(sent["id"])):
        # The paper in hand is more likely the next round's, on a keypad that was left open.
        if not (box.is_open or is_correction):
            remedy = "If this paper is of a later vote, type it under that one."
            return _refusal([sentence(f"{poll} is final. {remedy}")])
        if repeats_own_typing(current(), poll, entry, who().name):
            return jsonify(outcome="own")
    validation = _save(sent["id"], [entry])
    if not validation.ok:
        return _refusal(fault.message for fault in validation.errors)
    verdict = verdict_after(poll, validation.entries[0])
    if verdict and verdict.differs:
        return jsonify(outcome="differs")
    if verdict and verdict.void:
        return jsonify(outcome="void", why=str(verdict.void))
    if verdict and len(verdict.ballots) > 1:
        return jsonify(outcome="agrees")
    if verdict and not verdict.handed_in:
        return jsonify(outcome="once")
    return jsonify(outcome="corrected" if is_correction and not box.is_open else "saved")


@screen.post("/keypad/undo", KEEP_SCORE, wait="nothing")
def undo() -> Response:
    """A ballot is named by the id that it was sent under, which only its typist knows."""
    sent = _sent("id", "poll", "ballot")
    poll = (chosen_poll(sent["poll"]) or abort(404)).poll
    for entry in desk.live.saved(_sender_id(sent["ballot"])):
        if entry.kind == "add":
            strikes = [
                entries.strike_ballot(poll, one) for one in with_its_copies(current(), poll, entry)
            ]
            if not (validation := _save(sent["id"], strikes)).ok:
                return _refusal(fault.message for fault in validation.errors)
            voter = ballot_of(entry, poll.nouns).voter
            if voter and current().ballots_of(poll.name, voter):
                return jsonify(outcome="remains")
    return jsonify(outcome="undone")


def _progress(box: BallotIndex) -> dict[str, Any]:
    boxes = list(current().polls.values())
    second = int(time.monotonic())
    count = (
        _count_in(second, desk.folder, box.poll.name) if is_live_refresh() else pad.progress(box)
    )
    return {"box": box, "boxes": boxes, "count": count}


@lru_cache(maxsize=8)
def _count_in(second: int, folder: Path, poll: str) -> pad.Progress:
    """One count serves every typist whose page asks within the same second."""
    return pad.progress(chosen_poll(poll) or abort(404))


def _sent(*texts: str) -> dict[str, Any]:
    sent = request.get_json(silent=True)
    if not isinstance(sent, dict) or not all(isinstance(sent.get(name), str) for name in texts):
        abort(400)
    return sent if sent["id"] else abort(400)


def _sender_id(sent_id: str) -> str:
    """Whoever is signed in by the time that it gets through, it is the same ballot."""
    return digest(f"keypad {sent_id!a}".encode())[:32]


def _save(sent_id: str, made: Sequence[Entry]) -> Validation:
    return desk.live.save(made, _sender_id(sent_id), who().name, [DIFFER])


def _refusal(messages: Iterable[str]) -> Response:
    response = jsonify(problems=[{"message": message} for message in messages])
    response.status_code = 422
    return response
