"""From the event folder to the play and its ending."""

from collections.abc import Sequence
from typing import NamedTuple

from printkit.event.changes import LOSS, Loss, ask_about_loss
from printkit.event.folder import Event
from printkit.event.remarks import with_remarks_settled
from printkit.games.base import Publishing
from printkit.games.ludium import tables
from printkit.games.ludium.load.log import read_log, wordings_of
from printkit.games.ludium.load.published import Published
from printkit.games.ludium.load.secret import check_matches, read_secrets
from printkit.games.ludium.load.setup import read_setup
from printkit.games.ludium.load.war_chests import read_chests
from printkit.games.ludium.rounds import read_issued
from printkit.games.ludium.rules.future_lines import warn_of_unknown_names
from printkit.games.ludium.rules.play import Entered, Play
from printkit.games.ludium.rules.polls import NOUNS, poll_of
from printkit.games.ludium.rules.prizes import Ending, decide
from printkit.games.ludium.rules.replay import Halted, Log, replay
from printkit.games.ludium.rules.setup import Setup, Statement
from printkit.games.ludium.rules.speaker import hold_elections
from printkit.language import listed
from printkit.matching import normalise
from printkit.problems import NOWHERE, Place, Problem, Problems, Refusal
from printkit.voting.answers import without_earlier_answers, without_untimed
from printkit.voting.ballot import Ballot
from printkit.voting.judging import judge
from printkit.voting.poll import Poll
from printkit.voting.read.folders import read_ballots
from printkit.voting.read.known_names import Vocabulary
from printkit.voting.scan.questions import ask_about_scans


class Scored(NamedTuple):
    play: Play
    ending: Ending
    is_whole: bool = True
    """False when something has been lost, or an error has left the latest rounds out."""


def score_event(event: Event, setup: Setup, how: Publishing, reissuing: int = 0) -> Scored:
    """Raises `Refusal` on any error, after finding as many as can be told apart."""
    return _Scoring(event, setup, how, reissuing).run()


def score_what_is_sound(event: Event, for_reprint: bool = False) -> Scored:
    """For explaining and reprinting, which an error in the open round must not hold up.

    Nor must a question there. One about a final round stops all but a reprint.
    """
    attempts: list[Problems] = []
    # All of it first. Then without the lines for the next round, and so on back.
    cuts, final = [0], 0
    for before in cuts:
        problems = event.problems.empty_copy()
        attempts.append(problems)
        again = Event(event.folder, problems, event.files, event.entries)
        try:
            scoring = _Scoring(again, read_setup(again), Publishing(), 0, before)
            if not before:
                cuts += range(scoring.latest + 1, max(scoring.published.deadlines, default=0), -1)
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
        self.published, rules = Published(event), setup.rules
        self.issued = {n: i for n, i in read_issued(event.records, rules).items() if n != reissuing}
        self.sound_setup = not event.problems.error_count
        table = event.tables.table(tables.LOG)
        self.log: Log = read_log(table, setup, event.problems, before)
        self.wordings = wordings_of(setup, table, self.issued)
        self.sound_codes = not event.problems.error_count
        self.entered = self._read_ballots()
        begun = [n for n, found in self.entered.items() if found.ballots]
        self.latest = max((*begun, *self.issued), default=0)
        if reissuing and self.latest >= reissuing:
            raise Refusal(
                Place(f"{event.label(event.ballots)}/round-{reissuing}"),
                f"round {reissuing} has been voted on, so its list stands and cannot be reissued."
                " Changes in the Log reach the next round's ballot.",
            )

    def run(self) -> Scored:
        event, problems = self.event, self.event.problems
        for spec in (tables.ROLL_CALLS, tables.WAR_CHESTS):
            event.tables.table(spec)
        if not self.sound_setup:
            raise Refusal
        self.setup = self._with_all_who_took_part()
        losses = [] if problems.error_count else self._losses()
        found = problems.empty_copy()
        scored = self._score(found)
        losses = losses or ([] if problems.error_count else self._absent_log())
        for loss in losses:
            ask_about_loss(problems, loss)
        # What has gone is the cause of whatever else seems wrong, until its loss is accepted.
        if scored is None and any(question.kind == LOSS for question in problems.questions):
            raise Refusal
        problems.extend(found)
        if scored is None:
            self._note_who_is_missing()
            raise Refusal
        self.published.warn_of_backdating(scored.play)
        return scored._replace(is_whole=not (losses or self.before))

    def _read_ballots(self) -> dict[int, Entered]:
        setup, numbers = self.setup, range(1, self.setup.rules.end)
        names = list(map(str, numbers))
        vocabulary = Vocabulary(NOUNS, self.wordings, setup.directory.codes(), names)
        read = read_ballots(self.event, vocabulary, names[self.before - 1 :] if self.before else ())
        polls = {f"round {name}": read.get(name, ()) for name in names}
        problems, sources = self.event.problems, self.published.sources
        fresh: list[Sequence[Ballot]] = [*without_earlier_answers(polls, setup.directory, problems)]
        for at, number in enumerate(numbers):
            is_untimed = any(ballot.stamp and not ballot.answered for ballot in fresh[at])
            if is_untimed and number in self.published.deadlines:
                then, name = sources.before(f"ballots {number}"), f"round {number}"
                fresh[at] = without_untimed(fresh[at], name, then, setup.directory, problems)
        return {
            number: Entered(
                ballots,
                self.published.deadlines.get(number),
                self.how.unattended and not self.published.has_had(number),
            )
            for number, ballots in zip(numbers, fresh, strict=True)
        }

    def _with_all_who_took_part(self) -> Setup:
        """Marking a whole district Absent does not take it out of the rounds that it was in."""
        setup, took_part = self.setup, set()
        for number, issued in self.issued.items() if setup.left_out else ():
            people = (setup.directory.find(ballot.voter) for ballot in self.entered[number].ballots)
            codes = set(issued.seats) if issued.sealed else {normalise(p.code) for p in people if p}
            took_part |= {seat.district for code, seat in issued.seats.items() if code in codes}
        back = took_part & {district.name for district in setup.left_out}
        return read_setup(self.event, back) if back else setup

    def _losses(self) -> list[Loss]:
        ballots = {
            n: found.ballots for n, found in self.entered.items() if not 0 < self.before <= n
        }
        relied_on = [n for n in ballots if n in self.published.deadlines or n + 1 in self.issued]
        return list(dict.fromkeys(self.published.losses(self.setup, ballots, relied_on)))

    def _absent_log(self) -> list[Loss]:
        """An event from before printkit kept its sources cannot tell whether it had a Log."""
        published, place = self.published, self.event.tables.table(tables.LOG).place
        if place or tables.LOG.name in published.sources or not published.has_had(1):
            return []
        return [Loss(Place("log.csv"), "this event has been played, but has no Log now.")]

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
            play = replay(
                setup, self.log, self.entered, self.issued, elections, problems, event.files.kept
            )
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
            judge(self._loose_poll(number), self.entered[number].ballots, problems)

    def _loose_poll(self, number: int) -> Poll:
        every = [Statement(code, "", "", NOWHERE) for code in self.wordings]
        issued = self.issued.get(number)
        scopes = [*(issued.lists if issued else ()), *self.setup.scopes(number)]
        return poll_of(self.setup, number, dict.fromkeys(scopes, every), issued)

    def _note_who_is_missing(self) -> None:
        """The typists can go on looking for ballots while an error is being mended."""
        number = self.latest
        if not number or number in self.published.deadlines or not self.entered[number].ballots:
            return
        poll = self._loose_poll(number)
        entered = {poll.find(ballot.voter) for ballot in self.entered[number].ballots}
        for scope in poll.lists:
            if missing := [voter for voter in poll.expected(scope) if voter not in entered]:
                message = f"round {number}, {scope}. Missing: {listed(missing, most=20)}."
                self.event.problems.note(NOWHERE, message, "who is missing")
