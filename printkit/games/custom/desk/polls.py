"""Each poll as the Chair follows it, and the ties that wait for a word."""

from collections.abc import Sequence
from typing import NamedTuple

from printkit.games.custom.polls.explain import outcome_of
from printkit.games.custom.polls.game import WithPolls
from printkit.games.custom.polls.published import Published
from printkit.games.custom.polls.scoring import Tally
from printkit.games.custom.polls.standings import Prize, Standing
from printkit.language import Phrase


class Followed(NamedTuple):
    tally: Tally
    outcome: Phrase
    is_published: bool
    is_on_the_floor: bool


class PollsView(NamedTuple):
    polls: Sequence[Followed]
    standings: Sequence[Standing]
    tied_prizes: Sequence[Prize]
    """The highest of each tie."""


def view(game: WithPolls) -> PollsView:
    play, published = game.read(), Published(game.event).polls
    current = next((box.poll for box in game.boxes() if box.is_open), None)
    polls = [
        Followed(t, outcome_of(t), t.is_final and t.poll.name in published, t.poll is current)
        for t in play.tallies
    ]
    prizes = sorted(play.prizes, key=lambda prize: -prize.place)
    tied = {prize.holders[0].holder: prize for prize in prizes if prize.holders[1:]}
    return PollsView(polls, play.scores.standings, list(tied.values())[::-1])
