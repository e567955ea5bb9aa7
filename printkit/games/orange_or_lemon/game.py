"""Orange or Lemon?, as the commands see it."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

from printkit.explanation import Section
from printkit.games.base import Game, NewOptions, Outcome, Publishing, Starter
from printkit.games.orange_or_lemon import slips, tables
from printkit.games.orange_or_lemon.create import sample
from printkit.games.orange_or_lemon.create.preparation import OrangePreparation
from printkit.games.orange_or_lemon.load.deal import DEAL_FILE, deal_csv, no_deal, read_deal
from printkit.games.orange_or_lemon.load.play import Replayed, read_play
from printkit.games.orange_or_lemon.load.setup import read_setup
from printkit.games.orange_or_lemon.results import publish, summary
from printkit.games.orange_or_lemon.results.announcements import announcements
from printkit.games.orange_or_lemon.results.as_json import results_json
from printkit.games.orange_or_lemon.results.corrections import Corrections
from printkit.games.orange_or_lemon.results.explain import explain
from printkit.games.orange_or_lemon.rules.deal import Deal, draw_deal
from printkit.games.orange_or_lemon.rules.play import Play
from printkit.games.orange_or_lemon.rules.setup import Setup
from printkit.games.preparation import Preparation
from printkit.papers.paper import Paper, Stage
from printkit.papers.theme import Theme
from printkit.problems import NOWHERE, Place, Problems, Refusal

_PLAYERS_WANTED = range(4, 9)
_OWN_DIVISIONS = "templates/divisions.md"
"""An event's own template, written when each vote had a sheet to itself."""
_RESTORE = "Put it back. If you meant to remove it, run: printkit score --accept-loss"
_DEALT = f"The twenty cards are dealt in {DEAL_FILE}. Keep it from the players."


class OrangeOrLemon(Game):
    title = "Orange or Lemon?"
    theme = Theme("#B8480F", "crown")
    template_folders = ("orange-or-lemon",)
    tables = tables.TABLES
    _loss_accepted = False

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
    def papers(cls) -> Sequence[Paper]:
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
            message = "play has begun, and this deal will not match the cards on the table."
            remedy = f"Type those into {DEAL_FILE}, or print the cards again."
            self.event.problems.warning(log.place or NOWHERE, f"{message} {remedy}")
        once = {path: deal_csv(draw_deal(random))}
        return Outcome(messages=[_DEALT], next_step="printkit kit DIR", once=once)

    def kit(self) -> Outcome:
        """It reads neither the Log nor Votes, so a slip in them never holds up a reprint."""
        setup, deal = self._before_play
        where = self.event.tables.table(tables.PLAYERS).place or NOWHERE
        if not setup.players:
            message = "Players is empty, so there are no briefings or name cards. Fill it in."
            self.event.problems.warning(where, message)
        elif len(setup.players) not in _PLAYERS_WANTED:
            message = f"the game is made for four to eight players, and has {len(setup.players)}."
            self.event.problems.note(where, message)
        step = "print what DIR/output/control/print-list.pdf lists, then: printkit ballots DIR"
        return Outcome(publish.before_play(setup), publish.UmpiresView(setup, deal), next_step=step)

    def ballots(self, round_number: int | None, reissue: bool) -> Outcome:
        """A round is a day. Slips are not recorded, so every printing is a fresh issue."""
        return self._issue(self._play(lenient=True), round_number)

    def score(self, how: Publishing) -> Outcome:
        self._check_nothing_is_lost(how.accept_loss)
        (setup, deal), play, records = self._before_play, self._play(), self.event.records
        if play.king:
            step = "read out proclamation.pdf, from the public folder."
        else:
            step = "see DIR/output/control/umpires-sheet.pdf, add to the Log and score again."
        sheet_a_vote = (self.event.folder / _OWN_DIVISIONS).is_file()
        public = publish.in_play(setup, play, records, sheet_a_vote)
        corrections = list(map(str, self._corrections.publish(setup.board, play, public.votes)))
        return Outcome(
            public,
            publish.for_the_umpire(setup, deal, play, records),
            [*corrections, *map(str, summary.summary(play))],
            step,
            announcements=list(announcements(public, play)),
            corrections=corrections,
        )

    def results(self) -> Mapping[str, Any]:
        return results_json(self._play())

    def explain(self, what: str) -> Sequence[Section]:
        return explain(self._before_play[0], self._play(lenient=True), what)

    def upcoming(self) -> Mapping[Stage, Callable[[], Outcome]]:
        return {
            "ballots": lambda: self._issue(self._play(), None),
            "score": lambda: self.score(Publishing()),
        }

    def preparation(self) -> Preparation:
        return OrangePreparation(self.event, self.tables)

    def read(self) -> tuple[Setup, Deal, Play]:
        return self._whole

    @cached_property
    def _whole(self) -> tuple[Setup, Deal, Play]:
        return self._replayed.setup, self._before_play[1], self._play()

    @cached_property
    def _before_play(self) -> tuple[Setup, Deal]:
        catalogue, problems = self.event.tables, self.event.problems
        found = read_setup(catalogue, problems), read_deal(catalogue, problems)
        problems.stop_on_errors()
        return found

    @cached_property
    def _replayed(self) -> Replayed:
        return read_play(*self._before_play, self.event.tables, self.event.problems)

    @cached_property
    def _corrections(self) -> Corrections:
        return Corrections(self.event)

    def _check_nothing_is_lost(self, accept_loss: bool) -> None:
        """Before the replay, which would blame good rows for the want of those that have gone."""
        problems, self._loss_accepted = self.event.problems, accept_loss
        lost = self._corrections.lost()
        problems.stop_on_errors()  # A file that cannot be read has its own error.
        for place, found in () if accept_loss else lost:
            problems.error(place, f"{found} {_RESTORE}")
        problems.stop_on_errors()

    def _play(self, lenient: bool = False) -> Play:
        problems, replayed = self.event.problems, self._replayed
        errors = [problem for problem in replayed.problems if problem.severity == "error"]
        if errors and not self._loss_accepted:
            self._check_nothing_is_lost(accept_loss=False)
        for place, found in self._corrections.lost():
            problems.warning(place, f"{found} These results are without them.")
        if self._corrections.log_has_gone():
            gone = (
                "the Log is empty or its file has gone, although play was published. Put it back."
            )
            problems.warning(self.event.tables.table(tables.LOG).place or Place("log.csv"), gone)
        problems.extend(self._corrections.suspects(errors))
        problems.extend(replayed.lenient() if lenient else replayed.problems)
        problems.stop_on_errors()
        return replayed.play

    def _issue(self, play: Play, day: int | None) -> Outcome:
        return slips.issue(self.event, *self._before_play, play, day, self.theme.fill)
