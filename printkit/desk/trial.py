"""Trying entries before they are saved: what they would break, and in which field."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from printkit.action_log import BOUND_TO_FAIL
from printkit.commands.printable import typing_fault
from printkit.desk.reading import Snapshot
from printkit.desk.wording import say, sentence
from printkit.event.folder import Event
from printkit.event.journal import ANSWERS, BALLOTS, NOT_IN_SHEETS, Entry
from printkit.event.overlay import CONFLICT, columns_of
from printkit.matching import normalise, normalise_heading
from printkit.problems import JOURNAL, Problem, Problems, Remedy, parts_of
from printkit.voting.box import BallotBox
from printkit.voting.judging import Verdict, judge
from printkit.voting.read.entries import VOTES, column_of, poll_of, with_entries

LONGEST_CELL = 32_000
"""A workbook's cell holds no more, and entries can be exported."""
_MOST_CELLS = 200


class FieldError(NamedTuple):
    message: str
    column: str = ""
    """Empty when it belongs to no one field."""
    entry: int = 0
    """Counts the entries that were tried, from 0."""
    kind: str = ""
    is_breach: bool = False
    """Whether an Override would allow it."""


@dataclass
class Validation:
    entries: Sequence[Entry] = ()
    errors: list[FieldError] = field(default_factory=list)
    warnings: list[FieldError] = field(default_factory=list)
    effects: list[str] = field(default_factory=list)
    """What would change, a sentence each."""
    verdicts: Sequence[Verdict] = ()
    """For ballots in an open poll: how their voters' ballots then stand."""
    after: Snapshot | None = None
    """The event as it would be. Ballots in an open poll are tried without one."""
    repeated: bool = False
    """Its id had been saved before, so it was not saved again."""

    @property
    def ok(self) -> bool:
        return not self.errors

    @property
    def by_column(self) -> dict[str, str]:
        """The errors for a form. Those of no one field are under the empty name."""
        found: dict[str, str] = {}
        for fault in self.errors:
            found[fault.column] = f"{found.get(fault.column, '')} {fault.message}".strip()
        return found


def malformed(entries: Sequence[Entry]) -> Iterator[FieldError]:
    for at, entry in enumerate(entries):
        for column, value in entry.row.items():
            texts = [column, *value] if isinstance(value, list) else [column, value]
            if sum(map(len, texts)) > LONGEST_CELL or max(len(texts), len(entry.row)) > _MOST_CELLS:
                yield FieldError(str(say("frame.too-long", most=LONGEST_CELL)), column, at)
            elif any("\ud800" <= c <= "\udfff" or c == "\0" for text in texts for c in text):
                yield FieldError(str(say("frame.not-text")), column, at)
        if entry.table == BALLOTS and entry.row.get(VOTES) == []:
            yield FieldError(str(say("frame.no-votes")), VOTES, at)


def unprintable(entries: Sequence[Entry], event: Event | None) -> Iterator[FieldError]:
    """Refused where it is typed, or it would stop a whole printing later."""
    for at, entry in enumerate(entries):
        if entry.table not in NOT_IN_SHEETS:
            for column, text in entry.row.items():
                if message := typing_fault(event, column, text):
                    yield FieldError(sentence(message), column, at)


def validate_ballots(
    box: BallotBox, entries: Sequence[Entry], tolerated: Collection[str]
) -> Validation:
    """Against the poll alone. `box` needs only the ballots of the voters concerned."""
    poll, before, after = box.poll, Problems(), Problems()
    judge(poll, box.ballots, before)
    trial = Validation(entries)
    trial.verdicts = judge(poll, with_entries(box.ballots, entries, poll.nouns), after)
    for problem in _new(after, before):
        at = _entry_of(problem, entries)
        column = column_of(problem.place.column, poll.nouns) if at is not None else ""
        _file(trial, problem, at, column, tolerated)
    return trial


def validate_entries(
    before: Snapshot, after: Snapshot, entries: Sequence[Entry], tolerated: Collection[str]
) -> Validation:
    trial = Validation(entries, list(_missing_targets(before, entries)), after=after)
    # Mending one error lets the reading get as far as the next, which was there all along.
    mends = bool({*before.errors, *before.questions} - {*after.errors, *after.questions})
    for problem in _new(after.problems, before.problems):
        at = _entry_of(problem, entries)
        if at is not None or before.ok or not mends:
            column = "" if at is None else _column(after, entries[at], problem.place.column)
            _file(trial, problem, at, column, tolerated)
    if trial.ok and before.ok and after.ok and after.game and before.game:
        with before.lock:
            trial.effects = after.game.effects(before.game)
    return trial


def voter_of(entry: Entry, box: BallotBox) -> str:
    return voter_key(box, entry.row.get(box.poll.nouns.voter.capitalize(), ""))


def voter_key(box: BallotBox, typed: str) -> str:
    voter = box.poll.find(typed)
    return voter.code if voter else normalise(typed)


def is_for(entry: Entry, box: BallotBox) -> bool:
    return entry.table == BALLOTS and poll_of(entry, box.poll.nouns) == box.poll.name


def _missing_targets(before: Snapshot, entries: Sequence[Entry]) -> Iterator[FieldError]:
    """Someone else may have struck out the row since this person saw it."""
    keys: dict[str, Collection[str]] = {}
    for at, entry in enumerate(entries):
        if entry.kind == "undo" or entry.table == BALLOTS:
            continue
        if not before.game:
            yield FieldError(str(say("frame.no-settings")), entry=at)
        elif entry.kind != "add" and normalise_heading(entry.table) in before.specs:
            if entry.table not in keys:
                keys[entry.table] = before.table(entry.table).keyed()
            if entry.target not in keys[entry.table]:
                yield FieldError(str(say("frame.row-gone")), entry=at)


def _new(after: Iterable[Problem], before: Iterable[Problem]) -> list[Problem]:
    """A cell that was wrong already stays the same fault, though its suggestion may change."""

    def fault(problem: Problem) -> object:
        if problem.answers:
            return problem.question_id
        return (problem.severity, problem.place) if problem.place.column else problem

    known = set(map(fault, before))
    return [p for p in after if fault(p) not in known and p.severity != "note"]


def _entry_of(problem: Problem, entries: Sequence[Entry]) -> int | None:
    at = problem.place.row - entries[0].number
    return at if problem.place.file == JOURNAL and 0 <= at < len(entries) else None


def _column(after: Snapshot, entry: Entry, number: int) -> str:
    if entry.table == BALLOTS:
        return next((column_of(number, box.poll.nouns) for box in after.boxes.values()), "")
    spec = after.specs.get(normalise_heading(entry.table))
    return columns_of(spec, entry)[number - 1] if spec and number else ""


def _file(
    trial: Validation, problem: Problem, at: int | None, column: str, tolerated: Collection[str]
) -> None:
    is_breach = at is not None and any(r.action == "override" for r in problem.remedies)
    message = sentence(
        "".join(p.desk if isinstance(p, Remedy) else str(p) for p in parts_of(problem.message))
    )
    if at is None and str(problem.place):
        message = str(say("frame.elsewhere", place=problem.place, message=problem.message))
    stops = problem.severity == "error" and not problem.answers and problem.kind not in tolerated
    stops |= problem.kind == BOUND_TO_FAIL and at is not None
    # Someone else has changed what this person saw. Undoing an answer may ask again.
    stops |= problem.kind == CONFLICT and trial.entries[0].table != ANSWERS
    if problem.answers and not stops:
        message = str(say("frame.will-be-asked", message=sentence(problem.message)))
    fault = FieldError(message, column, at or 0, problem.kind, is_breach)
    (trial.errors if stops else trial.warnings).append(fault)
