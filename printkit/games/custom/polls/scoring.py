"""From the event folder to each poll's count, the standings and the prizes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from printkit.event.folder import Event
from printkit.games.base import Publishing
from printkit.games.custom.polls.actions import ACTIONS, Rulings, Word
from printkit.games.custom.polls.issued import Issued, poll_of, read_issued, roll_of
from printkit.games.custom.polls.published import Published
from printkit.games.custom.polls.standings import (
    Prize,
    Scores,
    in_the_chairs_order,
    read_prizes,
    read_scores,
)
from printkit.games.custom.polls.tables import LOG
from printkit.games.custom.polls.terms import NOUNS, SCOPE, Setup, Terms
from printkit.language import counted, listed
from printkit.matching import key
from printkit.problems import Place, Problems
from printkit.voting.answers import Deadline, without_copies, without_earlier_answers
from printkit.voting.ballot import Ballot
from printkit.voting.counting import count, missing_from
from printkit.voting.judging import Verdict, half_typed, judge
from printkit.voting.losses import IF_LOST
from printkit.voting.poll import Poll
from printkit.voting.read.folders import read_ballots
from printkit.voting.read.known_names import Vocabulary
from printkit.voting.runoff import Stage, instant_runoff
from printkit.voting.voters import Voter
from printkit.voting.winners import Winners, most_votes


@dataclass(frozen=True)
class Tally:
    terms: Terms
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
    word: Word
    late: Sequence[Ballot]
    half_typed: Sequence[Verdict]

    @cached_property
    def void(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.void]

    @property
    def valid(self) -> int:
        return len(self.verdicts) - len(self.void)

    @property
    def awaited(self) -> int:
        unnamed = max(0, self.expected - len(self.verdicts))
        return unnamed if self.poll.is_secret else len(self.missing)


class Play(NamedTuple):
    tallies: Sequence[Tally]
    scores: Scores
    prizes: Sequence[Prize]


def score_event(event: Event, setup: Setup, how: Publishing, only: str | None = None) -> Play:
    """With `only`, no other poll's ballots are judged."""
    problems, published, printed = event.problems, Published(event), read_issued(event.records)
    scores = read_scores(event)
    problems.stop_on_errors()
    begun = []
    for typed, place in setup.polls:
        issued = printed.get(key(typed.name))
        terms = issued.terms._replace(name=typed.name) if issued else typed
        if issued:
            voters = () if typed.name in published.polls else setup.voters
            warn_if_edited(typed, place, voters, issued, problems)
        known = None if terms.is_secret else published.expected(terms.name)
        roll = roll_of(setup.voters, issued, known)
        expected = sum(voter.expected for voter in roll)
        if terms.is_secret and terms.name in published.polls:
            expected = published.polls[terms.name]["expected"]
        begun.append((terms, poll_of(terms, roll, issued), expected))
    rulings = Rulings(
        {terms.name: Word([option.code for option in terms.options]) for terms, _, _ in begun},
        Word([row.holder for row in scores.standings]),
    )
    for line in ACTIONS.parse(event.tables.table(LOG), problems):
        ACTIONS.apply(line, rulings, problems)
    scores = in_the_chairs_order(scores, [name for name, _ in rulings.standings.favoured])
    prizes = list(read_prizes(event, scores))
    polls = [poll for _, poll, _ in begun]
    entered = ballots_of(event, polls, only)
    for place, loss in [] if problems.error_count else published.losses(polls, entered):
        if how.accept_loss:
            problems.warning(place, f"{loss} These figures are without it.")
        else:
            problems.error(place, f"{loss} {IF_LOST}")
    tallies = [
        _Counting(terms, poll, rulings.polls[poll.name], published, problems).run(
            entered[poll.name], expected, how.unattended
        )
        for terms, poll, expected in begun
        if only in (None, poll.name)
    ]
    problems.stop_on_errors()
    return Play(tallies, scores, prizes)


def ballots_of(
    event: Event, polls: Sequence[Poll], only: str | None = None
) -> dict[str, list[Ballot]]:
    """With `only`, what is wrong in the other polls' folders is not reported."""
    if not polls:
        return {}
    names = [poll.name for poll in polls]
    own = {
        poll.name: Vocabulary(
            poll.nouns,
            {key(option.code): [option.text] for option in poll.lists[SCOPE]},
            poll.directory.codes(),
            names,
            poll.is_ranked,
            poll.is_secret,
        )
        for poll in polls
    }
    vocabulary = Vocabulary(NOUNS, {}, {}, names, own=own)
    others = [name for name in names if only not in (None, name)]
    read = read_ballots(event, vocabulary, others)
    if others:
        read |= read_ballots(Event(event.folder, Problems(), event.files), vocabulary, [only or ""])
    # Polls may be held in any order. An answer belongs to the one that was published with it.
    order = [*Published(event).polls, *names]
    held = sorted(polls, key=lambda poll: order.index(poll.name))
    piles = {str(poll): read.get(poll.name, []) for poll in held}
    for poll in (poll for poll in polls if poll.is_secret):
        piles[str(poll)] = without_copies(piles[str(poll)], event.problems)
    directory = min(polls, key=lambda poll: poll.is_secret).directory
    fresh = without_earlier_answers(piles, directory, event.problems)
    return {poll.name: ballots for poll, ballots in zip(held, fresh, strict=True)}


def warn_if_edited(
    typed: Terms, place: Place, voters: Sequence[Voter], issued: Issued, problems: Problems
) -> None:
    parts = {"Options": typed.options != issued.terms.options}
    parts["Polls"] = typed[1:-1] != issued.terms[1:-1] and not parts["Options"]
    weights = {key(voter.code): voter.weight for voter in issued.voters}
    parts["Voters"] = issued.terms.is_weighted and any(
        weights.get(key(voter.code), voter.weight) != voter.weight for voter in voters
    )
    if edited := [table for table, differs in parts.items() if differs]:
        problems.warning(
            place,
            f"poll {typed.name} has changed in {listed(edited)} since its ballots were printed, and"
            " it stands as printed. If nobody has voted yet, run: printkit ballots --reissue",
        )


@dataclass
class _Counting:
    terms: Terms
    poll: Poll
    word: Word
    published: Published
    problems: Problems

    def run(self, ballots: Sequence[Ballot], expected: int, unattended: bool) -> Tally:
        terms, poll, word = self.terms, self.poll, self.word
        deadline = self.published.deadline(poll.name)
        late = self._late(ballots, deadline) if deadline else []
        set_aside = set(map(id, late))
        in_time = [b for b in ballots if id(b) not in set_aside] if late else ballots
        verdicts = judge(poll, in_time, self.problems)
        votes, stages, winners, missing = self._count(verdicts)
        are_in = not missing
        if poll.is_secret:
            self._check_secret(verdicts, expected)
            are_in = len(verdicts) == expected and all(v.handed_in for v in verdicts)
        if not expected:  # Only a person can say that there are no more.
            are_in = bool(deadline) or not unattended
        is_final = bool(verdicts) and (word.closed or are_in)
        short = half_typed(poll, verdicts) if is_final and unattended and not deadline else []
        spare = Counter(code for code, _ in word.favoured) - Counter(winners.favoured)
        for code, line in word.favoured if is_final and not winners.tied else ():
            if spare[code]:
                message = f"no tie in {poll} needs this line, so it has no effect."
                self.problems.note(line.place("Option"), message)
        return Tally(
            terms,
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
        )

    def _count(
        self, verdicts: Sequence[Verdict]
    ) -> tuple[dict[str, int], Sequence[Stage], Winners, Sequence[Voter]]:
        terms, codes = self.terms, [option.code for option in self.terms.options]
        favoured = [code for code, _ in self.word.favoured]
        if terms.is_ranked:
            rankings = [verdict.votes for verdict in verdicts if not verdict.void]
            stages, winners = instant_runoff(codes, rankings, favoured)
            return dict(stages[0].votes), stages, winners, missing_from(self.poll, SCOPE, verdicts)
        found = count(self.poll, SCOPE, verdicts)
        votes = {code: found.received[code] for code in codes}
        costs = {option.code: option.cost for option in terms.options}
        winners = most_votes(votes, terms.winners or len(codes), favoured, costs, terms.budget or 0)
        return votes, (), winners, found.missing

    def _late(self, ballots: Sequence[Ballot], deadline: Deadline) -> list[Ballot]:
        poll = self.poll

        def whose(typed: str) -> object:
            return poll.find(typed) or key(typed)

        admitted = {whose(line["Voter"]) for line in self.word.admitted}
        late = [b for b in deadline.late(ballots) if whose(b.voter) not in admitted]
        for ballot in late:
            voter = f", Voter {ballot.voter}" if ballot.voter else ""
            self.problems.warning(
                ballot.place,
                f"this answer is late: it came after {poll} was published, and is not counted."
                f" To count it, write the Log line: Action admit, Poll {poll.name}{voter}.",
            )
        return late

    def _check_secret(self, verdicts: Sequence[Verdict], expected: int) -> None:
        for verdict in verdicts:
            if verdict.ballots[0].respondent:
                self.problems.warning(
                    Place(verdict.place.file),
                    f"{self.poll} is secret, and this file says who answered. Delete its name and"
                    " email columns.",
                )
        if 0 < expected < len(verdicts):
            self.problems.warning(
                Place(verdicts[-1].place.file),
                f"{self.poll} has {counted(len(verdicts), 'ballot')} and only"
                f" {counted(expected, 'voter')}. Look for a pile that was entered twice. The poll"
                " is final only if the Log closes it.",
            )
