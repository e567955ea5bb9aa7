"""Settling one scanned ballot, with a picture of each doubtful mark."""

import re
from base64 import b64encode
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from flask import request, url_for
from werkzeug import Response

from printkit.desk import pad
from printkit.desk.pages import done, is_repeat, page, save
from printkit.desk.polls import verdict_after
from printkit.desk.screens.scans import screen
from printkit.desk.state import current, desk
from printkit.event.journal import SCANS, Entry
from printkit.live import entries
from printkit.live import scans as scanning
from printkit.live.doubtful_scans import maps, waiting
from printkit.live.jobs import PREVIEW, Job
from printkit.live.roles import KEEP_SCORE
from printkit.papers.layouts.form_map import FormMap
from printkit.voting.judging import DIFFER
from printkit.voting.read.entries import SCANNED_ROW, VOTES
from printkit.voting.scan.assembling import ScannedPage
from printkit.voting.scan.batches import MARK, SET_ASIDE
from printkit.voting.scan.findings import CORRECTION
from printkit.voting.scan.waiting import DoubtfulBallot

if TYPE_CHECKING:
    from printkit.voting.scan.pages import PageImages

_PATIENCE = 30


class ScanEvidence(NamedTuple):
    page: ScannedPage
    form: FormMap
    picture: str
    close_ups: Mapping[str, str]


@screen.get("/scans/check", KEEP_SCORE)
def check() -> Response:
    every = waiting(current())
    found = _named(request.args.get("mark")) or next(iter(every), None)
    return _page(found, 200) if found else done(url_for("scans.show"))


@screen.post("/scans/check", KEEP_SCORE, atomic=True)
def settle() -> Response:
    notice: object = ""
    errors: dict[str, str] = {}
    found = _named(request.form.get("mark"))
    if found:
        errors, notice = _settle(found)
    elif not is_repeat():
        notice = "Someone else has just settled that ballot, so nothing of yours was saved."
    if found and errors:
        return _page(found, 422, errors)
    return done(url_for("scans.check" if waiting(current()) else "scans.show"), notice)


def _named(mark: str | None) -> DoubtfulBallot | None:
    return next((one for one in waiting(current()) if one.mark == mark), None)


def _settle(found: DoubtfulBallot) -> tuple[dict[str, str], object]:
    """Return the errors by field, or else the notice to show."""
    form, poll, owner = request.form, found.poll, found.ballot.row.voter
    if "aside" in form:
        aside = Entry(table=SCANS, row={SET_ASIDE: found.ballot.row.source, MARK: found.mark})
        return save([aside]).by_column, (
            "That scan is set aside, and does not count. Its paper can be scanned again, or typed."
        )
    heading, void = poll.nouns.voter.capitalize(), form.get("Void", "").strip()
    code = owner.code if owner else pad.code_of(poll, form.get(heading, "").strip())
    rulings = {mark: form.get(f"mark-{at}") for at, mark in enumerate(found.marks)}
    errors = {
        f"mark-{at}": "Say whether this is a vote."
        for at, ruling in enumerate(rulings.values())
        if ruling not in ("1", "0") and not void
    }
    if not (code or poll.is_secret):
        errors[heading] = "Type the code that is written on the ballot."
    if errors:
        return errors, ""
    votes = re.findall(r"[^\s,;]+", form.get(VOTES, ""))
    votes += [mark for mark, ruling in rulings.items() if ruling == "1" and mark not in votes]
    entry = entries.ballot(poll, code, votes, void, "scan")
    origin = {MARK: found.mark} | ({} if owner else {SCANNED_ROW: found.place})
    errors = save([entry._replace(row={**entry.row, **origin})], [DIFFER]).by_column
    verdict = None if errors else verdict_after(poll, entry)
    if verdict is None:
        return errors, ""
    saved = f"The ballot of {verdict.voter.name or code} is saved"
    if verdict.differs:
        return {}, f"{saved}, but differs from another of theirs. Settle that at the keypad."
    return {}, f"{saved} as void: {verdict.void}." if verdict.void else f"{saved}."


def _page(found: DoubtfulBallot, status: int, errors: Mapping[str, str] | None = None) -> Response:
    every, voter = waiting(current()), found.ballot.row.voter
    at = next((at for at, one in enumerate(every) if one.mark == found.mark), 0)
    following = next(iter(every[at + 1 :] + every[:at]), None)
    jobs = _picturing(found)
    if following:
        _picturing(following)
    forms = maps(current())
    return page(
        "doubt.html",
        status,
        found=found,
        left=len(every),
        following=following,
        exhibits=[_exhibit(shown, forms[shown.tag.map_name], job) for shown, job in jobs],
        correction=CORRECTION,
        wording={o.code: o.text for options in found.poll.lists.values() for o in options},
        is_in=bool(voter and current().ballots_of(found.poll.name, voter.code)),
        errors=errors or {},
    )


@lru_cache(maxsize=32)
def _slot(*names: object) -> "list[Job[PageImages | None]]":
    """Keep the job that pictures a page for a while."""
    return []


def _picturing(found: DoubtfulBallot) -> "list[tuple[ScannedPage, Job[PageImages | None]]]":
    jobs, forms = [], maps(current())
    for shown in found.ballot.pages:
        slot, name = _slot(desk.folder, found.mark, shown.reading.digest), shown.tag.map_name
        if not slot or (slot[0].finished and not slot[0].value):
            task = {name: forms[name]}, shown.reading, [*found.marks, CORRECTION]
            slot[:] = [desk.jobs.start(PREVIEW, screen.name, scanning.picture, *task)]
        jobs.append((shown, slot[0]))
    return jobs


def _exhibit(shown: ScannedPage, form: FormMap, job: "Job[PageImages | None]") -> ScanEvidence:
    images = job.value if job.wait(_PATIENCE) else None
    if not images:
        return ScanEvidence(shown, form, "", {})
    close_ups = {code: _address(data) for code, data in images.boxes.items()}
    return ScanEvidence(shown, form, _address(images.page), close_ups)


def _address(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"
