"""Finding the poll that a scorekeeper's page is about."""

from printkit.desk.state import desk
from printkit.games.base import Game
from printkit.voting.box import BallotBox


def has_polls(game: Game) -> bool:
    return type(game).boxes is not Game.boxes


def chosen_box(name: str | None) -> BallotBox | None:
    """By default the first that is open, or else the last."""
    if name is not None:
        return desk.store.box(name)
    return desk.store.box() or next(reversed(desk.store.boxes()), None)
