"""Rows and ballots that published figures rested on, and that have gone."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from printkit.event.folder import Event
from printkit.event.journal import BALLOTS as DESK_BALLOTS
from printkit.language import counted, listed
from printkit.lifecycle.published import Published
from printkit.lifecycle.sources import BALLOTS, Fact, fingerprint_of, table_facts
from printkit.matching import normalise
from printkit.problems import JOURNAL, Answer, Message, Place, Problems, Remedy
from printkit.sheets.table import Row, Table
from printkit.voting.ballot import Ballot
from printkit.voting.poll import Poll

LOSS = "loss"
_ACCEPT = Answer(
    "accept", "Go on without", "if it is not to be put back, run: printkit score --accept-loss"
)


class Loss(NamedTuple):
    place: Place
    message: str


def ask_about_losses(problems: Problems, losses: Iterable[Loss]) -> None:
    """The figures are worked out without them meanwhile, and published once that is accepted."""
    # A stray file that an answer let count is left out while it is asked about again.
    strays = {q.place.file for q in problems.questions if q.kind in ("stray ballots", "stray rows")}
    for loss in (loss for loss in losses if not (problems.answers and loss.place.file in strays)):
        asked = problems.empty_copy()
        asked.ask(*loss, LOSS, _ACCEPT, about=loss)
        problems.extend(asked)
        if not asked.questions:
            _warn_of(loss, problems)


def accept_losses(problems: Problems) -> None:
    """Answer for `--accept-loss`. Call it before the event is read."""
    problems.answers = {**problems.answers, LOSS: _ACCEPT.name}


def look_past_losses(problems: Problems) -> None:
    """Turn the questions into warnings, for a command that only shows figures to the Chair."""
    for question in problems.questions:
        if question.kind == LOSS:
            _warn_of(Loss(question.place, question.message), problems)
    problems.dismiss([LOSS])


def _warn_of(loss: Loss, problems: Problems) -> None:
    problems.warning(loss.place, loss.message + " These figures are without it.", "known loss")


def lost_rows(
    event: Event, published: Published, table: Table, polls: Collection[str] = ()
) -> Iterator[Loss]:
    """Find rows that were neither edited in place nor taken back at the desk.

    With `polls`, only rows count that are tagged by their Poll column with one of those.
    """
    name = table.spec.name
    least = published.minimums.get(name)
    if least is not None and (not table.place or len(table.rows) < least):
        gone = f"the {name} is empty or its file has gone, although play was published."
        yield Loss(table.place or Place(f"{name.lower()}.csv"), gone)
    if name not in published.sources:
        return
    whole = replace(table, rows=[*table, *event.overlay.struck_rows.get(name, ())])
    before, now = published.sources.before(name), table_facts(whole, ("Poll",))
    if polls:
        before = {key: fact for key, fact in before.items() if fact.tag in polls}
        now = {key: fact for key, fact in now.items() if fact.tag in polls}
    # A row with no code of its own gets a new key when it is edited, but keeps its place.
    places = {fact.place for key, fact in now.items() if key not in before}
    new = {row.place(): row for row in whole if row.place() in places}
    sheets: dict[Place, list[Fact]] = {}
    for fact in (fact for key, fact in before.items() if key not in now):
        is_edited = fact.place in new and _may_be_edited(fact, new[fact.place])
        if not (is_edited or _is_taken_back(fact, event)):
            sheets.setdefault(Place(*fact.place[:2]), []).append(fact)
    for place, facts in sheets.items():
        what, labels = f"{counted(len(facts), 'row')} of {name}", [fact.label for fact in facts]
        if not (event.folder / place.file).exists():
            yield Loss(place, f"this held {what}, and the file has gone.")
            continue
        rows = listed((fact.place.row for fact in facts), most=20)
        verb = "were rows" if len(facts) > 1 else "was row"
        which = Remedy(f"what {verb} {rows}", listed(labels, most=20))
        found = f"this has lost {what} since the results were published: "
        yield Loss(place, Message(found, which, "."))


def lost_sheets(event: Event, published: Published, table: Table) -> Iterator[Loss]:
    """For a table whose rows may be deleted one at a time, find sheets that have none left."""
    before = {fact.place[:2] for fact in published.sources.before(table.spec.name).values()}
    if gone := before - {row.header.place[:2] for row in table}:
        yield from (loss for loss in lost_rows(event, published, table) if loss.place[:2] in gone)


def lost_ballots(
    event: Event, published: Published, poll: Poll, ballots: Sequence[Ballot]
) -> Iterator[Loss]:
    """Find counted ballots that are not among `ballots`, and were not taken back at the desk."""
    before, here = published.counted(poll.name), set()
    then, unknown = set(map(normalise, before)), []
    for ballot in ballots:
        voter = poll.directory.find(ballot.voter)
        here.add(code := normalise(voter.code if voter else ballot.label))
        if not voter and code not in then:
            unknown.append(ballot)
    absent = {code: fact for code, fact in before.items() if normalise(code) not in here}
    if poll.takes_anyone:  # A new name is a new voter, unless it is typed over one that went.
        rows = {fact.place for fact in absent.values()}
        unknown = [b for b in unknown if not b.voter or b.place._replace(column=0) in rows]
    gone = _not_struck(event, poll, absent) if absent else {}
    if len(gone) <= len(unknown):  # A ballot whose voter is mistyped may be any of them.
        return
    files: dict[str, list[str]] = {}
    for code, fact in gone.items():
        files.setdefault(fact.place.file, []).append(code.removeprefix(f"{fact.place.file}, "))
    for file, codes in files.items():
        lost = f"{counted(len(codes), 'ballot')} that {poll} counted"
        state = "is no longer here" if len(codes) == 1 else "are no longer here"
        state = state if (event.folder / file).exists() else "went with this file, which has gone"
        yield Loss(Place(file), f"{lost} {state}: {listed(codes, most=20)}.")


def too_few_ballots(event: Event, published: Published, poll: Poll, entered: int) -> Iterator[Loss]:
    then, folder = published.minimums.get(f"{BALLOTS} {poll.name}", 0), event.label(event.ballots)
    if then > entered and not event.ballots.exists():
        yield Loss(Place(folder), "published rounds rest on this folder, which has gone.")
    elif then > entered:
        found = f"{poll} was published with {then} valid ballots, and has {entered}."
        yield Loss(Place(f"{folder}/{poll.folder}"), found)


def _not_struck(event: Event, poll: Poll, facts: dict[str, Fact]) -> dict[str, Fact]:
    rows, voters = {place._replace(column=0) for place in event.overlay.struck_ballots}, set()
    for entry in event.overlay.entries_of(DESK_BALLOTS):
        if entry.kind == "strike":  # It has two cells: its poll, and then its voter.
            (noun, name), (_, voter) = entry.row.items()
            if normalise(f"{noun} {name}") == normalise(str(poll)):
                voters.add(normalise(voter))
    return {
        code: fact
        for code, fact in facts.items()
        if not (normalise(code) in voters or fact.place in rows or _is_taken_back(fact, event))
    }


def _is_taken_back(fact: Fact, event: Event) -> bool:
    """A fact that has gone while its entry is still in the journal was undone at the desk."""
    return fact.place.file == JOURNAL and fact.place.row <= len(event.entries)


def _may_be_edited(old: Fact, row: Row) -> bool:
    """A line with another action, and other cells too, is the next one typed in its row."""
    action, columns = old.tag.rpartition("|")[2], row.header.spec.columns
    if not (action and row["Action"]) or action == normalise(row["Action"]):
        return True
    cells = (action if c.name == "Action" else normalise(row[c.name]) for c in columns)
    return fingerprint_of(*cells) == old.fingerprint
