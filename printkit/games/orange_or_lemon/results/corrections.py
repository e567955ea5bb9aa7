"""What an edit has done to the boards and votes that were published, and which rows did it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from printkit.event.changes import Cause, Facts, Loss, Sources, fingerprint_of, table_facts, telling
from printkit.event.folder import Event
from printkit.games.orange_or_lemon.load.setup import is_typed
from printkit.games.orange_or_lemon.results import figures
from printkit.games.orange_or_lemon.results.figures import Change
from printkit.games.orange_or_lemon.results.publish import PublishedVote, named
from printkit.games.orange_or_lemon.results.summary import outcome
from printkit.games.orange_or_lemon.rules.board import Board, row_of
from printkit.games.orange_or_lemon.rules.motions import MISSING_SLIP, UNCOUNTED_SLIPS
from printkit.games.orange_or_lemon.rules.play import BoardPlay
from printkit.games.orange_or_lemon.tables import BOARD, DEAL, LOG, MOTIONS, PLAYERS, VOTES
from printkit.games.orange_or_lemon.wording import say
from printkit.language import Phrase
from printkit.matching import normalise, normalise_heading
from printkit.problems import Answer, Place, Problem
from printkit.sheets.table import Row, Table, TableSpec, whole_number

_RECORD, _SETTLED = "published", "settled-questions"
_MOST_CAUSES = 12
_IN_PLAY = {"Faction": "defect", "Votes": "holds"}
"""The columns of Players that an action changes from its line on."""
_CORRECTION = "correction"
_CAUSE = "cause of an error"


class _Edit(NamedTuple):
    place: Place
    message: str
    about: Sequence[object]


class Corrections:
    """The event as it stands, against the last `score`. Without that record, nothing differs."""

    def __init__(self, event: Event) -> None:
        self._event, self._sources = event, Sources(event.records)
        self._published = event.records.get(_RECORD) or {"boards": {}, "votes": {}}
        self._facts = dict(_facts(event))
        self._settled: set[str] = set()
        self._edits = [
            cause for name, now in self._facts.items() for cause in self._sources.causes(name, now)
        ]

    @cached_property
    def losses(self) -> list[Loss]:
        event, table = self._event, self._event.tables.table
        found = [*self._lost_sheets(PLAYERS, MOTIONS)]
        for spec in (VOTES, LOG, BOARD):
            found += self._sources.lost_rows(table(spec), event)
        # This is all that can be told from records that kept no sources.
        played = any(n.startswith(("vote-", "order-paper-day-2")) for n in event.records.formats)
        if played and LOG.name not in self._sources and not table(LOG).rows:
            gone = "the Log is empty or its file has gone, although play was published."
            found.append(Loss(table(LOG).place or Place("log.csv"), gone))
        return found

    def losses_behind_slips(self) -> list[Loss]:
        """Those that could change who gets a voting slip, or for how many votes."""
        gone = {c.tag for c in self._edits if (c.group, c.how) == (LOG.name, "gone")}
        log = self._event.tables.table(LOG)
        lines = self._sources.lost_rows(log, self._event) if gone & {"absent", "holds"} else ()
        return [*self._lost_sheets(PLAYERS, MOTIONS, LOG), *lines]

    def _lost_sheets(self, *specs: TableSpec) -> Iterator[Loss]:
        for spec in specs:
            yield from self._sources.lost_sheets(self._event.tables.table(spec), self._event)

    def without_settled(self, problems: Sequence[Problem]) -> list[Problem]:
        """A published vote that loses a slip or its line is asked about once, as a loss.

        Publishing keeps that answer, since by then nothing is lost any more.
        """
        records, table = self._event.records, self._event.tables.table
        settled = set(records.get(_SETTLED) or ())
        if self.losses:
            voted = set(map(normalise, self._published["votes"]))
            is_old = LOG.name not in self._sources
            rows = (*table(LOG), *table(VOTES))
            of_votes = {r.place() for r in rows if normalise(r["Motion"]) in voted or is_old}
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
        edits = list(self._edits_to_the_start([c for c in self._edits if c.how != "gone"]))
        if not edits or not self._changes(start, play):
            return
        new = {cause.place for cause in self._edits if cause.how != "moved"}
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
        if faulty - {cause.place for cause in self._edits if cause.how in ("new", "changed")}:
            causes = self._causes(set(map(normalise, self._published["votes"])), self._fresh_play())
            for cause in causes:
                if cause.how != "moved" and (cause.how == "gone" or cause.place not in faulty):
                    message = str(say("changes.suspect", cause=cause))
                    yield Problem("note", Place(), message, _CAUSE)
            for place, message, _ in self._edits_to_the_start(causes):
                yield Problem("note", place, message, _CAUSE)

    def publish(
        self, start: Board, play: BoardPlay, votes: Sequence[PublishedVote]
    ) -> list[Phrase]:
        """What to tell the umpire. From here on, the event as it stands is what was published."""
        before, fresh = self._published, self._fresh_play()
        days = sorted(map(int, before["boards"]))
        changes = self._changes(start, play)
        corrected = [vote.division for vote in votes if vote.corrected]
        said = [say("changes.corrected", outcome=outcome(division)) for division in corrected]
        if days and (changes or corrected):
            motions = [*(c.subject for c in changes), *(d.motion.code for d in corrected)]
            causes = self._causes(set(map(normalise, motions)), fresh) + self._dealt_again(changes)
            # Fresh lines can reach back: an absence, or a move above a vote that is in log/.
            causes = telling(causes) or [cause for cause in self._edits if cause.place in fresh]
            said += [say("changes.title"), *(change.phrase for change in changes)]
            said += [say("changes.cause", cause=cause) for cause in causes[:_MOST_CAUSES]]
            if more := len(causes[_MOST_CAUSES:]):
                said.append(say("changes.more", count=more))
        boards = figures.boards(start, play, [*(day for day in days if day < play.day), play.day])
        counts = figures.votes(named(play.divisions))
        self._event.records.put(_RECORD, {"boards": boards, "votes": counts})
        self._sources.save(self._facts)
        if self._settled or self._event.records.get(_SETTLED):
            self._event.records.put(_SETTLED, sorted(self._settled))
        return said

    def _changes(self, start: Board, play: BoardPlay) -> list[Change]:
        before = self._published
        boards = figures.boards(start, play, map(int, before["boards"]), self._fresh_play())
        return [
            *figures.vote_changes(before["votes"], figures.votes(named(play.divisions))),
            *figures.board_changes(before["boards"], boards),
        ]

    def _fresh_play(self) -> set[Place]:
        """New lines at the foot of a Log, and not dated before the last board, correct nothing."""
        last_day = max(map(int, self._published["boards"]), default=0)
        new = {c.place for c in self._edits if c.group == LOG.name and c.how == "new"}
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
            for cause in self._edits
            if (cause.how == "gone" or cause.place not in fresh)
            and (cause.group not in (MOTIONS.name, VOTES.name) or cause.tag in motions)
        }
        return list(causes.values())

    def _dealt_again(self, changes: Sequence[Change]) -> list[Cause]:
        """By the faces alone, so that nothing said depends on a card that is face down."""
        rows = {row_of(c.whose) for c in changes if c.kind == "face" and c.was and c.now}
        dealt = (row for row in self._event.tables.table(DEAL) if whole_number(row["Row"]) in rows)
        return [Cause(DEAL.name, row["Row"], "changed", row.place()) for row in dealt]

    def _edits_to_the_start(self, causes: Sequence[Cause]) -> Iterator[_Edit]:
        """Each with the action that it may have stood for."""
        tables, before = self._event.tables, self._sources.before(PLAYERS.name)
        rows = {row.place(): row for row in tables.table(PLAYERS)}
        logged = {
            (normalise_heading(row["Action"]), normalise(row["Player"]))
            for row in tables.table(LOG)
        }
        for cause in causes:
            if cause.group == PLAYERS.name and cause.how == "changed" and cause.key in before:
                row, was = rows[cause.place], before[cause.key].tag.split("|")
                for (column, action), old in zip(_IN_PLAY.items(), was, strict=False):
                    if (
                        old != normalise(row[column])
                        and (action, normalise(row["Player"])) not in logged
                    ):
                        about = [cause.key, column, old, normalise(row[column])]
                        yield _Edit(row.place(column), str(say(f"changes.{action}")), about)
        board = [cause for cause in causes if cause.group == BOARD.name and cause.how != "moved"]
        if board and self._sources.before(LOG.name):
            lanes = sorted(
                (normalise(row["Card"]), normalise(row["Lane"])) for row in tables.table(BOARD)
            )
            yield _Edit(board[0].place, str(say("changes.place")), lanes)


def _facts(event: Event) -> Iterator[tuple[str, Facts]]:
    """Only the columns that can change a result, so that a new briefing is never blamed."""

    def facts(spec: TableSpec, rows: Sequence[Row], unused: Sequence[str], *tags: str) -> Facts:
        columns = tuple(column for column in spec.columns if column.name not in unused)
        found = table_facts(Table(spec, rows), tags)
        # As typed, since a name or a motion prints differently with a new capital.
        typed = (fingerprint_of(*(row[column.name] for column in columns)) for row in rows)
        return {name: fact._replace(fingerprint=next(typed)) for name, fact in found.items()}

    rows = {spec: event.tables.table(spec).rows for spec in (PLAYERS, MOTIONS, VOTES, LOG, BOARD)}
    yield PLAYERS.name, facts(PLAYERS, rows[PLAYERS], ("Role", "Troops", "Briefing"), *_IN_PLAY)
    yield MOTIONS.name, facts(MOTIONS, rows[MOTIONS], ("Day", "Proposer"), "Motion")
    yield VOTES.name, facts(VOTES, list(filter(is_typed, rows[VOTES])), (), "Motion")
    yield LOG.name, facts(LOG, rows[LOG], ("Slip",), "Action")
    yield BOARD.name, facts(BOARD, rows[BOARD], ())
