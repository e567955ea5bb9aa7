"""A poll with the ballots that it has so far."""

from collections.abc import Sequence
from typing import NamedTuple

from printkit.voting.ballot import Ballot
from printkit.voting.poll import Poll


class BallotBox(NamedTuple):
    poll: Poll
    is_open: bool
    """While a poll is open, nothing else in the game rests on its count."""
    ballots: Sequence[Ballot]
    is_issued: bool = True
    """An issued poll has a fixed list, so phones may vote on it."""
