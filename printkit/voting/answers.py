"""Answers to online forms: those given again, those of an earlier poll, and late ones."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from printkit.language import counted, quoted
from printkit.matching import key, unaccented
from printkit.problems import JOURNAL, Place, Problems
from printkit.voting.ballot import Ballot
from printkit.voting.voters import Directory, Named, Voter

Polls = Mapping[str, Sequence[Ballot]]
"""In order, by what messages call each, such as round 2."""


def latest_answers(
    voter: Voter, ballots: list[Ballot], problems: Problems
) -> tuple[list[Ballot], list[Ballot]]:
    """One voter's ballots: those that count, and the answers that they replace."""
    if len(ballots) == 1:
        return ballots, []
    times = {ballot.answered: ballot for ballot in reversed(ballots) if ballot.answered}
    if len(times) < 2:
        return ballots, []
    latest = times[max(times)]
    replaced = [times[time] for time in sorted(times)[:-1]]
    replaced = [b for b in replaced if not (_same_time(b, latest) and _same_votes(b, latest))]
    for earlier in replaced:
        for kind in sorted(earlier.respondent.keys() & latest.respondent.keys()):
            if unaccented(earlier.respondent[kind]) != unaccented(latest.respondent[kind]):
                problems.error(
                    latest.place,
                    f"this answer and the one at {earlier.place} are both for {voter}, but their "
                    f"{kind} differs, so someone typed another's code. Correct that code, or if "
                    "one person gave both, delete the row that should not count.",
                )
    if replaced:
        message = f"{voter} answered the form {len(replaced) + 1} times. This latest answer counts."
        problems.warning(latest.place, message, "answered again")
    return [b for b in ballots if b.answered in (None, latest.answered)], replaced


def without_earlier_answers(
    polls: Polls, directory: Directory[Named], problems: Problems
) -> list[list[Ballot]]:
    """One form may serve every poll, and each export then repeats all that came before."""
    if sum(map(bool, polls.values())) < 2:
        return list(map(list, polls.values()))
    earlier: dict[object, list[tuple[str, Ballot]]] = {}
    fresh: list[list[Ballot]] = []
    for poll, ballots in polls.items():
        fresh.append([])
        repeated: Counter[str] = Counter()
        for ballot in ballots:
            before = earlier.get(_whose(ballot, directory), ()) if ballot.stamp else ()
            twins = [(past, other) for past, other in before if _same_time(ballot, other)]
            if any(_same_votes(ballot, other) for _, other in twins):
                repeated[ballot.place.file] += 1
                continue
            fresh[-1].append(ballot)
            for past, other in twins[:1]:
                problems.warning(
                    ballot.place,
                    f"this answer has the time of one in {past}, at {other.place}, but other votes,"
                    f" so it counts in {poll}. If it is that answer, delete this row.",
                )
        unread = {b.place.file: b for b in reversed(fresh[-1]) if b.stamp and not b.answered}
        for ballot in unread.values():
            problems.warning(
                ballot.place,
                f"the time {quoted(ballot.stamp)} cannot be read, so a second or late answer in"
                " this file cannot be told. Download the form's answers as .xlsx instead.",
            )
        for file, number in repeated.items():
            answers = counted(number, "answer here was", "answers here were")
            problems.note(Place(file), f"{answers} given before {poll}, and left out of it.")
        for ballot in (ballot for ballot in fresh[-1] if ballot.stamp):
            earlier.setdefault(_whose(ballot, directory), []).append((poll, ballot))
    _warn_of_repeated_files(dict(zip(polls, fresh, strict=True)), directory, problems)
    return fresh


def without_copies(ballots: Sequence[Ballot], problems: Problems) -> list[Ballot]:
    """Ballots with no serial are known again only by their file's bytes, or their answer's time."""
    originals: dict[str, str] = {}
    seen: Counter[object] = Counter()
    answers: set[object] = set()
    kept = []
    for ballot in ballots:
        file = ballot.place.file
        if not ballot.voter and ballot.stamp:
            answer = ballot.answered or ballot.stamp, *ballot.gist
            seen[file, answer] += 1
            if (answer, seen[file, answer]) in answers:
                continue
            answers.add((answer, seen[file, answer]))
        elif not ballot.voter and (original := originals.setdefault(ballot.source, file)) != file:
            message = f"this file is a copy of {original}, so its ballots count once. Delete it."
            problems.warning(Place(file), message)
            continue
        kept.append(ballot)
    return kept


class Deadline(NamedTuple):
    """What a published poll counted. An answer after all of it is late."""

    voter: str = ""
    """Who gave the last answer."""
    time: str = ""

    @classmethod
    def after(cls, counted: Sequence[Ballot]) -> "Deadline":
        times = {ballot.answered: ballot for ballot in counted if ballot.answered}
        return cls(times[max(times)].voter, max(times).isoformat()) if times else cls()

    def late(self, ballots: Sequence[Ballot]) -> list[Ballot]:
        last = datetime.fromisoformat(self.time) if self.time else datetime.min
        # A longer export may settle the other way whether 3/4 is in March or April.
        for ballot in (ballot for ballot in ballots if key(ballot.voter) == key(self.voter)):
            if ballot.answered and _same_moment(ballot.answered, last):
                last = ballot.answered
        return [ballot for ballot in ballots if ballot.answered and ballot.answered > last]


def _whose(ballot: Ballot, directory: Directory[Named]) -> object:
    return directory.find(ballot.voter) or key(ballot.voter or ballot.stamp)


def _same_votes(one: Ballot, other: Ballot) -> bool:
    return one.gist == other.gist


def _same_time(one: Ballot, other: Ballot) -> bool:
    if one.answered and other.answered:
        return _same_moment(one.answered, other.answered)
    return key(one.stamp) == key(other.stamp)


def _same_moment(one: datetime, other: datetime) -> bool:
    """Exports of one answer differ: one rounds the second, and a resaved one drops it."""
    if one.year != other.year or {one.month, one.day} != {other.month, other.day}:
        return False
    apart = abs(one - datetime.combine(one.date(), other.time())).total_seconds()
    return apart <= 1 or (apart < 60 and min(one.time(), other.time()).second == 0)


def _warn_of_repeated_files(polls: Polls, directory: Directory[Named], problems: Problems) -> None:
    """With no times to go by, an earlier poll's file in a later one's folder counts twice."""
    earlier: dict[str, dict[object, Ballot]] = {}
    for poll, ballots in polls.items():
        files: dict[str, list[Ballot]] = {}
        for ballot in (b for b in ballots if b.voter and not b.stamp and b.place.file != JOURNAL):
            files.setdefault(ballot.place.file, []).append(ballot)
        for file, found in files.items():
            for past, before in reversed(earlier.items()):
                pairs = ((ballot, before.get(_whose(ballot, directory))) for ballot in found)
                is_repeat = all(b and _same_votes(a, b) for a, b in pairs)
                if is_repeat and len({vote for ballot in found for vote in ballot.votes}) > 1:
                    message = f"every ballot in this file repeats one of {past}."
                    problems.warning(Place(file), f"{message} Check that it is the right file.")
                    break
        earlier[poll] = {_whose(ballot, directory): ballot for ballot in ballots}
