"""Estimates the staff, the paper and the space that a Ludium needs."""

import math
from typing import NamedTuple

from printkit.games.ludium.rules.playable import ballot_sizes
from printkit.games.ludium.rules.setup import Setup

_SECONDS_AT_THE_DOOR = 15
_SECONDS_A_BALLOT, _SECONDS_A_VOTE = 5, 1.5
_SECONDS_A_STATEMENT = 25
_MINUTES_TO_PUBLISH = 2
_PAPER_SHARE_WITH_PHONES = 0.1
_STATEMENTS_A_SIDE = 35
_DISTRICTS_A_SCOREKEEPER = 25
"""One person can enter the slips of this many."""
_DELEGATES_A_REPORTER = 60
_SQUARE_METRES_EACH = 2
_ONE_HOST_CAN_RUN = 60
"""Below this many delegates, the Chair can also keep the bank and run the stage."""


class Needs(NamedTuple):
    delegates: int
    is_large: bool
    scorekeepers: int
    door: int
    judges: int
    reporters: int
    ballot_sides: int
    """For the whole game, with a full ballot for everyone who votes on paper."""
    square_metres: int


def estimate_needs(setup: Setup) -> Needs:
    rules, minutes = setup.rules, setup.schedule
    delegates = sum(person.role == "delegate" for person in setup.people)
    regions = list(setup.region_sizes.values())
    on_paper = _PAPER_SHARE_WITH_PHONES if rules.phones else 1
    ballots = delegates * on_paper * (_SECONDS_A_BALLOT + _SECONDS_A_VOTE * rules.votes_per_ballot)
    statements = sum(regions) * rules.statements_per_district * on_paper * _SECONDS_A_STATEMENT
    # Ballots and forms begin to come in during the last quarter of their time.
    scorekeepers = max(
        math.ceil(sum(regions) / _DISTRICTS_A_SCOREKEEPER),
        _staff(ballots, minutes.after_a_vote - _MINUTES_TO_PUBLISH + minutes.voting / 4),
        _staff(statements, minutes.typing + minutes.writing / 4),
    )
    *regional, national = (math.ceil(n / _STATEMENTS_A_SIDE) for n in ballot_sizes(rules, regions))
    sides = max(regional, default=0) * rules.regional_rounds + national * rules.national_rounds
    has_side_games = rules.side_contests or rules.crowns
    return Needs(
        delegates,
        delegates >= _ONE_HOST_CAN_RUN,
        scorekeepers,
        _staff(len(setup.people) * _SECONDS_AT_THE_DOOR, minutes.check_in or minutes.welcome),
        len(regions) if rules.speaker_race else int(has_side_games),
        math.ceil(delegates / _DELEGATES_A_REPORTER) if has_side_games else 0,
        _to_tens(delegates * on_paper * sides),
        _to_tens(len(setup.people) * _SQUARE_METRES_EACH),
    )


def _staff(seconds: float, minutes: float) -> int:
    return max(1, math.ceil(seconds / 60 / max(1, minutes)))


def _to_tens(number: float) -> int:
    return math.ceil(number / 10) * 10
