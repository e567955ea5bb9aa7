"""From the event folder to each poll's count, the standings and the prizes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple, cast

from printkit.action_log import LogLine, LogRow
from printkit.event.changes import ask_about_loss
from printkit.event.folder import Event
from printkit.event.remarks import without_struck_rows
from printkit.event.repeats import is_repeat, without_repeats
from printkit.games.base import Publishing
from printkit.games.custom.polls.actions import ACTIONS, ChairRulings, Rulings
from printkit.games.custom.polls.issued import (
    Issued,
    poll_of,
    read_issued,
    roll_of,
    terms_that_count,
    with_weights_that_count,
)
from printkit.games.custom.polls.published import Published
from printkit.games.custom.polls.standings import (
    Prize,
    Scores,
    in_the_chairs_order,
    read_prizes,
    read_scores,
)
from printkit.games.custom.polls.tables import LOG, PRIZES, SCORES
from printkit.games.custom.polls.terms import NOUNS, SCOPE, PollSpec, PollsSetup
from printkit.language import counted
from printkit.matching import normalise
from printkit.problems import JOURNAL, Answer, Place, Problems
from printkit.sheets.table import Row
from printkit.voting.answers import (
    Deadline,
    without_copies,
    without_earlier_answers,
    without_untimed,
)
from printkit.voting.ballot import Ballot
from printkit.voting.counting import count, missing_from
from printkit.voting.judging import Verdict, half_typed, judge
from printkit.voting.poll import Poll
from printkit.voting.read.folders import read_ballots
from printkit.voting.read.known_names import Vocabulary
from printkit.voting.runoff import Stage, instant_runoff
from printkit.voting.scan.questions import ask_about_scans
from printkit.voting.voters import Voter
from printkit.voting.winners import Winners, most_votes


@dataclass(frozen=True)
class PollTally:
    terms: PollSpec
    poll: Poll
    verdicts: Sequence[Verdict]
    expected: int
    """How many may vote. 0 when Voters lists nobody."""
    missing: Sequence[Voter]
    """In a secret poll, nobody can tell."""
    votes: dict[str, int]
    """The most first. In a runoff, the first count."""
    stages: Sequence[Stage]
    winners: Winners
    is_final: bool
    is_issued: bool
    word: ChairRulings
    late: Sequence[Ballot]
    half_typed: Sequence[Verdict]
    has_losses: bool
    """Something that it rested on when it was published has gone."""

    @cached_property
    def void(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.void]

    @property
    def valid(self) -> int:
        return len(self.verdicts) - len(self.void)

    @cached_property
    def is_weighted(self) -> bool:
        return any(verdict.voter.weight != 1 for verdict in self.verdicts)

    @property
    def awaited(self) -> int:
        unnamed = max(0, self.expected - len(self.verdicts))
        return unnamed if self.poll.is_secret else len(self.missing)


class PollsPlay(NamedTuple):
    tallies: Sequence[PollTally]
    scores: Scores
    prizes: Sequence[Prize]


def score_event(
    event: Event, setup: PollsSetup, how: Publishing, only: str | None = None
) -> PollsPlay:
    """With `only`, no other poll's ballots are judged. An empty one leaves just the standings."""
    problems, published, printed = event.problems, Published(event), read_issued(event.records)
    of_scores = problems.empty_copy()
    scores = read_scores(event, of_scores)
    problems.extend(problem for problem in of_scores if not (only and problem.answers))
    problems.stop_on_errors()
    countings = [
        _Counting(event, setup, typed, place, printed.get(normalise(typed.name)), published)
        for typed, place in setup.polls
    ]
    rulings = Rulings(
        {counting.terms.name: counting.word for counting in countings},
        ChairRulings([row.holder for row in scores.standings]),
    )
    # Only a second tiebreak can change a result, and the count that uses it asks about it.
    log = without_struck_rows(event.tables.table(LOG), problems)
    log = without_repeats(log, problems, pays=lambda _: False)
    for line in ACTIONS.parse(log, problems):
        ACTIONS.apply(line, rulings, problems)
    scores = in_the_chairs_order(scores, [name for name, _ in rulings.standings.favoured])
    prizes = list(read_prizes(event, scores, of_scores))
    problems.extend(problem for problem in of_scores if not (only and problem.answers))
    entered = ballots_of(event, [counting.poll for counting in countings], only)
    if not problems.error_count:
        losses = [loss for spec in (SCORES, PRIZES, LOG) for loss in published.lost_rows(spec)]
        for loss in (*losses, *published.lost_polls(entered)):
            ask_about_loss(problems, loss)
    is_sound = not problems.error_count
    tallies = [
        counting.run(entered[counting.poll.name], how, is_sound)
        for counting in countings
        if only in (None, counting.poll.name)
    ]
    for tally in tallies:
        ask_about_scans(event, tally.poll, tally.verdicts, tally.is_final, problems)
    problems.stop_on_errors()
    return PollsPlay(tallies, scores, prizes)


def ballots_of(
    event: Event, polls: Sequence[Poll], only: str | None = None
) -> dict[str, list[Ballot]]:
    """With `only`, what is wrong in the other polls' folders is not reported."""
    names = [poll.name for poll in polls]
    own = {
        poll.name: Vocabulary(
            poll.nouns,
            {normalise(option.code): [option.text] for option in poll.lists[SCOPE]},
            poll.directory.codes(),
            names,
            poll.is_ranked,
            poll.is_secret,
            {code: voter.weight for code, voter in poll.voters.items() if voter.weight != 1},
        )
        for poll in polls
    }
    vocabulary = Vocabulary(NOUNS, {}, {}, names, own=own)
    others = [name for name in names if only not in (None, name)]
    read = read_ballots(event, vocabulary, others)
    if not polls:
        return {}
    if others:
        unheard = Event(event.folder, Problems(), event.files, event.entries)
        read |= read_ballots(unheard, vocabulary, [only or ""])
    # Polls may be held in any order. An answer belongs to the one that was published with it.
    order = [*Published(event).polls, *names]
    held = sorted(polls, key=lambda poll: order.index(poll.name))
    piles = {str(poll): read.get(poll.name, []) for poll in held}
    found = event.problems.empty_copy()
    for poll in (poll for poll in polls if poll.is_secret or poll.takes_anyone):
        piles[str(poll)] = without_copies(piles[str(poll)], str(poll), found)
    directory = min(polls, key=lambda poll: poll.is_secret).directory
    fresh = without_earlier_answers(piles, directory, found)
    files = {ballot.place.file for name in others for ballot in read.get(name, ())}
    event.problems.extend(problem for problem in found if problem.place.file not in files)
    return {poll.name: ballots for poll, ballots in zip(held, fresh, strict=True)}


class _Counting:
    """One poll, from its terms to its tally."""

    def __init__(
        self,
        event: Event,
        setup: PollsSetup,
        typed: PollSpec,
        place: Place,
        issued: Issued | None,
        published: Published,
    ) -> None:
        self.published, self.problems, self.terms = published, event.problems, typed
        self.doubts = event.problems.empty_copy()
        """About its terms. They hold nothing up until its voting begins."""
        self.doubts.extend(setup.questions[typed.name])
        voters, then = setup.voters_of(typed.name), published.polls.get(typed.name)
        if issued:
            self.terms = terms_that_count(typed, place, issued, self.doubts)
        if issued and not then:
            printed, issued = issued, with_weights_that_count(issued, place, voters, self.doubts)
            if issued != printed:  # Once it is published, Voters is not looked at again.
                issued.save(event.records)
        is_secret = self.terms.is_secret
        roll = roll_of(voters, issued, None if is_secret else published.expected(typed.name))
        self.expected: int = (
            then["expected"] if is_secret and then else sum(v.expected for v in roll)
        )
        self.roll_size = len(roll)
        self.poll = poll_of(self.terms, roll, issued)
        self.word = ChairRulings([option.code for option in self.terms.options])

    def run(self, ballots: Sequence[Ballot], how: Publishing, is_sound: bool) -> PollTally:
        """Without `is_sound`, ballots may only seem to have gone."""
        poll, word, expected = self.poll, self.word, self.expected
        if ballots or word.opened:
            self.problems.extend(self.doubts)
        lost = chain(self.published.lost_terms(poll), self.published.lost_ballots(poll, ballots))
        losses = list(lost) if is_sound else []
        for loss in losses:
            ask_about_loss(self.problems, loss)
        deadline = self.published.deadline(poll.name)
        in_time, late = self._in_time(ballots, deadline) if deadline else (ballots, [])
        verdicts = judge(poll, in_time, self.problems)
        votes, stages, winners, missing = self._count(verdicts)
        if self._drops_a_repeated_word(winners):
            votes, stages, winners, missing = self._count(verdicts)
        are_in = not missing
        if poll.is_secret:
            self._check_secret(verdicts)
            are_in = len(verdicts) == expected and all(v.handed_in for v in verdicts)
        if not expected:
            # Only a person can say that there are no more. At the desk, that is `close`.
            is_live = word.opened or any(ballot.place.file == JOURNAL for ballot in ballots)
            are_in = bool(deadline) or not (how.unattended or how.at_desk or is_live)
        is_final = bool(verdicts) and (word.closed or are_in)
        short = half_typed(poll, verdicts) if is_final and how.unattended and not deadline else []
        spare = Counter(code for code, _ in word.favoured) - Counter(winners.favoured)
        for code, line in word.favoured if is_final and not winners.tied else ():
            if spare[code]:
                message = f"no tie in {poll} needs this line, so it has no effect."
                self.problems.note(line.place("Option"), message, "idle tiebreak")
        return PollTally(
            self.terms,
            poll,
            verdicts,
            expected,
            missing,
            dict(sorted(votes.items(), key=lambda pair: -pair[1])),
            stages,
            winners,
            is_final and not short,
            bool(poll.number),
            word,
            late,
            short,
            bool(losses),
        )

    def _drops_a_repeated_word(self, winners: Winners) -> bool:
        """In a runoff each line settles one tie, so one that was typed twice may settle another."""
        kept: list[tuple[str, LogLine]] = []
        for at, (code, line) in enumerate(self.word.favoured):
            earlier = [other.row for same, other in self.word.favoured[:at] if same == code]
            is_used = len(earlier) < winners.favoured.count(code)
            twins = (row for row in earlier if is_used and _are_alike(row, line.row))
            first = next(twins, None)
            if not (
                first
                and is_repeat(cast(Row, first), cast(Row, line.row), self.problems, len(earlier))
            ):
                kept.append((code, line))
        has_dropped = len(kept) < len(self.word.favoured)
        self.word.favoured = kept
        return has_dropped

    def _count(
        self, verdicts: Sequence[Verdict]
    ) -> tuple[dict[str, int], Sequence[Stage], Winners, Sequence[Voter]]:
        terms, codes = self.terms, [option.code for option in self.terms.options]
        favoured = [code for code, _ in self.word.favoured]
        if terms.is_ranked:
            valid = [verdict for verdict in verdicts if not verdict.void]
            weights = [verdict.voter.weight for verdict in valid]
            stages, winners = instant_runoff(codes, [v.votes for v in valid], favoured, weights)
            return dict(stages[0].votes), stages, winners, missing_from(self.poll, SCOPE, verdicts)
        found = count(self.poll, SCOPE, verdicts)
        votes = {code: found.received[code] for code in codes}
        costs = {option.code: option.cost for option in terms.options}
        winners = most_votes(votes, terms.winners or len(codes), favoured, costs, terms.budget or 0)
        return votes, (), winners, found.missing

    def _in_time(
        self, ballots: Sequence[Ballot], deadline: Deadline
    ) -> tuple[Sequence[Ballot], list[Ballot]]:
        """Those that count in a published poll, and the late answers."""
        poll = self.poll

        def whose(typed: str) -> object:
            return poll.find(typed) or normalise(typed)

        admitted = {whose(line["Voter"]) for line in self.word.admitted}
        late = [b for b in deadline.late(ballots) if whose(b.voter) not in admitted]
        set_aside = set(map(id, late))
        ballots = [b for b in ballots if id(b) not in set_aside] if late else ballots
        if any(ballot.stamp and not ballot.answered for ballot in ballots):
            then = self.published.counted(poll.name)
            ballots = without_untimed(ballots, str(poll), then, poll.directory, self.problems)
        return ballots, late

    def _check_secret(self, verdicts: Sequence[Verdict]) -> None:
        for verdict in verdicts:
            if verdict.ballots[0].respondent:
                self.problems.warning(
                    Place(verdict.place.file),
                    f"{self.poll} is secret, and this file says who answered. Delete its name and"
                    " email columns.",
                    "names in a secret poll",
                )
        # Until it is closed, such a poll is not final.
        if self.word.closed and 0 < self.roll_size < len(verdicts):
            self.problems.ask(
                Place(verdicts[-1].place.file),
                f"{self.poll} has {counted(len(verdicts), 'ballot')} and only"
                f" {counted(self.roll_size, 'voter')}. Look for a pile that was entered twice.",
                "more ballots than voters",
                Answer("count", "They all count", "add the others who voted to Voters."),
                about=[self.poll, len(verdicts), self.roll_size],
            )


def _are_alike(one: LogRow, other: LogRow) -> bool:
    pairs = ((normalise(one[column]), normalise(other[column])) for column in ("Text", "Slip"))
    return all(first == second for first, second in pairs if first and second)
