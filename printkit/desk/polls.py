"""Finding the poll that a scorekeeper's page is about, and how a ballot stands in it."""

from printkit.desk.state import current
from printkit.event.journal import Entry
from printkit.games.base import Game
from printkit.live.ballot_index import BallotIndex
from printkit.voting.differences import verdict_on
from printkit.voting.judging import Verdict
from printkit.voting.poll import Poll
from printkit.voting.read.entries import ballot_of


def has_polls(game: Game) -> bool:
    """An event that has never been without errors cannot say, so its game does."""
    return bool(current().polls) if current().good else game.takes_ballots


def chosen_poll(name: str | None) -> BallotIndex | None:
    """Find a poll by name. The default is the first that is open, or else the last."""
    snapshot = current()
    if name is not None:
        return snapshot.polls.get(name)
    return snapshot.open_poll or next(reversed(list(snapshot.polls.values())), None)


def verdict_after(poll: Poll, saved: Entry) -> Verdict | None:
    """A secret ballot with no serial has no other to agree with."""
    own = ballot_of(saved, poll.nouns)
    return verdict_on(poll, current().ballots_of(poll.name, own.voter) if own.voter else [own])
