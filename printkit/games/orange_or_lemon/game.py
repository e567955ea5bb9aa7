"""Orange or Lemon?, as the commands see it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Self

from printkit.explanation import Results, Section
from printkit.games.base import Game, NewOptions, Outcome, Publishing, Scoring, Starter
from printkit.games.figures import Figure
from printkit.games.orange_or_lemon import slips, tables
from printkit.games.orange_or_lemon.create import sample
from printkit.games.orange_or_lemon.create.preparation import OrangePreparation
from printkit.games.orange_or_lemon.load.deal import DEAL_FILE, deal_csv, no_deal, read_deal
from printkit.games.orange_or_lemon.load.play import Replayed, read_play
from printkit.games.orange_or_lemon.load.setup import read_setup
from printkit.games.orange_or_lemon.personal_data import OrangePersonalData
from printkit.games.orange_or_lemon.results import publish, summary
from printkit.games.orange_or_lemon.results.announcements import announcements
from printkit.games.orange_or_lemon.results.as_json import results_json
from printkit.games.orange_or_lemon.results.corrections import BoardCorrections
from printkit.games.orange_or_lemon.results.explain import explain
from printkit.games.orange_or_lemon.rules.deal import Deal, draw_deal
from printkit.games.orange_or_lemon.rules.play import BoardPlay
from printkit.games.orange_or_lemon.rules.setup import BoardSetup
from printkit.games.orange_or_lemon.views import slips as slips_view
from printkit.games.orange_or_lemon.views.figures import figures
from printkit.games.orange_or_lemon.views.results import result_tables
from printkit.games.personal_data import PersonalData
from printkit.games.preparation import Preparation
from printkit.games.slips import Slips
from printkit.lifecycle.corrections import for_desk
from printkit.lifecycle.losses import LOSS, ask_about_losses
from printkit.papers.paper import GamePaper
from printkit.papers.theme import Theme
from printkit.problem_kinds import Stage
from printkit.problems import NOWHERE, Answer, Problems, Refusal

_PLAYERS_WANTED = range(4, 9)
_OWN_DIVISIONS = "templates/divisions.md"
"""An event's own template, written when each vote had a sheet to itself."""
_DEALT = f"The twenty cards are dealt in {DEAL_FILE}. Keep it from the players."


class OrangeOrLemon(Game):
    title = "Orange or Lemon?"
    summary = "Edinburgh in 1689, for four to eight players and an umpire."
    theme = Theme("#B8480F", "crown")
    template_folders = ("orange-or-lemon",)
    tables = tables.TABLES

    @classmethod
    def starter(cls, options: NewOptions, problems: Problems) -> Starter:
        title, rows = sample.sample_event() if options.sample else (cls.title, {})
        fill_in = "" if options.sample else "fill in Players and Motions in DIR/event.xlsx, then: "
        return Starter(
            title,
            f"{fill_in}printkit kit DIR",
            [(spec, rows.get(spec.name, [])) for spec in cls.tables if not spec.secret],
            {DEAL_FILE: deal_csv(draw_deal(options.random))},
            [_DEALT],
        )

    @classmethod
    def papers(cls) -> Sequence[GamePaper[publish.PublicView, publish.UmpiresView]]:
        from printkit.games.orange_or_lemon.papers import kit, results

        return (*kit.PAPERS, *results.PAPERS)

    @classmethod
    def play_sample(cls, folder: Path, run: Callable[[str], None]) -> None:
        sample.play_sample(folder, run, tables.VOTES, tables.LOG)

    def draw(self, random: Random) -> Outcome:
        table, path = self.event.tables.table(tables.DEAL), self.event.folder / DEAL_FILE
        self.event.problems.stop_on_errors()
        if table.rows:
            read_deal(self.event.tables, self.event.problems)
            kept = f"The cards are already dealt, in {table.place}, and stay as they are."
            return Outcome(messages=[kept], next_step="printkit kit DIR")
        if path.exists():
            raise Refusal(table.place or NOWHERE, no_deal(table))
        if (log := self.event.tables.table(tables.LOG)).rows:
            edit = "put _ before the name of each sheet or file of the Log while you deal."
            self.event.problems.ask(
                log.place or NOWHERE,
                "play has begun, and a new deal will not match the cards on the table. To keep"
                f" those, put {DEAL_FILE} back, or type them into it from the umpire's key.",
                "dealing again",
                Answer("deal", "Deal afresh", edit),
                about=[len(log.rows)],
            )
        once = {path: deal_csv(draw_deal(random))}
        return Outcome(messages=[_DEALT], next_step="printkit kit DIR", once=once)

    def kit(self) -> Outcome:
        """It reads neither the Log nor Votes, so a slip in them never holds up a reprint."""
        setup, deal = self._before_play
        where = self.event.tables.table(tables.PLAYERS).place or NOWHERE
        if not setup.players:
            message = "Players is empty, so there are no briefings or name cards. Fill it in."
            self.event.problems.warning(where, message, "not ready")
        elif len(setup.players) not in _PLAYERS_WANTED:
            message = f"the game is made for four to eight players, and has {len(setup.players)}."
            self.event.problems.note(where, message, "unusual size")
        step = "print what DIR/output/control/print-list.pdf lists, then: printkit ballots DIR"
        views = publish.before_play(setup), publish.UmpiresView(setup, deal)
        return Outcome(*views, next_step=step).printing(self.papers)

    def ballots(self, round_number: int | None, reissue: bool) -> Outcome:
        """A round is a day. Slips are not recorded, so every printing is a fresh issue."""
        replayed = self._checked(for_slips=True)
        self.event.problems.extend(replayed.problems_for_slips())
        self.event.problems.stop_on_errors()
        return self._issue(replayed.play, round_number)

    @property
    def scoring(self) -> Scoring:
        return Scoring(self._publish, lambda: results_json(self._play()), self._explain)

    def _publish(self, how: Publishing) -> Outcome:
        (setup, deal), play, records = self._before_play, self._play(), self.event.records
        if play.king:
            step = "read out proclamation.pdf, from the public folder."
        else:
            step = "see DIR/output/control/umpires-sheet.pdf, add to the Log and score again."
        sheet_a_vote = (self.event.folder / _OWN_DIVISIONS).is_file()
        public = publish.in_play(setup, play, records, sheet_a_vote)
        corrections = self._corrections.publish(setup.board, play, public.votes)
        return Outcome(
            public,
            publish.for_the_umpire(setup, deal, play, records),
            [*corrections, *map(str, summary.summary(play))],
            step,
            announcements=list(announcements(public, play)),
            corrections=for_desk(corrections),
        ).printing(self.papers)

    def _explain(self, what: str) -> Sequence[Section]:
        play = self._checked().valid_part(self.event.problems)
        self.event.problems.stop_on_errors()
        return explain(self._before_play[0], play, what)

    def upcoming(self) -> Mapping[Stage, Callable[[], Outcome]]:
        return {
            "ballots": lambda: self._issue(self._play(), None),
            "score": lambda: self.score(Publishing()),
        }

    def preparation(self) -> Preparation:
        return OrangePreparation(self.event, self.tables)

    def personal_data(self) -> PersonalData:
        return OrangePersonalData()

    def read(self) -> tuple[BoardSetup, Deal, BoardPlay]:
        return self._whole

    def slips(self, is_valid: bool) -> Slips:
        return slips_view.slips(self._whole[0], self._whole[2]) if is_valid else slips_view.SLIPS

    def figures(self) -> Iterable[Figure]:
        return figures(*self._whole)

    def effects(self, before: Self) -> list[str]:
        if self._kings_votes > before._kings_votes:
            # Its totals, its winner and even a tie would give away the cards.
            counted = "Every card turns face up, and the King’s vote is counted."
            return [f"{counted} The result is on the Board once it is saved."]
        return super().effects(before)

    def result_tables(self, tab: str) -> Results:
        return result_tables(self._whole[2], tab)

    @property
    def _kings_votes(self) -> int:
        return sum(division.motion.is_king for division in self._whole[2].divisions)

    @cached_property
    def _whole(self) -> tuple[BoardSetup, Deal, BoardPlay]:
        return self._replayed.setup, self._before_play[1], self._play()

    @cached_property
    def _before_play(self) -> tuple[BoardSetup, Deal]:
        catalogue, problems = self.event.tables, self.event.problems
        found = read_setup(catalogue, problems), read_deal(catalogue, problems)
        problems.stop_on_errors()
        return found

    @cached_property
    def _replayed(self) -> Replayed:
        return read_play(*self._before_play, self.event.tables, self.event.problems)

    @cached_property
    def _corrections(self) -> BoardCorrections:
        return BoardCorrections(self.event)

    def _play(self) -> BoardPlay:
        replayed, problems = self._checked(), self.event.problems
        problems.extend(replayed.problems)
        problems.stop_on_errors()
        self._corrections.ask_about_the_start(replayed.setup.board, replayed.play)
        return replayed.play

    def _checked(self, for_slips: bool = False) -> Replayed:
        """Check against what was published. The replay's own problems are left to the caller."""
        problems = self.event.problems
        losses = self._corrections.losses
        problems.stop_on_errors()  # A file that cannot be read has its own error.
        for loss in losses:
            if for_slips and loss not in self._corrections.losses_behind_slips():
                problems.warning(*loss, "left out")
            else:
                ask_about_losses(problems, [loss])
        errors = [p for p in self._replayed.problems if p.severity == "error" and not p.answers]
        # Good rows would be blamed for the want of those that have gone.
        if errors and any(question.kind == LOSS for question in problems.questions):
            raise Refusal
        problems.extend(self._corrections.suspects(errors))
        remaining = self._corrections.without_settled(self._replayed.problems)
        return replace(self._replayed, problems=remaining)

    def _issue(self, play: BoardPlay, day: int | None) -> Outcome:
        outcome = slips.issue(self.event, *self._before_play, play, day, self.theme.fill)
        return outcome.printing(self.papers)
