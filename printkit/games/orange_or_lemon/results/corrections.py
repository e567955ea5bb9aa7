"""What an edit has done to the boards and votes that were published, and which rows did it."""

from collections.abc import Iterator, Sequence

from printkit.event.changes import Cause, Facts, Sources, fingerprint_of, table_facts, telling
from printkit.event.folder import Event
from printkit.games.orange_or_lemon.load.setup import is_typed
from printkit.games.orange_or_lemon.results import figures
from printkit.games.orange_or_lemon.results.figures import Change
from printkit.games.orange_or_lemon.results.publish import PublishedVote
from printkit.games.orange_or_lemon.results.summary import outcome
from printkit.games.orange_or_lemon.rules.board import Board, row_of
from printkit.games.orange_or_lemon.rules.play import Play
from printkit.games.orange_or_lemon.tables import BOARD, DEAL, LOG, MOTIONS, PLAYERS, VOTES
from printkit.games.orange_or_lemon.wording import say
from printkit.language import Phrase
from printkit.matching import heading_key, key
from printkit.problems import Place, Problem
from printkit.sheets.table import Row, Table, TableSpec, whole_number

_RECORD = "published"
_MOST_CAUSES = 12
_IN_PLAY = {"Faction": "defect", "Votes": "holds"}
"""The columns of Players that an action changes from its line on."""


class Corrections:
    """The event as it stands, against the last `score`. Without that record, nothing differs."""

    def __init__(self, event: Event) -> None:
        self._event, self._sources = event, Sources(event.records)
        self._published = event.records.get(_RECORD) or {"boards": {}, "votes": {}}
        self._facts = dict(_facts(event))
        self._edits = [
            cause for name, now in self._facts.items() for cause in self._sources.causes(name, now)
        ]

    def lost(self) -> list[tuple[Place, str]]:
        lost = (self._sources.lost(name, now, self._event) for name, now in self._facts.items())
        return [found for of_table in lost for found in of_table]

    def log_has_gone(self) -> bool:
        """All that can be told from records that kept no sources."""
        played = any(
            name.startswith(("vote-", "order-paper-day-2")) for name in self._event.records.formats
        )
        return played and LOG.name not in self._sources and not self._event.tables.table(LOG).rows

    def suspects(self, errors: Sequence[Problem]) -> Iterator[Problem]:
        """Lines that were good when they were published can only have been upset by an edit."""
        faulty = {error.place._replace(column=0) for error in errors}
        if faulty - {cause.place for cause in self._edits if cause.how in ("new", "changed")}:
            causes = self._causes(set(map(key, self._published["votes"])), self._fresh_play())
            for cause in causes:
                if cause.how != "moved" and (cause.how == "gone" or cause.place not in faulty):
                    yield Problem("note", Place(), str(say("changes.suspect", cause=cause)))
            yield from self._hints(causes)

    def publish(self, start: Board, play: Play, votes: Sequence[PublishedVote]) -> list[Phrase]:
        """What to tell the umpire. From here on, the event as it stands is what was published."""
        before, fresh = self._published, self._fresh_play()
        days = sorted(map(int, before["boards"]))
        counts = figures.votes({vote.name: vote.division for vote in votes})
        changes = [
            *figures.vote_changes(before["votes"], counts),
            *figures.board_changes(before["boards"], figures.boards(start, play, days, fresh)),
        ]
        corrected = [vote.division for vote in votes if vote.corrected]
        said = [say("changes.corrected", outcome=outcome(division)) for division in corrected]
        if days and (changes or corrected):
            motions = [*(c.subject for c in changes), *(d.motion.code for d in corrected)]
            causes = self._causes(set(map(key, motions)), fresh) + self._dealt_again(changes)
            # Fresh lines can reach back: an absence, or a move above a vote that is in log/.
            causes = telling(causes) or [cause for cause in self._edits if cause.place in fresh]
            self._event.problems.extend(self._hints(causes))
            said += [say("changes.title"), *(change.phrase for change in changes)]
            said += [say("changes.cause", cause=cause) for cause in causes[:_MOST_CAUSES]]
            if more := len(causes[_MOST_CAUSES:]):
                said.append(say("changes.more", count=more))
        boards = figures.boards(start, play, [*(day for day in days if day < play.day), play.day])
        self._event.records.put(_RECORD, {"boards": boards, "votes": counts})
        self._sources.save(self._facts)
        return said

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

    def _hints(self, causes: Sequence[Cause]) -> Iterator[Problem]:
        """Towards the action that an edit to the start of the game may have stood for."""
        tables, before = self._event.tables, self._sources.before(PLAYERS.name)
        rows = {row.place(): row for row in tables.table(PLAYERS)}
        logged = {(heading_key(row["Action"]), key(row["Player"])) for row in tables.table(LOG)}
        for cause in causes:
            if cause.group == PLAYERS.name and cause.how == "changed" and cause.key in before:
                row, was = rows[cause.place], before[cause.key].tag.split("|")
                for (column, action), old in zip(_IN_PLAY.items(), was, strict=False):
                    if old != key(row[column]) and (action, key(row["Player"])) not in logged:
                        yield Problem("warning", row.place(column), str(say(f"changes.{action}")))
        board = [cause for cause in causes if cause.group == BOARD.name and cause.how != "moved"]
        if board and self._sources.before(LOG.name):
            yield Problem("warning", board[0].place, str(say("changes.place")))


def _facts(event: Event) -> Iterator[tuple[str, Facts]]:
    """Only the columns that can change a result, so that a new briefing is never blamed."""

    def facts(spec: TableSpec, rows: Sequence[Row], unused: Sequence[str], *tags: str) -> Facts:
        columns = tuple(column for column in spec.columns if column.name not in unused)
        found = table_facts(Table(spec._replace(columns=columns), rows), tags)
        # As typed, since a name or a motion prints differently with a new capital.
        typed = (fingerprint_of(*(row[column.name] for column in columns)) for row in rows)
        return {name: fact._replace(fingerprint=next(typed)) for name, fact in found.items()}

    rows = {spec: event.tables.table(spec).rows for spec in (PLAYERS, MOTIONS, VOTES, LOG, BOARD)}
    yield PLAYERS.name, facts(PLAYERS, rows[PLAYERS], ("Role", "Troops", "Briefing"), *_IN_PLAY)
    yield MOTIONS.name, facts(MOTIONS, rows[MOTIONS], ("Day", "Proposer"), "Motion")
    yield VOTES.name, facts(VOTES, list(filter(is_typed, rows[VOTES])), (), "Motion")
    yield LOG.name, facts(LOG, rows[LOG], ())
    yield BOARD.name, facts(BOARD, rows[BOARD], ())
