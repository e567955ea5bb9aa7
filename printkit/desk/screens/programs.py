"""The two routes that programs may rely on."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from flask import abort, request
from werkzeug import Response

from printkit.desk import entries
from printkit.desk.keys import CHAIR, SCOREKEEPER
from printkit.desk.permissions import may_add, slips_of
from printkit.desk.screen import Screen
from printkit.desk.state import desk, who
from printkit.desk.typings import repeats_own_typing
from printkit.desk.wording import say, sentence
from printkit.event.journal import BALLOTS, Entry
from printkit.event.records import digest
from printkit.language import listed, quoted
from printkit.matching import normalise, normalise_heading
from printkit.problems import Refusal
from printkit.voting.box import BallotBox
from printkit.voting.poll import Poll
from printkit.voting.read.entries import VOID, VOTES
from printkit.voting.read.void import is_not_void

screen = Screen("programs")


class _Unusable(Exception):
    def __init__(self, kind: str, /, **values: object) -> None:
        super().__init__(say(f"programs.{kind}", **values))


@screen.get("/api/results", CHAIR)
def results() -> Response:
    latest = desk.store.reading()
    if stops := [*latest.errors, *latest.questions]:
        return _refused({"message": stop.message, "place": str(stop.place)} for stop in stops)
    try:
        return _json(latest.results(), 200)
    except Refusal as refusal:
        return _refused({"message": sentence(problem.message)} for problem in refusal.problems)


@screen.post("/api/entries", SCOREKEEPER)
def add_entry() -> Response:
    try:
        sender_id, table, row = _sent()
        is_ballot = normalise_heading(table) == normalise_heading(BALLOTS)
        entry = _ballot(row, sender_id) if is_ballot else _row(table, row)
    except _Unusable as why:
        return _refused([{"message": str(why)}])
    trial = desk.store.save([entry], sender_id, who().name)
    if not trial.ok:
        return _refused({"message": e.message, "column": e.column} for e in trial.errors)
    [stored] = trial.entries
    if (stored.table, stored.row) != (entry.table, entry.row):
        return _refused([{"message": str(say("programs.id-used", number=stored.number))}])
    warnings = [{"message": warning.message} for warning in trial.warnings]
    return _json({"entry": stored.number, "problems": warnings}, 200 if trial.repeated else 201)


def _json(value: object, status: int) -> Response:
    """Flask's own would sort the keys, and the results' order means something."""
    return Response(json.dumps(value), status, mimetype="application/json")


def _refused(problems: Iterable[Mapping[str, str]]) -> Response:
    return _json({"problems": list(problems)}, 422)


def _sent() -> tuple[str, str, Mapping[str, Any]]:
    try:
        sent = json.loads(request.get_data())
    except (ValueError, RecursionError):
        sent = None
    match sent:
        case {"id": str(name), "table": str(table), "row": dict(row)} if name:
            # A digest, so that any text will do, and none is taken for the id of a page's form.
            return digest(name.encode(errors="surrogatepass")), table, row
    raise _Unusable("shape")


def _named(row: Mapping[str, Any], table: str, columns: Sequence[str]) -> dict[str, Any]:
    known = {normalise_heading(column): column for column in columns}
    named = {}
    for name, value in row.items():
        column = known.get(normalise_heading(name))
        if column is None or column in named:
            raise _Unusable("column", table=table, name=quoted(name), columns=listed(columns))
        named[column] = value
    return named


def _text(column: str, value: object) -> str:
    if value is not None and type(value) not in (str, int):
        raise _Unusable("value", column=column)
    return "" if value is None else str(value)


def _row(name: str, row: Mapping[str, Any]) -> Entry:
    latest = desk.store.recent_reading()
    spec = latest.specs.get(normalise_heading(name))
    if spec is None:
        tables = [own.name for own in latest.specs.values()] + [BALLOTS] * bool(latest.boxes)
        raise _Unusable("table", name=quoted(name), tables=listed(tables))
    slips = slips_of(latest) if latest.game and latest.game.slips(False) else None
    if not (who().is_chair or (slips and may_add(slips, spec, {}))):
        abort(403)
    own = (title for first in latest.table(spec).rows[:1] for title in first.header.titles.values())
    columns = {normalise_heading(c): c for c in (*own, *(column.name for column in spec.columns))}
    cells = _named(row, spec.name, list(columns.values()))
    entry = entries.add(spec, {column: _text(column, value) for column, value in cells.items()})
    if slips and not may_add(slips, spec, entry.row):
        abort(403)
    if not entry.row:
        raise _Unusable("empty")
    return entry


def _ballot(row: Mapping[str, Any], sender_id: str) -> Entry:
    poll = desk.store.any_poll()
    if poll is None:
        raise _Unusable("no-ballots")
    when = poll.nouns.poll.capitalize()
    name = _text(
        when, next((v for c, v in row.items() if normalise_heading(c) == normalise(when)), None)
    )
    # Each poll has voters of its own, and a secret one has serials instead.
    poll = _poll_named(name) or poll._replace(name=normalise(name))
    voter = poll.nouns.voter.capitalize()
    cells = _named(row, BALLOTS, [when, voter, VOTES, VOID])
    votes = cells.get(VOTES, [])
    if not isinstance(votes, list):
        raise _Unusable("votes")
    codes = [_text(VOTES, vote) for vote in votes]
    typed, void = (_text(column, cells.get(column)) for column in (voter, VOID))
    entry = entries.ballot(poll, typed, codes, "" if is_not_void(void) else void)
    if not desk.store.saved(sender_id) and repeats_own_typing(poll, entry):
        raise _Unusable("own-typing")
    return entry


def _poll_named(name: str) -> Poll | None:
    def among(boxes: Iterable[BallotBox]) -> Poll | None:
        return next(
            (box.poll for box in boxes if normalise(box.poll.name) == normalise(name)), None
        )

    # It may have been added to a sheet just now.
    return among(desk.store.boxes(with_ballots=False)) or among(desk.store.reading().boxes.values())
