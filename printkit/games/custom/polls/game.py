"""Polls and scores, as the commands and the desk see them.

Each part is imported when it is asked for, so that plain cards do not wait for it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, ClassVar

from printkit.event.overlay import Overlay
from printkit.explanation import Results, Section
from printkit.games.base import Game, Outcome, Publishing
from printkit.games.custom.polls.tables import POLLS, SCORES, VOTERS
from printkit.games.figures import Figure
from printkit.games.slips import Slips
from printkit.language import listed, quoted
from printkit.matching import normalise, normalise_heading, slug
from printkit.options import option, switch
from printkit.problem_kinds import Stage
from printkit.problems import NOWHERE, Refusal, did_you_mean
from printkit.sheets.table import TableSpec
from printkit.voting.box import BallotBox
from printkit.voting.people import People
from printkit.voting.poll import Poll
from printkit.voting.voters import Voter

if TYPE_CHECKING:
    from printkit.games.custom.polls.scoring import PollsPlay
    from printkit.games.custom.polls.terms import PollsSetup


@dataclass(frozen=True)
class PollRules:
    phones: bool = option(False, "Print voting cards, with which Voters vote by phone.", switch)


class WithPolls(Game):
    sections: ClassVar[Mapping[str, type[Any]]] = {"rules": PollRules}

    @cached_property
    def setup(self) -> "PollsSetup":
        from printkit.games.custom.polls.terms import read_setup

        return read_setup(self.event)

    def ballots(self, round_number: int | None, reissue: bool) -> Outcome:
        from printkit.games.custom.polls.issuing import issue

        return issue(self.event, self.setup, round_number, reissue, self.theme.accent)

    def score(self, how: Publishing) -> Outcome:
        from printkit.games.custom.polls.publish import publish

        return publish(self.event, self._play(how))

    def results(self) -> Mapping[str, Any]:
        from printkit.games.custom.polls.publish import as_json

        _ = self.people  # Whose ballot is whose may be a question.
        return as_json(slug(self.event.basics.game), self._play(Publishing()))

    def explain(self, what: str) -> Sequence[Section]:
        from printkit.games.custom.polls.explain import explain, subjects

        # A slip in one poll's ballots does not hold up another poll, or the scores.
        names = [terms.name for terms, _ in self.setup.polls]
        named = [
            n
            for n in names
            if normalise(what) == normalise(n) or normalise(what).startswith(f"{normalise(n)} ")
        ]
        play = self._play(Publishing(), only=max(named, key=len, default=""))
        if sections := explain(play, what) or explain(play := self._play(Publishing()), what):
            return sections
        known = subjects(play)
        remedy = did_you_mean(what, known) or f" Try {listed(known, 'or', most=6)}."
        raise Refusal(NOWHERE, f"{quoted(what)} is no poll, option, voter or holder.{remedy}")

    def poll_to_scan(self) -> Poll:
        return self.polls_to_scan()[0]

    def polls_to_scan(self) -> Sequence[Poll]:
        from printkit.games.custom.polls.issued import poll_of, read_issued, roll_of

        voters, printed = self.setup.voters, read_issued(self.event.records)
        self.event.problems.stop_on_errors()
        issued = [
            printed[normalise(t.name)] for t, _ in self.setup.polls if normalise(t.name) in printed
        ]
        if not issued:
            raise Refusal(NOWHERE, "no ballots have been printed yet. First run: printkit ballots")
        return [poll_of(one.terms, roll_of(voters, one), one) for one in issued]

    def upcoming(self) -> Mapping[Stage, Callable[[], Outcome]]:
        if not self.is_scored:
            return {}
        tallies = self._play(Publishing()).tallies
        stages: dict[Stage, Callable[[], Outcome]] = {"score": partial(self.score, Publishing())}
        if self.setup.voters and any(t.terms.options and not t.verdicts for t in tallies):
            stages["ballots"] = partial(self.ballots, None, False)
        return stages

    def read(self) -> "PollsPlay":
        return self._read

    def boxes(self) -> Sequence[BallotBox]:
        """The poll that the Log opened last comes first, so that it is the one on the floor."""
        return [
            BallotBox(
                tally.poll,
                not (tally.is_final or tally.word.closed),
                [b for verdict in tally.verdicts for b in (*verdict.replaced, *verdict.ballots)],
                tally.is_issued or tally.word.opened > 0,
            )
            for tally in sorted(self._read.tallies, key=lambda tally: -tally.word.opened)
            if tally.terms.options
        ]

    def slips(self, is_valid: bool) -> Slips:
        from printkit.games.custom.polls.views.slips import slips

        return slips(self.setup if is_valid else None)

    def figures(self) -> Iterable[Figure]:
        from printkit.games.custom.polls.views.figures import figures

        return figures(self.setup, self.read(), self.boxes()) if self.is_scored else ()

    def result_tables(self, tab: str) -> Results:
        from printkit.games.custom.polls.views.results import result_tables

        return result_tables(self.read(), tab)

    @cached_property
    def people(self) -> People:
        """Until a card or a ballot is printed, Voters may be any list of a deck's own."""
        if not (self.has_phones or any(n.startswith("poll-") for n in self.event.records.formats)):
            return People(self.event)
        rows = self.preparation().table(VOTERS)
        return People(
            self.event, VOTERS, [Voter(r["Voter"], r["Name"]) for r in rows if r["Voter"]]
        )

    def phone_voters(self) -> Sequence[Voter]:
        if self.has_phones and not self.setup.voters:
            message = "phones need a Polls table, and a Voters table to print cards for. Add them."
            self.event.problems.warning(
                self.event.settings.place("rules", "phones"), message, "unused setting"
            )
        return self.setup.voters if self.has_phones else ()

    @cached_property
    def _read(self) -> "PollsPlay":
        from printkit.games.custom.polls.scoring import PollsPlay
        from printkit.games.custom.polls.standings import Scores

        super().read()
        return (
            self._play(Publishing(at_desk=True)) if self.is_scored else PollsPlay((), Scores(), ())
        )

    @cached_property
    def is_scored(self) -> bool:
        """A deck may have a list of its own by one of these names, for a card's Each."""
        # Apart, since entries find their rows by a declaration, which is left out here.
        event, quiet = self.event, self.event.problems.empty_copy()
        tables = event.catalogue(quiet, Overlay(event.entries, quiet))
        names = set(map(normalise_heading, tables.names()))
        for spec in (spec for spec in (POLLS, SCORES) if normalise_heading(spec.name) in names):
            rows = tables.table(TableSpec(spec.name, "")).rows
            cells = [
                t
                for row in rows[:20]
                for t in (*row.header.titles.values(), *row.line.cells.values())
            ]
            if {normalise_heading(c.name) for c in spec.columns[:2]} & set(
                map(normalise_heading, cells)
            ):
                return True
        # A file that cannot be read may be the one that holds them.
        event.problems.extend(p for p in quiet if p.severity == "error" and not p.answers)
        folders = (path for path in self.event.folder.glob("*") if path.is_dir())
        return any(normalise_heading(path.name) == SCORES.folder for path in folders)

    def _play(self, how: Publishing, only: str | None = None) -> "PollsPlay":
        from printkit.games.custom.polls.scoring import score_event

        play = score_event(self.event, self.setup, how, only)
        if not self.setup.polls and self.event.tables.table(SCORES).place is None:
            remedy = "Add a sheet named Polls or Scores. To print the rest, run: printkit kit"
            raise Refusal(NOWHERE, f"this event has no polls or scores, so no scoring. {remedy}")
        return play
