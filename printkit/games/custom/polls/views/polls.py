"""Each poll as the Chair follows it, and the ties that wait for a word."""

from collections.abc import Sequence
from typing import NamedTuple

from printkit.event.folder import Event
from printkit.games.custom.polls.explain import outcome_of
from printkit.games.custom.polls.publish import figures_of
from printkit.games.custom.polls.scoring import PollsPlay, PollTally
from printkit.games.custom.polls.standings import HolderStanding, Prize
from printkit.language import Phrase
from printkit.lifecycle.corrections import record_of
from printkit.lifecycle.revisions import is_published
from printkit.voting.box import BallotBox


class Followed(NamedTuple):
    tally: PollTally
    outcome: Phrase
    is_published: bool
    is_corrected: bool
    """The poll has been published, but with other figures."""
    is_on_the_floor: bool


class PollsView(NamedTuple):
    polls: Sequence[Followed]
    standings: Sequence[HolderStanding]
    tied_prizes: Sequence[Prize]
    """Each tie is listed once, by its highest prize."""


def polls_view(event: Event, play: PollsPlay, boxes: Sequence[BallotBox]) -> PollsView:
    current = next((box.poll for box in boxes if box.is_open), None)
    polls = []
    for tally in play.tallies:
        is_out = tally.is_final and tally.intake.deadline is not None
        is_same = not is_out or is_published(event.records, record_of(tally), figures_of(tally))
        polls.append(Followed(tally, outcome_of(tally), is_out, not is_same, tally.poll is current))
    prizes = sorted(play.prizes, key=lambda prize: -prize.place)
    tied = {prize.holders[0].holder: prize for prize in prizes if prize.holders[1:]}
    return PollsView(polls, play.scores.standings, list(tied.values())[::-1])
