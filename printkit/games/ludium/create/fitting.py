"""Chooses the rules and the schedule that fit a group and the time that it has."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from printkit.games.ludium.rules.playable import ballot_sizes, can_be_cast
from printkit.games.ludium.rules.tally import influence
from printkit.games.ludium.schedule import Schedule
from printkit.games.ludium.settings import Rules
from printkit.games.ludium.timetable import BALLOTS_ALLOWED_FOR, STEP, build_timetable, rounded_up
from printkit.options import with_values

PHONES_FROM = 100
"""With this many delegates, paper ballots cannot be printed and typed between two rounds."""

_SLACK_PERCENT = 10
"""A part of the game is added only while this much of the time is left to slow the pace."""
_ROUNDING_GAP = 0.03
"""Regions whose expected IP differ by less than this share are as good as equal."""
_LARGE_GROUP = 60
_STATEMENTS_READ_A_MINUTE = 30
_NEEDS_A_BREAK, _NEEDS_LUNCH = 135, 270
"""A day of more minutes than these has breaks, or lunch."""
_PARTS_BY_WORTH = (
    "round", "sponsorships", "statement", "speaker_race", "side_contests", "crowns", "agents",
    "round", "statement", "powers", "statement", "round", "statement", "round", "statement",
)  # fmt: skip


class Attendance(NamedTuple):
    delegates: int
    regions: Sequence[int]
    """The number of districts in each."""

    @property
    def districts(self) -> int:
        return sum(self.regions)

    @property
    def has_rivals(self) -> bool:
        """Whether the national roll call would have more than one nominee."""
        return len(self.regions) > 1


class TimeAllowed(NamedTuple):
    days: int
    minutes: int
    """In each day."""

    @classmethod
    def of(cls, minutes: int) -> "TimeAllowed":
        if minutes <= Schedule.longest_day:
            return cls(1, minutes)
        return cls(2, min(minutes // 2, Schedule.longest_day))


TWO_DAYS = TimeAllowed(2, 8 * 60)


class _Range(NamedTuple):
    """The minutes that a setting may have."""

    least: int
    most: int
    step: int = STEP


def fit_parts(group: Attendance, time: TimeAllowed, schedule: Schedule) -> Rules:
    """Start from the smallest game, and add each further part for which there is time."""
    has_regional_rounds = group.has_rivals or time.days > 1
    rules = Rules(
        regional_rounds=1 if has_regional_rounds else 0,
        national_rounds=1 if has_regional_rounds else 2,
        statements_per_district=2,
        speaker_race=False,
        agents=False,
        crowns=False,
        powers=False,
        sponsorships=False,
        side_contests=False,
    )
    allowed = time._replace(minutes=time.minutes * (100 - _SLACK_PERCENT) // 100)
    for part in _PARTS_BY_WORTH:
        larger = _with_part(rules, part, group)
        if _fits(_quickest(schedule, larger, group, time), larger, group, allowed):
            rules = larger
    # While their switches were off, these two were cleared.
    return replace(rules, sacks=Rules.sacks, max_sponsorships=Rules.max_sponsorships)


def _with_part(rules: Rules, part: str, group: Attendance) -> Rules:
    match part:
        case "round" if 0 < rules.regional_rounds < rules.national_rounds:
            return replace(rules, regional_rounds=rules.regional_rounds + 1)
        case "round":
            return replace(rules, national_rounds=rules.national_rounds + 1)
        case "statement":  # It takes rounds to sift more statements.
            each = min(rules.statements_per_district, rules.rounds) + 1
            return replace(rules, statements_per_district=each)
        case "speaker_race":
            return replace(rules, speaker_race=group.has_rivals)
        case "crowns":  # Crowns are won in contests.
            return replace(rules, crowns=rules.side_contests)
        case _:
            return with_values(rules, {part: True})


def fit_ballots(rules: Rules, group: Attendance) -> Rules:
    """Choose the votes, platforms and sacks, so that each vote leaves something out."""
    each = rules.statements_per_district
    shortest = ballot_sizes(
        rules, [min(group.regions)] if rules.regional_rounds else group.regions
    )[0]
    if rules.regional_rounds:
        rules = replace(rules, regional_platform=_within(shortest // 2, Rules.regional_platform))
    national = ballot_sizes(rules, group.regions)[-1]
    # Statements with no votes leave the ballot, so it starts with more than twice the votes.
    votes = _within(min(shortest, national) * 2 // 5, min(Rules.votes_per_ballot, each + 3))
    if rules.regional_rounds:
        votes = _votes_that_round_alike(votes, shortest, group)
    if shortest == each:  # A district that votes alone has only its own statements.
        own = votes
    elif (votes, each) == (Rules.votes_per_ballot, Rules.statements_per_district):
        own = Rules.max_own_votes
    else:
        own = min(each, votes // 2)
    grand_prizes = 2 if rules.speaker_race else 1
    return replace(
        rules,
        votes_per_ballot=votes,
        max_own_votes=own,
        national_platform=_within(national // 2, Rules.national_platform),
        max_sponsorships=_within(shortest // 4, Rules.max_sponsorships),
        sacks=min((group.districts - grand_prizes + 1) // 2, Rules.sacks),
    )


def _votes_that_round_alike(most: int, statements: int, group: Attendance) -> int:
    """Take a vote or two off the ballot, if rounding up would favour a region.

    Of 198 votes, 4 are just over 2% and earn 3 IP. Of 207, in a region of one more voter, they
    earn 2.
    """
    fewest, odd = divmod(group.delegates, len(group.regions))

    def gap(votes: int) -> float:
        paid = [_expected_ip(voters * votes, statements) for voters in (fewest, fewest + 1)]
        return max(_ROUNDING_GAP, max(paid) / min(paid) - 1)

    return min(range(most, max(1, most - 3), -1), key=gap, default=most) if odd and fewest else most


def _expected_ip(all_votes: int, statements: int) -> float:
    """Return a statement's mean IP when the votes fall at random, by Poisson's distribution."""
    mean, total = all_votes / statements, 0.0
    for votes in range(1, int(4 * mean) + 10):
        chance = math.exp(votes * math.log(mean) - mean - math.lgamma(votes + 1))
        total += chance * influence(votes, all_votes)
    return total


def _within(number: int, most: int) -> int:
    return max(1, min(number, most))


def ballots_decide(rules: Rules, group: Attendance) -> bool:
    """Return whether each ballot can be cast, and is twice as long as its votes and platform."""
    *regional, national = sizes = ballot_sizes(rules, group.regions)
    return (
        all(size >= 2 * max(rules.votes_per_ballot, rules.regional_platform) for size in regional)
        and national >= 2 * max(rules.votes_per_ballot, rules.national_platform)
        and can_be_cast(rules, min(sizes), rules.statements_per_district)
    )


def fit_schedule(
    rules: Rules, group: Attendance, time: TimeAllowed, schedule: Schedule
) -> Schedule:
    """Start from the quickest pace, and lengthen the parts evenly until the time is used."""
    schedule = _quickest(schedule, rules, group, time)
    ranges = dict(_ranges(rules, group, time))
    lengths = {name: span.least for name, span in ranges.items()}
    growing = [name for name, span in ranges.items() if span.least < span.most]

    def progress(name: str) -> float:
        """Return how far through its range one more step would take a setting."""
        least, most, step = ranges[name]
        return (lengths[name] + step - least) / (most - least)

    while growing:
        name = min(growing, key=progress)
        longer = {name: lengths[name] + ranges[name].step}
        slower = with_values(schedule, longer)
        if progress(name) <= 1 and _fits(slower, rules, group, time):
            schedule, lengths = slower, lengths | longer
        else:
            growing.remove(name)
    return with_values(schedule, _inner_lengths(schedule, rules))


def _fits(schedule: Schedule, rules: Rules, group: Attendance, time: TimeAllowed) -> bool:
    days = build_timetable(schedule, rules, group.regions).days
    return len(days) <= time.days and all(day.minutes <= time.minutes for day in days)


def _quickest(schedule: Schedule, rules: Rules, group: Attendance, time: TimeAllowed) -> Schedule:
    # Every nominee speaks in a straw poll, so a large region has time for fewer.
    polls = max(1, Schedule.straw_polls - max(group.regions) // 10)
    schedule = replace(schedule, lunch=0, breaks=0, straw_polls=1)
    if time.days == 1:
        schedule = replace(schedule, break_every=100)
    else:
        schedule = replace(schedule, longest_day=time.minutes)
    if time >= TWO_DAYS:
        schedule = replace(schedule, straw_polls=polls)
    return with_values(schedule, {name: span.least for name, span in _ranges(rules, group, time)})


def _ranges(rules: Rules, group: Attendance, time: TimeAllowed) -> Iterator[tuple[str, _Range]]:
    """Yield the settings whose length may vary, each up to about that of the original game."""
    is_large, each = group.delegates >= _LARGE_GROUP, rules.statements_per_district
    to_teach = (
        rules.sponsorships, rules.speaker_race, rules.side_contests, rules.crowns, rules.agents,
        rules.powers,
    ).count(True)  # fmt: skip
    door = min(15, rounded_up(group.delegates // 12 + 1))
    reading = min(ballot_sizes(rules, group.regions)[0] // _STATEMENTS_READ_A_MINUTE, 15)
    slow_count = is_large and group.delegates < PHONES_FROM and time.minutes > _NEEDS_A_BREAK
    yield "voting", _Range(rounded_up(8 + 2 * to_teach + reading), Schedule.voting)
    yield "writing", _Range(5 + 5 * each, min(Schedule.writing, 15 + 10 * each))
    yield "after_a_vote", _Range(10 if slow_count else 5, Schedule.after_a_vote if is_large else 15)
    yield "typing", _Range(5 if each <= 2 else 10, 20)
    # The Agents are drawn, and their inserts printed and handed out, during the welcome.
    welcome = rounded_up(8 + 2 * to_teach) + (STEP if rules.agents else 0)
    yield "welcome", _Range(welcome, welcome + 10)
    yield "ending", _Range(15 if rules.crowns else 10, Schedule.ending)
    yield "check_in", _Range(door, 3 * door)
    if time.minutes > _NEEDS_LUNCH:
        yield "lunch", _Range(45 if time >= TWO_DAYS else 30, Schedule.lunch)
    if time.minutes > _NEEDS_A_BREAK:
        yield "breaks", _Range(10, Schedule.breaks)
    if rules.side_contests:
        yield "stage", _Range(10, 30)
    if rules.powers:
        yield "additions", _Range(5, Schedule.additions)
    if rules.speaker_race:
        regional, national = map(roll_call_minutes, (max(group.regions), group.districts))
        yield "regional_roll_call", _Range(regional, regional + 10)
        yield "national_roll_call", _Range(national, national + 10)
        yield "cabinets", _Range(5, Schedule.cabinets)
        yield "speech", _Range(1, Schedule.speech, 1)
    if rules.speaker_race and rules.side_contests:
        yield "presentation", _Range(1, Schedule.presentation, 1)
        yield "straw_speech", _Range(1, Schedule.straw_speech, 1)


def roll_call_minutes(districts: int) -> int:
    """Allow each ballot two minutes of talk, and five seconds for each district."""
    seconds = BALLOTS_ALLOWED_FOR * (120 + 5 * districts)
    return rounded_up(-(-seconds // 60))


def _inner_lengths(schedule: Schedule, rules: Rules) -> Mapping[str, int]:
    """Shorten what must fit inside the writing, or inside a spell on the stage."""
    lengths = {"early": min(Schedule.early, schedule.writing // 4)} if rules.crowns else {}
    if rules.side_contests:
        lengths["debate_turn"] = min(Schedule.debate_turn, (schedule.stage - 2) // 4)
        lengths["press_speech"] = min(Schedule.press_speech, schedule.stage // 3)
        lengths["press_questions"] = min(Schedule.press_questions, schedule.stage // 3)
    return lengths
