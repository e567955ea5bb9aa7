"""Playing the convention through, a round at a time, from its Log and ballots."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol, TypeVar

from printkit.action_log import LogLine
from printkit.games.ludium.rules import issued_lists, platforms
from printkit.games.ludium.rules.actions import ACTIONS, NEW_CODE_COLUMN
from printkit.games.ludium.rules.earnings import Stake, earnings
from printkit.games.ludium.rules.play import Entered, Issued, Lists, Play, Round
from printkit.games.ludium.rules.polls import poll_of
from printkit.games.ludium.rules.setup import NATIONAL, Setup, Statement
from printkit.games.ludium.rules.speaker import Election
from printkit.games.ludium.rules.state import Orphaned, State, StatementStatus, Waits
from printkit.games.ludium.rules.tally import Tally
from printkit.games.ludium.wording import say
from printkit.matching import normalise
from printkit.problems import NOWHERE, Answer, Place, Problems
from printkit.voting.ballot import Ballot
from printkit.voting.counting import Count, count
from printkit.voting.judging import half_typed, judge
from printkit.voting.poll import Poll
from printkit.voting.postings import Posting

Log = Sequence[tuple[int, LogLine]]
"""Each line with its round."""

Made = TypeVar("Made")

_FOR_A_BALLOT = ("sponsor", "unsponsor", "amend", "resubmit", "merge", "replace", "power", "add")


class Kept(Protocol):
    """Gives what `make` gave last time, and its problems, if the `basis` is the same."""

    def __call__(
        self, name: Hashable, basis: object, make: Callable[[Problems], Made], problems: Problems
    ) -> Made: ...


class Halted(Exception):
    """An error leaves the rest of the game unknown. Ballots from `round` on were not judged."""

    def __init__(self, round_number: int) -> None:
        self.round = round_number


def replay(
    setup: Setup,
    log: Log,
    entered: Mapping[int, Entered],
    issued: Mapping[int, Issued],
    elections: Mapping[str, Election],
    problems: Problems,
    kept: Kept,
) -> Play:
    return _Replay(State(setup, elections), log, entered, issued, problems, kept).play()


def _counts(poll: Poll, ballots: Sequence[Ballot], problems: Problems) -> dict[str, Count]:
    verdicts = judge(poll, ballots, problems)
    return {scope: count(poll, scope, verdicts) for scope in poll.lists}


class _Replay:
    def __init__(
        self,
        state: State,
        log: Log,
        entered: Mapping[int, Entered],
        issued: Mapping[int, Issued],
        problems: Problems,
        kept: Kept,
    ) -> None:
        self.kept = kept
        self.state, self.setup, self.rules = state, state.setup, state.setup.rules
        self.log, self.entered, self.issued, self.problems = log, entered, issued, problems
        self.rounds: list[Round] = []
        self.regional_platforms: Lists = {}
        self.delayed: list[tuple[int, LogLine]] = []

    def play(self) -> Play:
        state = self.state
        self._open()
        for number in range(1, self.rules.end):
            state.round = number
            self.rounds.append(self._round())
            if not self.rounds[-1].final:
                break
        else:
            self._end()
        self._reward_elections()
        return Play(
            self.setup,
            tuple(self.rounds),
            self.regional_platforms,
            state.platform,
            state.elections,
            tuple(sorted(state.postings, key=lambda posting: posting.round)),
            tuple(status.statement for status in state.statuses.values()),
            tuple(state.history),
            tuple(state.news),
            tuple(state.advisors),
            tuple(state.chalice_tiebreaks),
            frozenset(state.revealed),
            len(self.delayed) + sum(number > state.round for number, _ in self.log),
        )

    def _open(self) -> None:
        for statement in self.setup.statements:
            gone = None if self.setup.district(statement.district) else say("history.never-came")
            self.state.statuses[normalise(statement.code)] = StatementStatus(statement, gone=gone)
        crowns = self.setup.prices.starting_crowns
        for district in self.setup.districts if self.rules.crowns else ():
            opening = Posting(district.name, "crowns", crowns, 0, say("war-chest"), district.place)
            self.state.postings.append(opening)

    def _round(self) -> Round:
        state, number = self.state, self.state.round
        entered, issued = self.entered.get(number, Entered()), self.issued.get(number)
        late = entered.deadline.late(entered.ballots) if entered.deadline else []
        if self.regional_platforms and number == self.rules.regional_rounds + 1:
            through = {
                normalise(s.code) for found in self.regional_platforms.values() for s in found
            }
            for status in state.live():
                if normalise(status.statement.code) not in through:
                    state.retire(status, say("history.off-platform"), NOWHERE)
        state.has_ballot, state.closed = bool(entered.ballots), False
        state.seats, state.admitted = issued.seats if issued else {}, set()
        # Before it is published, or in a copy without records, any answer may be the one meant.
        answers = late if entered.deadline else [b for b in entered.ballots if b.answered]
        state.admissible = frozenset(map(self._code, answers))
        state.printed = issued_lists.printed_codes(issued) if issued else None
        self._apply_log()
        errors = self.problems.error_count
        lists = issued_lists.lists_for(state, issued, self.problems)
        if self.problems.error_count > errors:
            raise Halted(number)
        # The desk replays the event for each slip, and few of them change a past round's count.
        basis = id(self.setup), self.setup, lists, issued
        poll = self.kept(
            (Poll, number),
            basis,
            lambda _: poll_of(self.setup, number, lists, issued),
            self.problems,
        )
        late = [ballot for ballot in late if self._code(ballot) not in state.admitted]
        self._warn_of_late(late)
        set_aside = set(map(id, late))
        tallies = self._tally(poll, lists, [b for b in entered.ballots if id(b) not in set_aside])
        # A printed next ballot rests on this round, so no correction can open it again.
        final = (
            state.closed
            or any(later > number and found.ballots for later, found in self.entered.items())
            or any(later > number for later in self.issued)
            or (state.has_ballot and not any(tally.awaited for tally in tallies))
        )
        past = Round(number, poll, lists, tallies, final, state.has_ballot, [], issued, late)
        if final and entered.may_be_half_typed and (short := half_typed(poll, past.verdicts)):
            return replace(past, final=False, half_typed=short)
        if issued and not final:
            issued_lists.warn_of_unprinted(state, issued, lists, self.problems)
        return replace(past, removed=self._conclude(tallies)) if final else past

    def _code(self, ballot: Ballot) -> str:
        person = self.setup.directory.find(ballot.voter)
        return person.code if person else ballot.voter

    def _warn_of_late(self, late: Sequence[Ballot]) -> None:
        number = self.state.round
        for ballot in late:
            self.problems.warning(
                ballot.place,
                f"this answer is late: it came after round {number} was published, and is not"
                f" counted. To count it, write the Log line: Round {number}, Action admit,"
                f" With {self._code(ballot)}.",
                "late answer",
            )

    def _apply_log(self) -> None:
        state = self.state
        due = [*self.delayed, *((n, line) for n, line in self.log if n == state.round)]
        self.delayed, state.waiting_codes, state.waiting_mergers = [], set(), set()
        lists_unknown = False
        for written_round, line in due:
            state.written_round = written_round
            errors = self.problems.error_count
            if not self._apply(line) and line.action in NEW_CODE_COLUMN:
                state.orphan_codes.add(normalise(line[NEW_CODE_COLUMN[line.action]]))
            changes_lists = line.action in (*NEW_CODE_COLUMN, "merge")
            lists_unknown |= changes_lists and self.problems.error_count > errors
        if lists_unknown:
            raise Halted(state.round)

    def _apply(self, line: LogLine) -> bool:
        """False if the line is rejected or lapses."""
        state, problems = self.state, self.problems
        late = state.written_round < state.round
        lapse = "This line had to wait, and now lapses." if late else ""
        if late and state.round == self.rules.end:
            message = f"there is no ballot left to change. {lapse}"
            problems.warning(line.place(), message, "printed ballot stands")
            return False
        if state.round == self.rules.end and line.action in _FOR_A_BALLOT:
            problems.ask(
                line.place("Round"),
                f"after the last vote, {line.action} changes no tally and not the platform."
                " If it was meant for a vote, give it that vote's Round.",
                "line after the last vote",
                Answer("end", "It came after the last vote", "delete it, or make it news."),
                about=[line.action, *(normalise(line[column]) for column in line.fields)],
            )
        try:
            return ACTIONS.apply(line, state, problems, lapse)
        except Orphaned as code:
            if not problems.error_count:
                message = f"the line that creates statement {code} lapsed, so this one lapses too."
                problems.warning(line.place(), message, "printed ballot stands")
            return False
        except Waits as reason:
            message = f"{reason}, so this line waits a round."
            problems.warning(line.place(), message, "printed ballot stands")
            self.delayed.append((state.written_round, line))
            if line.action in NEW_CODE_COLUMN:
                state.waiting_codes.add(normalise(line[NEW_CODE_COLUMN[line.action]]))
            elif line.action == "merge":
                state.waiting_mergers.add(normalise(line["Statement"]))
            return True

    def _tally(self, poll: Poll, lists: Lists, ballots: Sequence[Ballot]) -> list[Tally]:
        number = self.state.round
        errors = self.problems.error_count
        basis = id(poll), poll, ballots
        counts = self.kept((Count, number), basis, partial(_counts, poll, ballots), self.problems)
        if self.problems.error_count > errors:
            raise Halted(number + 1)
        return [self._pay(counts[scope], statements) for scope, statements in lists.items()]

    def _pay(self, counted: Count, statements: Sequence[Statement]) -> Tally:
        state, bonus = self.state, self.setup.prices.power_ip
        stakes = [Stake.of(s, state.statuses[normalise(s.code)]) for s in statements]
        tally, postings = self.kept(
            (Tally, state.round, counted.scope),
            (id(counted), counted, stakes),
            lambda _: earnings(counted, stakes, bonus, state.round),
            self.problems,
        )
        state.postings += postings
        return tally

    def _conclude(self, tallies: Sequence[Tally]) -> list[Statement]:
        """Remove what got no votes, and draw up the regional platforms."""
        state, number = self.state, self.state.round
        following = self.issued.get(number + 1)
        if number == self.rules.regional_rounds:
            if following and following.platforms is not None:
                self.regional_platforms = issued_lists.recorded_platforms(following, tallies)
            else:
                self._require_ballots(tallies)
                size = self.rules.regional_platform
                self.regional_platforms = {
                    t.scope: platforms.regional_platform(t, size) for t in tallies
                }
        elif number == self.rules.rounds:
            self._require_ballots(tallies)
        if following:
            recorded = set(map(normalise, following.removed))
            removed = [
                r.statement
                for t in tallies
                for r in t.results
                if normalise(r.statement.code) in recorded
            ]
        else:
            removed = [r.statement for t in tallies if t.valid for r in t.results if not r.votes]
        for statement in removed:
            status = state.statuses[normalise(statement.code)]
            status.removed_in = number
            state.retire(status, say("history.removed", round=number), NOWHERE)
        return removed

    def _require_ballots(self, tallies: Sequence[Tally]) -> None:
        number = self.state.round
        empty = [tally.scope for tally in tallies if not tally.valid]
        for scope in empty:
            found = (
                f"the {scope} platform rests on round {number}, which has no valid ballot for it"
            )
            remedy = "Enter its ballots, or if nobody is there to vote, mark its delegates Absent."
            self.problems.error(Place(f"ballots/round-{number}"), f"{found}. {remedy}")
        if empty:
            raise Halted(number + 1)

    def _end(self) -> None:
        state = self.state
        state.round, state.printed = self.rules.end, None
        state.seats, state.admissible = {}, frozenset()
        self._apply_log()
        tallies = [past.tallies[0] for past in self.rounds[self.rules.regional_rounds :]]
        size = self.rules.national_platform
        state.platform = platforms.national_platform(tallies, state.statement_tiebreaks, size)
        for written_round, line in state.vetoes:
            state.written_round = written_round
            ACTIONS.apply(line, state, self.problems)

    def _reward_elections(self) -> None:
        state, prices = self.state, self.setup.prices
        for scope, election in state.elections.items():
            winner = election.winner
            if winner and scope != NATIONAL and self.rules.crowns:
                reason = say("regional-nominee", name=winner.name)
                paid = prices.regional_nominee, self.rules.regional_rounds, reason, election.place
                state.postings.append(Posting(winner.district, "crowns", *paid, "", winner.code))
        speaker = state.elections[NATIONAL].winner
        for district, advisor, place in state.advisors:
            if speaker and district == speaker.district:
                # Dated at the end, so that an election does not revise the rounds before it.
                reason = say("advises-speaker", name=advisor.name)
                paid = prices.speaker_advisor_ip, self.rules.end, reason, place
                state.postings.append(Posting(advisor.district, "ip", *paid, "", advisor.code))
