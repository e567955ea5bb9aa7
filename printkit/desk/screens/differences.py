"""One voter's ballots that differ, side by side, for a scorekeeper to pick one."""

import json
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from flask import request, url_for
from werkzeug import Response

from printkit.desk import entries
from printkit.desk.keys import SCOREKEEPER
from printkit.desk.pages import done, page, reading, request_id, save
from printkit.desk.screens.keypad import screen
from printkit.desk.state import desk, who
from printkit.desk.typings import typist_of
from printkit.desk.wording import say
from printkit.event.journal import Entry
from printkit.event.records import digest
from printkit.problems import JOURNAL, Problems
from printkit.voting.ballot import Ballot
from printkit.voting.differences import overruled, versions
from printkit.voting.judging import Verdict, judge
from printkit.voting.poll import Poll


class Disagreement(NamedTuple):
    poll: Poll
    verdict: Verdict

    @property
    def mark(self) -> str:
        """Of what a person saw, which another ballot may change before they have picked."""
        said = [(ballot.place, ballot.votes, ballot.void) for ballot in self.verdict.ballots]
        return digest(json.dumps(said).encode())[:16]


@screen.get("/keypad/differences", SCOREKEEPER)
def differences() -> Response:
    return _page(200)


@screen.post("/keypad/differences", SCOREKEEPER)
def settle() -> Response:
    form = request.form
    if not desk.store.saved(request_id()):
        with desk.store.undisturbed():
            found = next((one for one in _differences() if one.mark == form.get("seen")), None)
            choices = dict(enumerate([None, *versions(*found)])) if found else {}
            number = form.get("keep", -1, int)
            if not found or number not in choices:
                return _page(422, str(say("keypad.moved-on")))
            trial = save(list(_ruling(found, choices[number])))
        if not trial.ok:
            return _page(422, " ".join(trial.by_column.values()))
    notice = say("keypad.dropped" if form.get("keep") == "0" else "keypad.settled")
    more = say("keypad.more", count=count) if (count := len(_differences())) else ""
    # Never on to the next difference, which the first digit of the next ballot would settle.
    return done(url_for("keypad.show", poll=form.get("poll")), f"{notice} {more}".strip())


def _differences() -> list[Disagreement]:
    reading()
    return [
        Disagreement(box.poll, verdict)
        for box in desk.store.boxes()
        for verdict in judge(box.poll, box.ballots, Problems())
        if verdict.differs
    ]


def _ruling(found: Disagreement, kept: Verdict | None) -> Iterator[Entry]:
    poll, verdict = found
    yield from (entries.strike_ballot(poll, b) for b in overruled(poll, verdict, kept))
    # Checking the paper is its second typing, once two people have had it in hand.
    if kept and not kept.handed_in and {*map(typist_of, verdict.ballots)} != {who().name}:
        yield entries.ballot(poll, verdict.voter.code, kept.votes, kept.ballots[0].void)


def _page(status: int, error: str = "") -> Response:
    every = _differences()
    if not every:
        return page("differences.html", status, error=error)
    wanted = request.args.get("voter")
    found = next((one for one in every if one.verdict.voter.code == wanted), every[0])
    sides = versions(*found)
    return page(
        "differences.html",
        status,
        error=error,
        every=every,
        found=found,
        sides=sides,
        origin=_origin,
        lines=_lines(found, sides),
    )


def _lines(found: Disagreement, sides: Sequence[Verdict]) -> list[tuple[bool, list[str]]]:
    """For each line of the table: whether all sides agree, and what each has there."""
    options = found.poll.lists[found.verdict.voter.scope]
    lines = [[o.code if o.code in side.votes else "" for side in sides] for o in options]
    if found.poll.is_ranked:
        lines = list(map(list, zip_longest(*(side.votes for side in sides), fillvalue="")))
    return [(len(set(line)) == 1, line) for line in lines if any(line)]


def _origin(ballot: Ballot) -> str:
    if ballot.place.file != JOURNAL:
        return str(ballot.place._replace(column=0))
    entry = desk.store.entries[ballot.place.row - 1]
    return str(say(f"keypad.origin.{ballot.came_by}", who=entry.who, time=entry.time[11:16]))
