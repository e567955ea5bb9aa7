"""A problem is a value with a place. `describe` words them all for the terminal.

A message that speaks of another place, a command or the Override column is built from parts, so
that the desk can name the slip and link to the remedy instead:

    Message("this repeats ", first.place, ". ", Remedy("Run: printkit draw", "Draw again.", "draw"))
"""

import difflib
import hashlib
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from printkit.language import listed
from printkit.matching import normalise, unaccented

Severity = Literal["error", "warning", "note"]

JOURNAL = "records/desk.sqlite"
"""In a place in this file, the sheet is a table and the row is an entry's number."""
SHOWN_OF_A_KIND = 8
_PARTICULARS = re.compile(r'"[^"]*"|\S*\d\S*| Did you mean .*')


def column_letters(column: int) -> str:
    letters = ""
    while column:
        column, rest = divmod(column - 1, 26)
        letters = chr(ord("A") + rest) + letters
    return letters


class Place(NamedTuple):
    """A file, and within it a sheet, row and column. Numbers count from 1; 0 is unknown."""

    file: str = ""
    sheet: str = ""
    row: int = 0
    column: int = 0

    @property
    def cell(self) -> str:
        if self.row and self.file == JOURNAL:
            return f"desk entry {self.row}"
        if self.row and self.column:
            return f"{column_letters(self.column)}{self.row}"
        if self.row:
            return f"{'row' if self.sheet or self.file.endswith('sv') else 'line'} {self.row}"
        return ""

    def __str__(self) -> str:
        if self.row and self.file == JOURNAL:
            return self.cell
        if self.sheet and self.row and self.column:
            return f"{self.file}, {self.sheet}!{self.cell}"
        return ", ".join(part for part in (self.file, self.sheet, self.cell) if part)


NOWHERE = Place()


class Reference(NamedTuple):
    """Another place, which the terminal calls `terminal` where it need not name it in full."""

    place: Place
    terminal: str


RemedyAction = Literal["draw", "kit", "ballots", "publish", "override", "settings", "tables", ""]


class Remedy(NamedTuple):
    """What to do, in the words of each front end. Empty words are left out."""

    terminal: str
    desk: str = ""
    action: RemedyAction = ""
    """The desk links to the screen on which this is done."""


MessagePart = str | Place | Reference | Remedy


class Message(str):
    """The terminal's text, which keeps its parts. `+` keeps them too, but an f-string does not."""

    parts: tuple[MessagePart, ...]

    def __new__(cls, *parts: MessagePart) -> "Message":
        texts = (p.terminal if isinstance(p, Reference | Remedy) else str(p) for p in parts)
        message = super().__new__(cls, "".join(texts))
        message.parts = tuple(inner for part in parts for inner in parts_of(part))
        return message

    def __add__(self, other: str) -> "Message":
        return Message(self, other)

    def __radd__(self, other: str) -> "Message":
        return Message(other, self)


def parts_of(message: MessagePart) -> tuple[MessagePart, ...]:
    return message.parts if isinstance(message, Message) else (message,)


class Answer(NamedTuple):
    """One way in which a doubtful thing may be meant."""

    name: str
    """Stored in the journal, so it never changes."""
    label: str
    """For a button, in the desk's words: `It was entered twice`."""
    edit: str
    """How to say the same in the files: `delete one of them.`"""


@dataclass(frozen=True)
class Problem:
    """`message` says what was found and what to do. Problems of one `kind` are summed up."""

    severity: Severity
    place: Place
    message: str
    kind: str = ""
    answers: tuple[Answer, ...] = ()
    """An error with answers is a question."""
    question_id: str = ""
    """The same for as long as the thing that is asked about stays the same."""

    @property
    def remedies(self) -> list[Remedy]:
        return [part for part in parts_of(self.message) if isinstance(part, Remedy)]

    def __str__(self) -> str:
        found = ": ".join(part for part in (str(self.place), self.severity, self.message) if part)
        return " ".join([found, *(f"{answer.label}: {answer.edit}" for answer in self.answers)])


class Problems:
    """The problems of one run, in the order found and each once."""

    def __init__(self, passing: Collection[str] = ()) -> None:
        self.passing = passing
        """Kinds of error that are listed but not counted, so that reading goes on past them."""
        self.spared: Collection[str] = ()
        """Kinds of question that are not asked, since the command cannot depend on them."""
        self._found: dict[Problem, None] = {}
        self._unreadable: set[Place] = set()
        self.error_count = 0
        """Without the questions, which never stop a reading. They stop its plan."""
        self.answers: Mapping[str, str] = {}
        """The name of the answer that was given, by a question's id or for a whole kind."""

    def __iter__(self) -> Iterator[Problem]:
        return iter(self._found)

    @property
    def questions(self) -> list[Problem]:
        """Those that are still open."""
        return [problem for problem in self._found if problem.answers]

    def empty_copy(self) -> "Problems":
        """For a stage whose problems are kept apart. It knows the same answers."""
        copy = Problems(self.passing)
        copy.answers, copy.spared = self.answers, self.spared
        return copy

    def add(self, problem: Problem) -> None:
        if problem.answers and problem.kind in self.spared:
            return
        if problem.severity == "error" and not problem.answers:
            self.error_count += problem.kind not in self.passing
        if problem.severity == "error":  # The same may have been only a warning so far.
            self._found.pop(Problem("warning", problem.place, problem.message, "left out"), None)
        if problem.place not in self._unreadable:
            self._found[problem] = None

    def extend(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            self.add(problem)

    def error(self, place: Place, message: str, kind: str = "") -> None:
        self.add(Problem("error", place, message, kind))

    def ask(
        self,
        place: Place,
        message: str,
        kind: str,
        *answers: Answer,
        about: Iterable[object],
        entries: Iterable[int] = (),
    ) -> str:
        """The name of the answer that was given. While there is none, the question is reported
        and the first answer stands in, so that live counts go on.

        `about` is the content that is in doubt. The answer holds until that changes, so it should
        hold no row number. With `entries`, it holds only for those of the journal.
        """
        subject = "\0".join(map(str, (kind, *about))).encode(errors="replace")
        question_id = "-".join([hashlib.sha256(subject).hexdigest()[:16], *map(str, entries)])
        given = self.answers.get(question_id) or self.answers.get(kind)
        if given and any(answer.name == given for answer in answers):
            return given
        self.add(Problem("error", place, message, kind, answers, question_id))
        return answers[0].name

    def dismiss(self, kinds: Collection[str]) -> None:
        """Drop the open questions of these kinds, for a command that cannot depend on them."""
        self._found = {p: None for p in self._found if not (p.answers and p.kind in kinds)}

    def unreadable(self, cell: Place, message: str) -> None:
        """An error that is the cause of whatever else would be said of this cell."""
        self.error(cell, message)
        self._unreadable.add(cell)

    def warning(self, place: Place, message: str, kind: str = "") -> None:
        self.add(Problem("warning", place, message, kind))

    def note(self, place: Place, message: str, kind: str = "") -> None:
        self.add(Problem("note", place, message, kind))

    def stop_on_errors(self) -> None:
        """End the command between stages, so that one cause is not blamed on the next stage."""
        if self.error_count:
            raise Refusal


class Refusal(Exception):
    """Work cannot go on. With no message, the reasons are already among the run's problems."""

    def __init__(self, place: Place = NOWHERE, message: str = "") -> None:
        super().__init__(place, message)
        self.problems = (Problem("error", place, message),) if message else ()


def for_any_rows(answers: Mapping[str, str]) -> dict[str, str]:
    """The same answers, for when their entries have become rows of a sheet."""
    return {question_id.partition("-")[0]: name for question_id, name in answers.items()}


def did_you_mean(word: str, options: Iterable[str], most: int = 1) -> str:
    """` Did you mean X?` to end a message with, or nothing when no option is close."""
    by_key = {normalise(option): option for option in options}
    typed = normalise(word)[:200]
    # Swapped characters are the likeliest slip, and difflib rates them low.
    swapped = [known for known in by_key if known != typed and sorted(known) == sorted(typed)]
    bare = unaccented(typed)
    within = [known for known in by_key if bare in unaccented(known).split()]
    close = (swapped or within)[:most] or difflib.get_close_matches(typed, by_key, n=most)
    return f" Did you mean {listed((by_key[match] for match in close), 'or')}?" if close else ""


def describe(problems: Iterable[Problem]) -> list[str]:
    """A line for each problem, except that a flood of one kind is summed up after the first few."""
    kinds: dict[tuple[Severity, str], list[Problem]] = {}
    for problem in problems:
        kind = problem.kind or _PARTICULARS.sub("", problem.message)
        kinds.setdefault((problem.severity, kind), []).append(problem)
    lines: list[str] = []
    # Errors come last, where the eye lands.
    for severity in ("note", "warning", "error"):
        for alike in (group for kind, group in kinds.items() if kind[0] == severity):
            shown = len(alike) if len(alike) <= SHOWN_OF_A_KIND + 2 else SHOWN_OF_A_KIND
            for problem in alike[:shown]:
                lines.append(str(replace(problem, answers=())))
                lines += (f"    {answer.label}: {answer.edit}" for answer in problem.answers)
            if rest := alike[shown:]:
                files = listed(dict.fromkeys(p.place.file for p in rest if p.place.file), most=3)
                where = f", in {files}" if files else ""
                lines.append(f"... and {len(rest):,} more {severity}s of this kind{where}.")
    return lines
