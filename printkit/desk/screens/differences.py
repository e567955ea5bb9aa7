"""One voter's ballots that differ, side by side, for a scorekeeper to pick one."""

import json
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from flask import request, url_for
from werkzeug import Response

from printkit.desk.pages import done, is_repeat, page, save
from printkit.desk.screens.keypad import screen
from printkit.desk.state import current, who
from printkit.event.journal import Entry
from printkit.event.records import digest
from printkit.language import counted
from printkit.live import entries
from printkit.live.plain_words import place_name, sentence
from printkit.live.roles import KEEP_SCORE
from printkit.live.typists import typist_of
from printkit.problems import JOURNAL, Problems
from printkit.voting.ballot import Ballot
from printkit.voting.differences import overruled, versions
from printkit.voting.judging import Verdict, judge
from printkit.voting.poll import Poll

_ORIGINS = {
    "typist": "Typed by {who} at {time}",
    "scan": "Scan checked by {who} at {time}",
    "phone": "Sent by phone at {time}",
    "form": "A form, entered at {time}",
}


class Disagreement(NamedTuple):
    poll: Poll
    verdict: Verdict

    @property
    def mark(self) -> str:
        """Fingerprint what a person saw, since another ballot may come before they pick."""
        said = [(ballot.place, ballot.votes, ballot.void) for ballot in self.verdict.ballots]
        return digest(json.dumps(said).encode())[:16]


@screen.get("/keypad/differences", KEEP_SCORE)
def differences() -> Response:
    return _page(200)


@screen.post("/keypad/differences", KEEP_SCORE, atomic=True)
def settle() -> Response:
    form = request.form
    if not is_repeat():
        found = next((one for one in _differences() if one.mark == form.get("seen")), None)
        choices = dict(enumerate([None, *versions(*found)])) if found else {}
        number = form.get("keep", -1, int)
        if not found or number not in choices:
            changed = "These ballots have changed, or someone has just settled them."
            return _page(422, f"{changed} Nothing was saved.")
        validation = save(list(_ruling(found, choices[number])))
        if not validation.ok:
            return _page(422, " ".join(validation.by_column.values()))
    notice = (
        "None of them counts now. Type that ballot again."
        if form.get("keep") == "0"
        else "Settled. Only the ballot that you picked counts."
    )
    more = (
        (
            f"{counted(count, 'more difference waits', 'more differences wait')}: press / "
            "when you are ready."
        )
        if (count := len(_differences()))
        else ""
    )
    # Never on to the next difference, which the first digit of the next ballot would settle.
    return done(url_for("keypad.show", poll=form.get("poll")), f"{notice} {more}".strip())


def _differences() -> list[Disagreement]:
    return [
        Disagreement(box.poll, verdict)
        for box in current().polls.values()
        for verdict in judge(box.poll, box.ballots, Problems())
        if verdict.differs
    ]


def _ruling(found: Disagreement, kept: Verdict | None) -> Iterator[Entry]:
    poll, verdict = found
    yield from (entries.strike_ballot(poll, b) for b in overruled(poll, verdict, kept))
    # Checking the paper is its second typing, once two people have had it in hand.
    if (
        kept
        and not kept.handed_in
        and {*(typist_of(current(), ballot) for ballot in verdict.ballots)} != {who().name}
    ):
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
        return sentence(place_name(current(), ballot.place))
    entry = current().entries[ballot.place.row - 1]
    return _ORIGINS[ballot.came_by].format(who=entry.who, time=entry.time[11:16])
