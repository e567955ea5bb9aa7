"""What an edit has done to the boards and votes that were published, and which rows did it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from printkit.event.folder import Event
from printkit.games.orange_or_lemon.load.setup import is_typed
from printkit.games.orange_or_lemon.results import figures
from printkit.games.orange_or_lemon.results.publish import PublishedVote, named
from printkit.games.orange_or_lemon.results.summary import outcome
from printkit.games.orange_or_lemon.rules.board import Board, row_of
from printkit.games.orange_or_lemon.rules.motions import MISSING_SLIP, UNCOUNTED_SLIPS
from printkit.games.orange_or_lemon.rules.play import BoardPlay
from printkit.games.orange_or_lemon.tables import BOARD, DEAL, LOG, MOTIONS, PLAYERS, VOTES
from printkit.games.orange_or_lemon.wording import say
from printkit.lifecycle.corrections import Corrections, cause_lines
from printkit.lifecycle.losses import Loss, lost_rows, lost_sheets
from printkit.lifecycle.revisions import Change
from printkit.lifecycle.sources import Cause, Facts, Label, fingerprint_of, likeliest, table_facts
from printkit.matching import normalise, normalise_heading
from printkit.problems import Answer, Message, Place, Problem, Remedy
from printkit.sheets.table import Row, Table, TableSpec, whole_number

_SETTLED = "settled-questions"
_MOST_CAUSES = 12
_IN_PLAY = {"Faction": "defect", "Votes": "holds"}
"""The columns of Players that an action changes from its line on."""
_CORRECTION = "correction"
_CAUSE = "cause of an error"
_CALLED = {
    "Players": "{row[Player]}'s place in the game",
    "Motions": "Motion {row[Motion]}",
    "Votes": "{row[Player]}'s slip on {row[Motion]}",
    "Board": "The starting lane of {row[Card]}",
}


class _Edit(NamedTuple):
    place: Place
    message: str
    about: Sequence[object]


class BoardCorrections(Corrections):
    """A line at the foot of the Log is further play, and only other edits are corrections."""

    def __init__(self, event: Event) -> None:
        super().__init__(event, lambda: dict(_facts(event)))
        self._before = self.published.figures or {"boards": {}, "votes": {}}
        self._settled: set[str] = set()

    @cached_property
    def losses(self) -> list[Loss]:
        return [*self._lost(PLAYERS, MOTIONS), *self._lost(VOTES, LOG, BOARD, by_row=True)]

    def losses_behind_slips(self) -> list[Loss]:
        """Return the losses that could change who gets a voting slip, or for how many votes."""
        gone = {c.tag for c in self.edits if (c.group, c.how) == (LOG.name, "gone")}
        lines = self._lost(LOG, by_row=True) if gone & {"absent", "holds"} else ()
        return [*self._lost(PLAYERS, MOTIONS, LOG), *lines]

    def _lost(self, *specs: TableSpec, by_row: bool = False) -> Iterator[Loss]:
        lost = lost_rows if by_row else lost_sheets
        for spec in specs:
            yield from lost(self._event, self.published, self._event.tables.table(spec))

    def without_settled(self, problems: Sequence[Problem]) -> list[Problem]:
        """A published vote that loses a slip or its line is asked about once, as a loss.

        Publishing keeps that answer, since by then nothing is lost any more.
        """
        records, table = self._event.records, self._event.tables.table
        settled = set(records.get(_SETTLED) or ())
        if self.losses:
            voted = set(map(normalise, self._before["votes"]))
            is_unknown = LOG.name not in self.published.sources
            rows = (*table(LOG), *table(VOTES))
            of_votes = {r.place() for r in rows if is_unknown or normalise(r["Motion"]) in voted}
            settled |= {
                problem.question_id
                for problem in problems
                if problem.kind in (MISSING_SLIP, UNCOUNTED_SLIPS)
                and problem.place._replace(column=0) in of_votes
            }
        self._settled = settled & {problem.question_id for problem in problems}
        return [problem for problem in problems if problem.question_id not in settled]

    def ask_about_the_start(self, start: Board, play: BoardPlay) -> None:
        """An edit to Players or Board replays the game, and may have been meant from now on."""
        edits = list(self._edits_to_the_start([c for c in self.edits if c.how != "gone"]))
        if not edits or not self._changes(start, play):
            return
        new = {cause.place for cause in self.edits if cause.how != "moved"}
        notes = (d for d in play.deeds if d.action == "note" and d.source._replace(column=0) in new)
        if any(normalise(deed.text).startswith(_CORRECTION) for deed in notes):
            return
        edit = f"add a Log line with Action note and Text {_CORRECTION}."
        answer = Answer("correction", "It was wrong from the start", edit)
        for place, message, what in edits:
            self._event.problems.ask(place, message, "start edited", answer, about=what)

    def suspects(self, errors: Sequence[Problem]) -> Iterator[Problem]:
        """Lines that were good when they were published can only have been upset by an edit."""
        faulty = {error.place._replace(column=0) for error in errors}
        if faulty - {cause.place for cause in self.edits if cause.how in ("new", "changed")}:
            causes = self._causes(set(map(normalise, self._before["votes"])), self._fresh_play())
            for cause in causes:
                if cause.how != "moved" and (cause.how == "gone" or cause.place not in faulty):
                    edit = Remedy(str(cause), cause.sentence(for_chair=True))
                    message: str = Message(str(say("changes.suspect")), edit)
                    yield Problem("note", Place(), message, _CAUSE)
            for place, message, _ in self._edits_to_the_start(causes):
                yield Problem("note", place, message, _CAUSE)

    def publish(self, start: Board, play: BoardPlay, votes: Sequence[PublishedVote]) -> list[str]:
        """Publish the event as it stands, and return what to tell the umpire of the changes."""
        before, fresh = self._before, self._fresh_play()
        days = sorted(map(int, before["boards"]))
        changes = self._changes(start, play)
        corrected = [vote.division for vote in votes if vote.corrected]
        said = [str(say("changes.corrected", outcome=outcome(division))) for division in corrected]
        if days and (changes or corrected):
            motions = [*(c.kind for c in changes), *(d.motion.code for d in corrected)]
            causes = self._causes(set(map(normalise, motions)), fresh) + self._dealt_again(changes)
            # Fresh lines can reach back: an absence, or a move above a vote that is in log/.
            causes = likeliest(causes) or [cause for cause in self.edits if cause.place in fresh]
            said += [str(say("changes.title")), *map(figures.worded, changes)]
            said += cause_lines(causes, _MOST_CAUSES, "  ", end="")
        boards = figures.boards(start, play, [*(day for day in days if day < play.day), play.day])
        self.save({"boards": boards, "votes": figures.votes(named(play.divisions))})
        if self._settled or self._event.records.get(_SETTLED):
            self._event.records.put(_SETTLED, sorted(self._settled))
        return said

    def _changes(self, start: Board, play: BoardPlay) -> list[Change]:
        before = self._before
        boards = figures.boards(start, play, map(int, before["boards"]), self._fresh_play())
        return [
            *figures.vote_changes(before["votes"], figures.votes(named(play.divisions))),
            *figures.board_changes(before["boards"], boards),
        ]

    def _fresh_play(self) -> set[Place]:
        """New lines at the foot of a Log, and not dated before the last board, correct nothing."""
        last_day = max(map(int, self._before["boards"]), default=0)
        new = {c.place for c in self.edits if c.group == LOG.name and c.how == "new"}
        fresh: set[Place] = set()
        closed: set[tuple[str, str]] = set()
        for row in reversed(self._event.tables.table(LOG).rows):
            place, day = row.place(), whole_number(row["Day"]) or last_day
            if place not in new or day < last_day:
                closed.add(place[:2])
            elif place[:2] not in closed:
                fresh.add(place)
        return fresh

    def _causes(self, motions: set[str], fresh: set[Place]) -> list[Cause]:
        causes = {
            (cause.place, cause.how): cause
            for cause in self.edits
            if (cause.how == "gone" or cause.place not in fresh)
            and (cause.group not in (MOTIONS.name, VOTES.name) or cause.tag in motions)
        }
        return list(causes.values())

    def _dealt_again(self, changes: Sequence[Change]) -> list[Cause]:
        """Go by the faces alone, so that nothing said depends on a card that is face down."""
        faces = (c.whose.partition(" ") for c in changes if c.before and c.after)
        rows = {row_of(card) for kind, _, card in faces if kind == "face"}
        dealt = (row for row in self._event.tables.table(DEAL) if whole_number(row["Row"]) in rows)
        label = Label(for_chair="The deal")
        return [Cause(DEAL.name, row["Row"], "changed", row.place(), "", label) for row in dealt]

    def _edits_to_the_start(self, causes: Sequence[Cause]) -> Iterator[_Edit]:
        """Give each edit with the action that it may have stood for."""
        table, before = self._event.tables.table, self.published.sources.before(PLAYERS.name)
        rows = {row.place(): row for row in table(PLAYERS)}
        logged = {(normalise_heading(r["Action"]), normalise(r["Player"])) for r in table(LOG)}
        for cause in causes:
            if cause.group == PLAYERS.name and cause.how == "changed" and cause.key in before:
                row, was = rows[cause.place], before[cause.key].tag.split("|")
                for (column, action), old in zip(_IN_PLAY.items(), was, strict=False):
                    is_logged = (action, normalise(row["Player"])) in logged
                    if old != normalise(row[column]) and not is_logged:
                        about = [cause.key, column, old, normalise(row[column])]
                        yield _Edit(row.place(column), str(say(f"changes.{action}")), about)
        board = [cause for cause in causes if cause.group == BOARD.name and cause.how != "moved"]
        if board and self.published.sources.before(LOG.name):
            lanes = sorted((normalise(row["Card"]), normalise(row["Lane"])) for row in table(BOARD))
            yield _Edit(board[0].place, str(say("changes.place")), lanes)


def _label(row: Row) -> Label:
    if row.header.spec.name != LOG.name:
        return Label(for_chair=_CALLED[row.header.spec.name].format(row=row))
    who, action = row["Player"] or row["Faction"] or "The umpire", row["Action"]
    what = " ".join(filter(None, (action, row["Card"], row["Motion"])))
    return Label(for_chair=f"{who}'s “{what}” on day {row['Day']}")


def _facts(event: Event) -> Iterator[tuple[str, Facts]]:
    """Take only the columns that can change a result, so that a new briefing is never blamed."""

    def facts(spec: TableSpec, rows: Sequence[Row], unused: Sequence[str], *tags: str) -> Facts:
        columns = tuple(column for column in spec.columns if column.name not in unused)
        found = table_facts(Table(spec, rows), tags, _label)
        # As typed, since a name or a motion prints differently with a new capital.
        typed = (fingerprint_of(*(row[column.name] for column in columns)) for row in rows)
        return {name: fact._replace(fingerprint=next(typed)) for name, fact in found.items()}

    rows = {spec: event.tables.table(spec).rows for spec in (PLAYERS, MOTIONS, VOTES, LOG, BOARD)}
    yield PLAYERS.name, facts(PLAYERS, rows[PLAYERS], ("Role", "Troops", "Briefing"), *_IN_PLAY)
    yield MOTIONS.name, facts(MOTIONS, rows[MOTIONS], ("Day", "Proposer"), "Motion")
    yield VOTES.name, facts(VOTES, list(filter(is_typed, rows[VOTES])), (), "Motion")
    yield LOG.name, facts(LOG, rows[LOG], ("Slip",), "Action")
    yield BOARD.name, facts(BOARD, rows[BOARD], ())
