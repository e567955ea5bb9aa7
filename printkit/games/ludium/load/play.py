"""From the event folder to the play and its ending."""

from collections.abc import Iterator
from typing import NamedTuple

from printkit.event.folder import Event
from printkit.event.remarks import with_remarks_settled
from printkit.games.base import Publishing
from printkit.games.ludium import tables
from printkit.games.ludium.load.log import read_log, wordings_of
from printkit.games.ludium.load.secret import check_matches, read_secrets
from printkit.games.ludium.load.setup import read_setup
from printkit.games.ludium.load.war_chests import read_chests
from printkit.games.ludium.rules.future_lines import warn_of_unknown_names
from printkit.games.ludium.rules.play import Play
from printkit.games.ludium.rules.polls import NOUNS, poll_of
from printkit.games.ludium.rules.prizes import Ending, decide
from printkit.games.ludium.rules.replay import Halted, Log, Replay
from printkit.games.ludium.rules.setup import Setup, Statement
from printkit.games.ludium.rules.speaker import hold_elections
from printkit.games.ludium.rules.state import State
from printkit.games.ludium.settings import Rules
from printkit.language import listed
from printkit.lifecycle.intake import collect
from printkit.lifecycle.issuing import Issued, read_issued, voted_on
from printkit.lifecycle.losses import LOSS, Loss, ask_about_losses, lost_rows, lost_sheets
from printkit.lifecycle.published import Published
from printkit.lifecycle.sources import table_facts
from printkit.matching import normalise
from printkit.problems import NOWHERE, Problem, Problems, Refusal
from printkit.voting.judging import judge
from printkit.voting.poll import Poll
from printkit.voting.read.vocabulary import Vocabulary
from printkit.voting.scan.questions import ask_about_scans

_MAY_BE_LOST = (tables.LOG, tables.ROLL_CALLS, tables.WAR_CHESTS, tables.AGENTS, tables.KOITHUO)
"""A person or district that has gone is missed by the rows that name it."""


class Scored(NamedTuple):
    play: Play
    ending: Ending
    is_whole: bool = True
    """This is False when something has been lost, or an error has left the latest rounds out."""


def issued_rounds(event: Event, rules: Rules) -> dict[str, Issued]:
    return {n: i for n, i in read_issued(event.records, NOUNS).items() if i.number < rules.end}


def score_event(event: Event, setup: Setup, how: Publishing, reissuing: int = 0) -> Scored:
    """Raise `Refusal` on any error, after finding as many as can be told apart."""
    return _Scoring(event, setup, how, reissuing).run()


def score_what_is_sound(event: Event, for_reprint: bool = False) -> Scored:
    """Score for explaining and reprinting, which an error in the open round must not hold up.

    Nor must a question there. One about a final round stops all but a reprint.
    """
    attempts: list[Problems] = []
    # All of it first. Then without the lines for the next round, and so on back.
    cuts, final = [0], 0
    for before in cuts:
        problems = event.problems.empty_copy()
        attempts.append(problems)
        again = Event(event.folder, problems, event.files, event.entries)
        again.records = event.records
        try:
            scoring = _Scoring(again, read_setup(again), Publishing(), 0, before)
            if not before:
                cuts += range(scoring.latest + 1, len(scoring.published.final), -1)
            scored = scoring.run()
        except Refusal as refusal:
            problems.extend(refusal.problems)
            continue
        if not for_reprint and any(question.kind != LOSS for question in problems.questions):
            final = max(final, sum(past.final for past in scored.play.rounds))
            continue
        if 0 < before <= final:
            break
        for problem in attempts[0]:
            # Whoever asked for figures must be told that they are without what has gone.
            if problem.severity == "error" and (for_reprint or problem.kind != LOSS):
                problem = Problem("warning", problem.place, problem.message, "left out")
            event.problems.add(problem)
        if before:
            name = scored.play.setup.rules.round_name(before).lower()
            message = f"until that is mended, nothing from {name} on is counted."
            event.problems.note(NOWHERE, message, "left out")
        return scored._replace(is_whole=scored.is_whole and not problems.questions)
    event.problems.extend(attempts[0])
    raise Refusal


class _Scoring:
    """With `before`, it leaves out that round and all that follows it."""

    def __init__(
        self, event: Event, setup: Setup, how: Publishing, reissuing: int, before: int = 0
    ) -> None:
        self.event, self.setup, self.how, self.before = event, setup, how, before
        self.published, self.issued = Published(event.records), issued_rounds(event, setup.rules)
        self.issued.pop(str(reissuing), None)
        self.sound_setup = not event.problems.error_count
        table = event.tables.table(tables.LOG)
        self.log: Log = read_log(table, setup, event.problems, before)
        self.wordings = wordings_of(setup, table, self.issued.values())
        self.sound_codes = not event.problems.error_count
        # A round's lists and voters are not known until the rounds before it are counted.
        polls = [
            Poll(NOUNS, number, str(number), {}, {}, setup.directory, 0, lambda *_: None)
            for number in range(1, setup.rules.end)
        ]
        names = [poll.name for poll in polls]
        vocabulary = Vocabulary(NOUNS, self.wordings, setup.directory.codes(), names)
        skip = names[before - 1 :] if before else ()
        found = collect(event, polls, self.issued, vocabulary, skip)
        self.intakes = {int(name): intake for name, intake in found.items()}
        self.latest = max((n for n, i in self.intakes.items() if i.ballots or i.issued), default=0)
        if reissuing and self.latest >= reissuing:
            remedy = "Changes in the Log reach the next round's ballot."
            raise voted_on(event, [polls[reissuing - 1]], remedy)

    def run(self) -> Scored:
        event, problems = self.event, self.event.problems
        for spec in (tables.ROLL_CALLS, tables.WAR_CHESTS):
            event.tables.table(spec)
        if not self.sound_setup:
            raise Refusal
        self.setup = self._with_all_who_took_part()
        losses = [] if problems.error_count else list(self._losses())
        found = problems.empty_copy()
        scored = self._score(found)
        ask_about_losses(problems, losses)
        # What has gone is the cause of whatever else seems wrong, until its loss is accepted.
        if scored is None and any(question.kind == LOSS for question in problems.questions):
            raise Refusal
        problems.extend(found)
        if scored is None:
            self._note_who_is_missing()
            raise Refusal
        self._warn_of_backdating(scored.play)
        return scored._replace(is_whole=not (losses or self.before))

    def _with_all_who_took_part(self) -> Setup:
        """Marking a whole district Absent does not take it out of the rounds that it was in."""
        setup, took_part = self.setup, set()
        if not setup.left_out:
            return setup
        for issued in self.issued.values():
            people = (setup.directory.find(b.voter) for b in self.intakes[issued.number].ballots)
            codes = issued.voters if issued.is_frozen else {normalise(p.code) for p in people if p}
            took_part |= {voter.group for code, voter in issued.voters.items() if code in codes}
        back = took_part & {district.name for district in setup.left_out}
        return read_setup(self.event, back) if back else setup

    def _losses(self) -> Iterator[Loss]:
        event, published = self.event, self.published
        # An issued list stands without its statements' rows. Other rows count once published.
        yield from lost_sheets(event, published, event.tables.table(tables.STATEMENTS))
        lost = lost_rows if published.exists else lost_sheets
        for spec in _MAY_BE_LOST:
            yield from lost(event, published, event.tables.table(spec))
        for intake in self.intakes.values():
            yield from intake.losses

    def _warn_of_backdating(self, play: Play) -> None:
        if not self.published.final:
            return
        now = table_facts(self.event.tables.table(tables.LOG), ("Round", "Action"))
        current = play.open_round.number if play.open_round else "end"
        for cause in self.published.sources.causes(tables.LOG.name, now):
            number, _, action = cause.tag.partition("|")
            is_past = number.lstrip("0") in self.published.final
            if cause.how == "new" and is_past and action not in ("admit", "close"):
                self.event.problems.warning(
                    cause.place,
                    f"this line is dated into round {number}, which has been published. If it is"
                    f" no correction, change its Round to {current}.",
                    "correction",
                )

    def _score(self, problems: Problems) -> Scored | None:
        event, setup = self.event, self.setup
        # When only part is scored, a slip in the tables of the ending leaves them out.
        lesser = problems.empty_copy() if self.before else problems
        calls = with_remarks_settled(event.tables.table(tables.ROLL_CALLS), lesser)
        elections = hold_elections(setup, calls, lesser)
        if self.before and lesser.error_count:
            elections = hold_elections(setup, [], lesser)
        play = None
        try:
            if problems.error_count or event.problems.error_count:
                raise Halted(1)
            state = State(setup, elections)
            play = Replay(state, self.log, self.intakes, problems, self.how.unattended).play()
            for past in play.rounds:
                ask_about_scans(event, past.poll, past.verdicts, past.final, problems)
            if play.open_round:
                waiting = [line for number, line in self.log if number > play.open_round.number]
                warn_of_unknown_names(setup, waiting, self.wordings, problems)
        except Halted as halt:
            if self.sound_codes:
                self._judge_loosely(halt.round, problems)
        secrets = read_secrets(event, setup, lesser)
        if self.sound_codes:
            check_matches(secrets, self.wordings, lesser)
        has_koithuo = bool(secrets.agents or secrets.aims)
        chests = read_chests(event.tables.table(tables.WAR_CHESTS), setup, has_koithuo, lesser)
        if play is None or problems.error_count or event.problems.error_count:
            return None
        return Scored(play, decide(play, secrets, chests))

    def _judge_loosely(self, first: int, problems: Problems) -> None:
        """Where an error hides what was on the ballot, find the slips that no list allows."""
        for number in range(first, self.latest + 1):
            judge(self._loose_poll(number), self.intakes[number].ballots, problems)

    def _loose_poll(self, number: int) -> Poll:
        every = [Statement(code, "", "", NOWHERE) for code in self.wordings]
        issued = self.intakes[number].issued
        scopes = [*(issued.lists if issued else ()), *self.setup.scopes(number)]
        return poll_of(self.setup, number, dict.fromkeys(scopes, every), issued)

    def _note_who_is_missing(self) -> None:
        """The typists can go on looking for ballots while an error is being mended."""
        number = self.latest
        if not number or self.intakes[number].deadline or not self.intakes[number].ballots:
            return
        poll = self._loose_poll(number)
        entered = {poll.find(ballot.voter) for ballot in self.intakes[number].ballots}
        for scope in poll.lists:
            if missing := [voter for voter in poll.expected(scope) if voter not in entered]:
                message = f"round {number}, {scope}. Missing: {listed(missing, most=20)}."
                self.event.problems.note(NOWHERE, message, "who is missing")
