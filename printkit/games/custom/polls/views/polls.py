"""Each poll as the Chair follows it, and the ties that wait for a word."""

from collections.abc import Sequence
from typing import NamedTuple

from printkit.event.folder import Event
from printkit.games.custom.polls.explain import outcome_of
from printkit.games.custom.polls.publish import is_as_published
from printkit.games.custom.polls.published import Published
from printkit.games.custom.polls.scoring import PollsPlay, PollTally
from printkit.games.custom.polls.standings import HolderStanding, Prize
from printkit.language import Phrase
from printkit.voting.box import BallotBox


class Followed(NamedTuple):
    tally: PollTally
    outcome: Phrase
    is_published: bool
    is_corrected: bool
    """It has been published, but with other figures."""
    is_on_the_floor: bool


class PollsView(NamedTuple):
    polls: Sequence[Followed]
    standings: Sequence[HolderStanding]
    tied_prizes: Sequence[Prize]
    """The highest of each tie."""


def polls_view(event: Event, play: PollsPlay, boxes: Sequence[BallotBox]) -> PollsView:
    published = Published(event).polls
    current = next((box.poll for box in boxes if box.is_open), None)
    polls = []
    for tally in play.tallies:
        is_out = tally.is_final and tally.poll.name in published
        is_corrected = is_out and not is_as_published(event, tally)
        polls.append(
            Followed(tally, outcome_of(tally), is_out, is_corrected, tally.poll is current)
        )
    prizes = sorted(play.prizes, key=lambda prize: -prize.place)
    tied = {prize.holders[0].holder: prize for prize in prizes if prize.holders[1:]}
    return PollsView(polls, play.scores.standings, list(tied.values())[::-1])
