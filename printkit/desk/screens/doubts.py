"""Settling one scanned ballot, with a picture of each doubtful mark."""

import re
from base64 import b64encode
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from flask import request, url_for
from werkzeug import Response

from printkit.desk import entries, pad, scanning
from printkit.desk.doubtful import maps, waiting
from printkit.desk.jobs import Job
from printkit.desk.keys import SCOREKEEPER
from printkit.desk.pages import done, page, reading, request_id, save
from printkit.desk.polls import verdict_after
from printkit.desk.screens.scans import screen
from printkit.desk.state import desk
from printkit.desk.wording import say
from printkit.event.journal import SCANS, Entry
from printkit.papers.layouts.form_map import FormMap
from printkit.voting.judging import DIFFER
from printkit.voting.read.entries import SCANNED_ROW, VOTES
from printkit.voting.scan.assembling import ScannedPage
from printkit.voting.scan.batches import MARK, SET_ASIDE
from printkit.voting.scan.findings import CORRECTION
from printkit.voting.scan.waiting import Doubtful

_PATIENCE = 30


class ScanEvidence(NamedTuple):
    page: ScannedPage
    form: FormMap
    picture: str
    close_ups: Mapping[str, str]


@screen.get("/scans/check", SCOREKEEPER)
def check() -> Response:
    every = waiting(reading())
    found = _named(request.args.get("mark")) or next(iter(every), None)
    return _page(found, 200) if found else done(url_for("scans.show"))


@screen.post("/scans/check", SCOREKEEPER)
def settle() -> Response:
    notice: object = ""
    errors: dict[str, str] = {}
    with desk.store.undisturbed():
        found = _named(request.form.get("mark"))
        if found:
            errors, notice = _settle(found)
        elif not desk.store.saved(request_id()):
            notice = say("scans.moved-on")
    if found and errors:
        return _page(found, 422, errors)
    return done(url_for("scans.check" if waiting(reading()) else "scans.show"), notice)


def _named(mark: str | None) -> Doubtful | None:
    return next((one for one in waiting(reading()) if one.mark == mark), None)


def _settle(found: Doubtful) -> tuple[dict[str, str], object]:
    """The errors by field, or else what to tell."""
    form, poll, owner = request.form, found.poll, found.ballot.row.voter
    if "aside" in form:
        aside = Entry(table=SCANS, row={SET_ASIDE: found.ballot.row.source, MARK: found.mark})
        return save([aside]).by_column, say("scans.set-aside")
    heading, void = poll.nouns.voter.capitalize(), form.get("Void", "").strip()
    code = owner.code if owner else pad.code_of(poll, form.get(heading, "").strip())
    rulings = {mark: form.get(f"mark-{at}") for at, mark in enumerate(found.marks)}
    errors = {
        f"mark-{at}": str(say("scans.undecided"))
        for at, ruling in enumerate(rulings.values())
        if ruling not in ("1", "0") and not void
    }
    if not (code or poll.is_secret):
        errors[heading] = str(say("scans.no-owner"))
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
    outcome = "differs" if verdict.differs else "void" if verdict.void else "saved"
    return {}, say(f"scans.{outcome}", voter=verdict.voter.name or code, why=verdict.void)


def _page(found: Doubtful, status: int, errors: Mapping[str, str] | None = None) -> Response:
    every, voter = waiting(reading()), found.ballot.row.voter
    at = next((at for at, one in enumerate(every) if one.mark == found.mark), 0)
    following = next(iter(every[at + 1 :] + every[:at]), None)
    jobs = _picturing(found)
    if following:
        _picturing(following)
    forms = maps(reading())
    return page(
        "doubt.html",
        status,
        found=found,
        left=len(every),
        following=following,
        exhibits=[_exhibit(shown, forms[shown.tag.map_name], job) for shown, job in jobs],
        correction=CORRECTION,
        wording={o.code: o.text for options in found.poll.lists.values() for o in options},
        is_in=bool(voter and desk.store.ballots_of(found.poll.name, voter.code)),
        errors=errors or {},
    )


@lru_cache(maxsize=32)
def _slot(*names: object) -> list[Job]:
    """Where the job that pictures a page is kept for a while."""
    return []


def _picturing(found: Doubtful) -> list[tuple[ScannedPage, Job]]:
    jobs, forms = [], maps(reading())
    for shown in found.ballot.pages:
        slot, name = _slot(desk.folder, found.mark, shown.reading.digest), shown.tag.map_name
        if not slot or (slot[0].finished and not slot[0].value):
            task = {name: forms[name]}, shown.reading, [*found.marks, CORRECTION]
            slot[:] = [desk.jobs.start("preview", screen.name, scanning.picture, *task)]
        jobs.append((shown, slot[0]))
    return jobs


def _exhibit(shown: ScannedPage, form: FormMap, job: Job) -> ScanEvidence:
    snapshots: Any = job.wait(_PATIENCE) and job.value
    if not snapshots:
        return ScanEvidence(shown, form, "", {})
    close_ups = {code: _address(data) for code, data in snapshots.boxes.items()}
    return ScanEvidence(shown, form, _address(snapshots.page), close_ups)


def _address(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"
