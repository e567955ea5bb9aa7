"""Publish: what will go out, and then just that. Any game's screen may lead here."""

import re
from collections.abc import Hashable
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from flask import request, url_for
from werkzeug import Response

from printkit.desk import publishing
from printkit.desk.jobs import RESULTS, Job
from printkit.desk.keys import CHAIR
from printkit.desk.pages import done, game_now, is_live_refresh, my_screens, page, reading
from printkit.desk.publishing import PreviewDigest, PublishPreview
from printkit.desk.reading import Snapshot
from printkit.desk.screen import Screen
from printkit.desk.state import desk
from printkit.desk.store import Store
from printkit.desk.trial import is_for
from printkit.desk.wording import say
from printkit.event.writing import LEDGER
from printkit.problems import Problem

screen = Screen("publish", needs=lambda game: game.is_scored)

_PATIENCE_SECONDS = 20


class _State(NamedTuple):
    """What a preview rests on."""

    stamp: Hashable
    open_polls: tuple[str, ...]
    errors: tuple[Problem, ...]
    slips: int

    def stands_for(self, now: "_State", may_lag: bool) -> bool:
        return self == (now._replace(slips=self.slips) if may_lag else now)


_previews: WeakKeyDictionary[Store, tuple[_State, PublishPreview]] = WeakKeyDictionary()


def waiting(afresh: bool = False) -> PublishPreview:
    """What would go out now, for publishing.html's macros. Only `afresh` has every ballot."""
    latest = desk.store.reading() if afresh else reading()
    state = _state(latest)
    known = _previews.get(desk.store)
    # What a slip adds to it can wait for a lull in the ballots.
    if afresh or known is None or not known[0].stands_for(state, desk.store.is_busy):
        known = _previews[desk.store] = state, publishing.preview(desk.folder, latest.reopened)
    if not is_live_refresh():
        desk.jobs.start(RESULTS, say("publish.warming"), publishing.warm_up)
    return known[1]


def latest_job() -> Job | None:
    return desk.jobs.latest(RESULTS, say("publish.job"))


def printed(*groups: str) -> list[Path]:
    """The files that stand written, of groups such as `score/results` or `ballots/round-2`."""
    game = game_now()
    if game is None:
        return []
    ledger = game.event.records.get(LEDGER) or {}
    names = [
        name
        for wanted in groups
        for name, (group, *_) in sorted(ledger.items())
        if f"{group}/".startswith(f"{wanted}/")
    ]
    paths = (game.event.outputs[r] / rest for r, _, rest in (n.partition("/") for n in names))
    return [path for path in paths if path.is_file()]


@screen.get("/publish", CHAIR)
def show() -> Response:
    return _page()


@screen.post("/publish", CHAIR)
def send() -> Response:
    seen = PreviewDigest(*(request.form.get(part, "") for part in PreviewDigest._fields))
    job = desk.jobs.start(RESULTS, say("publish.job"), publishing.publish, seen)
    for _ in range(_PATIENCE_SECONDS * 50):
        if job.wait(0.02) or job.total:
            return done(way_back(), say("publish.done")) if job.total else _refused(job)
    return done(way_back(), say("publish.queued"))


def _refused(job: Job) -> Response:
    errors = [problem for problem in job.problems if problem.severity == "error"]
    if any(error.kind == publishing.OVERTAKEN for error in errors):
        return _page(422, overtaken=True)
    return _page(422, failures=errors)


def _page(status: int = 200, **values: object) -> Response:
    found = waiting(afresh=not is_live_refresh())
    seen = request.args.get("seen") if is_live_refresh() else None
    return page(
        "publish.html",
        status,
        preview=found,
        back=way_back(),
        is_stale=seen not in (None, "".join(found.seal)),
        **values,
    )


def way_back() -> str:
    """Only ever one of the desk's own screens."""
    came_from = (request.referrer or "").replace(request.host_url, "/", 1)
    wanted = request.values.get("back") or came_from
    paths = [url_for(f"{own.name}.show") for own in my_screens()]
    is_own = re.split("[?#]", wanted)[0] in paths and wanted.isprintable() and len(wanted) < 500
    return wanted if is_own else "/"


def _state(latest: Snapshot) -> _State:
    """A ballot that leaves its poll open changes nothing public, so needs no second scoring."""
    boxes = [box for box in latest.boxes.values() if box.is_open]
    others = sum(not any(is_for(entry, box) for box in boxes) for entry in latest.entries)
    return _State(
        latest.stamp,
        tuple(box.poll.name for box in boxes),
        (*latest.errors, *latest.questions),
        others,
    )
