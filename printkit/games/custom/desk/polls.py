"""Each poll as the Chair follows it, and the ties that wait for a word."""

from collections.abc import Sequence
from typing import NamedTuple

from printkit.games.custom.polls.explain import outcome_of
from printkit.games.custom.polls.game import WithPolls
from printkit.games.custom.polls.publish import is_as_published
from printkit.games.custom.polls.published import Published
from printkit.games.custom.polls.scoring import Tally
from printkit.games.custom.polls.standings import Prize, Standing
from printkit.language import Phrase


class Followed(NamedTuple):
    tally: Tally
    outcome: Phrase
    is_published: bool
    is_corrected: bool
    """It has been published, but with other figures."""
    is_on_the_floor: bool


class PollsView(NamedTuple):
    polls: Sequence[Followed]
    standings: Sequence[Standing]
    tied_prizes: Sequence[Prize]
    """The highest of each tie."""


def view(game: WithPolls) -> PollsView:
    play, published = game.read(), Published(game.event).polls
    current = next((box.poll for box in game.boxes() if box.is_open), None)
    polls = []
    for tally in play.tallies:
        is_out = tally.is_final and tally.poll.name in published
        is_corrected = is_out and not is_as_published(game.event, tally)
        polls.append(
            Followed(tally, outcome_of(tally), is_out, is_corrected, tally.poll is current)
        )
    prizes = sorted(play.prizes, key=lambda prize: -prize.place)
    tied = {prize.holders[0].holder: prize for prize in prizes if prize.holders[1:]}
    return PollsView(polls, play.scores.standings, list(tied.values())[::-1])
