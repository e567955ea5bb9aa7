"""Finding the poll that a scorekeeper's page is about, and how a ballot stands in it."""

from printkit.desk.state import desk
from printkit.event.journal import Entry
from printkit.games.base import Game
from printkit.voting.box import BallotBox
from printkit.voting.differences import verdict_on
from printkit.voting.judging import Verdict
from printkit.voting.poll import Poll
from printkit.voting.read.entries import ballot_of


def has_polls(game: Game) -> bool:
    """An event that has never been without errors cannot say, so its game does."""
    good = desk.store.reading(wait=False).good
    return bool(good.boxes) if good else game.takes_ballots


def chosen_box(name: str | None) -> BallotBox | None:
    """By default the first that is open, or else the last."""
    if name is not None:
        return desk.store.box(name)
    return desk.store.box() or next(reversed(desk.store.boxes()), None)


def verdict_after(poll: Poll, saved: Entry) -> Verdict | None:
    """A secret ballot with no serial has no other to agree with."""
    own = ballot_of(saved, poll.nouns)
    return verdict_on(poll, desk.store.ballots_of(poll.name, own.voter) if own.voter else [own])
